"""Faults in a question's wording. The solver reads past most of them, so its word is not enough."""

import re
from collections.abc import Sequence

from solver.questions.passage import Passage
from solver.reading.words import part_of_speech

_ASKING = re.compile("多少|几分之几|几|多[长远重高久大深宽]")
_STUTTER = re.compile(r"([^0-9.]{2,}?)\1|([的了比和是有共多少])\2(?<!多多)")
_SAME_ON_BOTH_SIDES = re.compile(
    r"(?:^|,)(.+?)(?:比|和|与|是|占)\1(?:多|少|的几|的百分|一共|共|贵|便宜|高|矮|长|短|重|轻|快|慢)"
)
_NAMING = ("n", "nr", "ns")


def reads_well(words: Sequence[str], passage: Passage) -> bool:
    text = "".join(words)
    if len(_ASKING.findall(text)) != 1 or _STUTTER.search(text) or _SAME_ON_BOTH_SIDES.search(text):
        return False
    return not any(word.startswith("<") for word in words) and part_of_speech("") not in _NAMING

"""One pass over a passage, marking each number and the unit after it."""

import re

from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN, NUMERALS, ONE_TO_NINE
from solver.language.quantities.forms import read_number
from solver.language.quantities.passage import Mention, Passage

MAX_DIGITS = 60

_TOO_LONG = regex(f"[0-9]{{{MAX_DIGITS + 1}}}|(?:[0-9]{{3}}[, ]){{{MAX_DIGITS}}}")
_START = regex(rf"[0-9零〇{COUNTS_TO_TEN}百千万廿卅壹贰叁肆伍陆柒捌玖拾半对俩仨($\\⁰¹²³⁴-⁹¼-¾⅐-⅞]")
# 三四个 is no number, and neither is its 四.
_RUN_OF_NUMERALS = regex(f"[{ONE_TO_NINE}][{NUMERALS}]{{1,24}}")


def check_digits(passage: Passage) -> None:
    if _TOO_LONG.search(passage.text):
        raise SuanshuError("quantities.too_many_digits", limit=MAX_DIGITS)


def find_numbers(passage: Passage) -> list[Mention]:
    mentions: list[Mention] = []
    position = 0
    while start := _START.search(passage.text, position):
        mention = read_number(passage, start.start())
        if mention is None:
            position = (_RUN_OF_NUMERALS.match(passage.text, start.start()) or start).end()
            continue
        if not mention.unit and mention.kind not in ("percent", "discount", "tenths"):
            mention.unit = _unit_after(mention, passage)
        mentions.append(mention)
        # The unit is skipped too: the 2 of cm2 and the 千 of 千克 are no numbers.
        position = mention.unit_end(passage)
    return mentions


def _unit_after(mention: Mention, passage: Passage) -> str:
    unit = passage.unit_at(mention.end)
    # The 时 of 当完成1/2时 means "when".
    if unit in ("时", "時") and not passage.after(mention.end + 1):
        return "" if re.search("当|(?:的|完成|等于|[以上])$", passage.before(mention.start)) else unit
    if unit in ("时", "時") and mention.value < 1 and passage.before(mention.start).endswith("的"):
        return ""
    return unit

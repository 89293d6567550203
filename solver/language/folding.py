"""Text in one spelling, so that a pattern need not list every script and width."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from solver.core.patterns import regex
from solver.language import script

HAN = "[\u3400-\u9fff]"

_INVISIBLE = regex("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_LOOKALIKES = str.maketrans(
    {"–": "-", "✕": "×", "✖": "×", "ˍ": "_", "﹍": "_", "著": "着", "甚": "什", "〔": "[", "〕": "]"}
    | dict.fromkeys(map(chr, range(0x2000, 0x200B)), " ")
)
_CAPITALS = regex("([A-ZＡ-Ｚ]+)")


@lru_cache(maxsize=256)  # every cue folds the same line
def fold(text: str) -> str:
    """The reader's folding, one character for one, but capitals stay: `A.` is a choice and `a.` a part."""
    runs = _CAPITALS.split(text.translate(_LOOKALIKES))
    return "".join(
        script.fold(run).upper() if index % 2 else script.fold(run) for index, run in enumerate(runs)
    )


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def cut_out(pattern: re.Pattern[str], text: str) -> tuple[str, list[str]]:
    """`text` without what `pattern` finds in its folded form, and the pieces that were taken."""
    kept, taken, position = [], [], 0
    for match in pattern.finditer(fold(text)):
        kept.append(text[position : match.start()])
        taken.append(text[match.start() : match.end()].strip())
        position = match.end()
    return "".join([*kept, text[position:]]).strip(), taken


def split_at(text: str, positions: Iterable[int]) -> list[str]:
    """The pieces of `text` between these rising positions, less the blank ones."""
    edges = [0, *positions, len(text)]
    pieces = (text[start:end] for start, end in pairwise(edges))
    return [piece for piece in pieces if piece.strip()]


def either(words: str) -> str:
    """A pattern for any one of these space-separated alternatives."""
    return f"(?:{'|'.join(words.split())})"

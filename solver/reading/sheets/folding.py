"""Text in one spelling, so that a pattern need not list every script and width."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from solver.reading.script import simplify

HAN = "[\u3400-\u9fff]"

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_LOOKALIKES = {"−": "-", "–": "-", "﹣": "-", "✕": "×", "✖": "×", "∕": "/", "⁄": "/", "ˍ": "_", "﹍": "_"}
_LOOKALIKES |= {"著": "着", "甚": "什", "〔": "[", "〕": "]"}


def _fold_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if character.isspace():
        return character if character in "\t\n" else " "
    if unicodedata.decomposition(character).startswith(("<wide>", "<small>", "<narrow>")):
        return unicodedata.normalize("NFKC", character)[0]
    return simplify(character)


class _Folds(dict[int, str]):
    """A table for `str.translate` that learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        self[code] = _fold_character(chr(code))
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Simplified characters, and ASCII for full-width ones. Spans in the result are spans in `text`."""
    return text.translate(_FOLDS)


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

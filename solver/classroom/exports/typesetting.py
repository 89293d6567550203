"""Plain text as it should look on paper: stacked fractions, tables, and nothing that can't be printed."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from solver.core.messages import Language, translate
from solver.core.paper import PICTURE

WORKING_COLOUR, ANSWER_COLOUR = "14366E", "C8102E"
RECURRING = "\u0307"
"""After a digit that has a dot over it. Many fonts lose it in the digit, so each format draws its own."""
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_NOT_AFTER_NUMBER = r"(?<![0-9/])(?<![0-9]\.)"
_NOT_BEFORE_NUMBER = r"(?![0-9/%]|\.[0-9])"
_FRACTION = re.compile(rf"{_NOT_AFTER_NUMBER}(?:([0-9]+)又)?([0-9]+)/([0-9]+){_NOT_BEFORE_NUMBER}")
_EQUATION = re.compile(r"(?=.*[A-Za-z])((?:解：)?[^＝\u3400-\u9fff]+)＝[^＝\u3400-\u9fff]+")
_MOST_COLUMNS, _MOST_CELLS = 63, 1_000  # Word opens no wider table.


class Stacked(NamedTuple):
    whole: str
    top: str
    bottom: str


def printable(text: str, language: Language) -> str:
    """XML can't hold control characters, and direction overrides could reorder digits."""
    cleaned = _UNPRINTABLE.sub("", "\n".join(text.splitlines()))
    return cleaned.replace(PICTURE, translate("exports.picture", language))


def pieces(text: str, fractions: Container[str] | None = None) -> Iterator[str | Stacked]:
    """The text cut at its fractions: at those listed, or at all of them."""
    position = 0
    for match in _FRACTION.finditer(text):
        if fractions is None or f"{match[2]}/{match[3]}" in fractions:
            if match.start() > position:
                yield text[position : match.start()]
            yield Stacked(*match.groups(""))
            position = match.end()
    if position < len(text):
        yield text[position:]


def blocks(text: str) -> list[str | list[list[str]]]:
    """Paragraphs, and tables where two or more lines in a row have tabs. The first is always a paragraph."""
    found: list[str | list[list[str]]] = []
    for has_tabs, group in groupby(text.split("\n"), lambda line: "\t" in line):
        lines = list(group)
        rows = [line.split("\t") for line in lines]
        columns = max(map(len, rows))
        if has_tabs and len(rows) > 1 and columns <= _MOST_COLUMNS and columns * len(rows) <= _MOST_CELLS:
            found.append([row + [""] * (columns - len(row)) for row in rows])
        else:
            found += [line.replace("\t", "\u3000") for line in lines]
    return found if isinstance(found[0], str) else ["", *found]


def width(text: str) -> float:
    """Roughly, in Chinese characters."""
    return sum(1 if east_asian_width(character) in "WFA" else 0.55 for character in text)


def fronts(lines: Sequence[str]) -> list[str]:
    """Where an equation is solved, what stands before each line's equals sign. Empty for other lines."""
    found = [match[1] if (match := _EQUATION.fullmatch(line)) else "" for line in lines]
    return found if sum(map(bool, found)) > 1 else [""] * len(lines)


def serif_width(text: str) -> float:
    """In characters, as Word sets it in Times New Roman beside a Chinese font."""
    return sum(
        sum({".": 0.25, "(": 0.33, ")": 0.33}.get(each, 0.5 if each.isascii() else 1) for each in piece)
        if isinstance(piece, str)
        else 0.2 + 0.5 * (len(piece.whole) + max(len(piece.top), len(piece.bottom)))
        for piece in pieces(text)
    )


def indents(lines: Sequence[str], measure: Callable[[str], float] = serif_width) -> list[float]:
    """That bring the equals signs one under another, as pupils are taught to write them."""
    widths = list(map(measure, fronts(lines)))
    return [each and max(widths) - each for each in widths]


def shown_label(label: str) -> str:
    return f"{label}." if label[-1:].isascii() and label[-1:].isalnum() else label

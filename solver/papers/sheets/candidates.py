"""Would-be labels in their places on the sheet, and what is still to come after each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.folding import fold
from solver.papers.sheets.labels import Label, Rank, find_labels
from solver.papers.sheets.markup import HEADING_SIGN

# What may stand before a label that still begins its line: a star for a hard question, a box for the answer.
_DECORATION = regex(r"(?:[•◦#] |[*★☆※▲ ]){0,6}(?P<box>\( {0,9}(?:[A-D1-4√✓✔×✗✘○OX] {0,9})?\) *)?")
_AFTER_BREAK = regex(r"(?:[\s?。!;)_”」=]|(?<!\d)[.:])$")
_NEARBY_LINES = 12
_HORIZON = 30


class Candidate(NamedTuple):
    label: Label
    line: int
    starts_line: bool
    follows_break: bool


class Lookahead:
    def __init__(self, lines: list[str]) -> None:
        self._candidates = [_candidates(index, line) for index, line in enumerate(lines)]
        starts_section = (
            any(c.starts_line and c.label.rank < Rank.ITEM for c in line) for line in self._candidates
        )
        self._sections = list(accumulate(starts_section, initial=0))[1:]
        # For each style, the candidates still ahead, the nearest last.
        self._ahead: dict[str, list[Candidate]] = defaultdict(list)
        for candidates in reversed(self._candidates):
            for candidate in reversed(candidates):
                self._ahead[candidate.label.style].append(candidate)

    def advance(self, line: int) -> Iterator[Candidate]:
        """The candidates of the next line, each of which is no longer ahead once it has been given."""
        for candidate in self._candidates[line]:
            self._ahead[candidate.label.style].pop()
            yield candidate

    def nearby(self, candidate: Candidate) -> list[Candidate]:
        """Those of its style that stand where a label could, within a few lines and the same section."""
        return [
            other
            for other in self._ahead[candidate.label.style][:-_HORIZON:-1]
            if (other.starts_line or other.follows_break)
            and other.line - candidate.line <= _NEARBY_LINES
            and self.are_in_one_section(candidate, other)
        ]

    def are_in_one_section(self, first: Candidate, second: Candidate) -> bool:
        return first.label.rank < Rank.ITEM or self._sections[first.line] == self._sections[second.line]

    def has_successor(self, candidate: Candidate) -> bool:
        label = candidate.label
        for other in self._ahead[label.style][:-_HORIZON:-1]:
            if other.label.number == label.number + 1:
                return label.rank < Rank.PART or other.line - candidate.line <= _NEARBY_LINES
            if other.label.number == label.number and not other.label.is_doubtful:
                return False
        return False

    def next_clear(self, label: Label) -> Candidate | None:
        """The next candidate of this style that could hardly be anything but a label."""
        ahead = self._ahead[label.style][:-_HORIZON:-1]
        return next(
            (c for c in ahead if not c.label.is_doubtful and (c.starts_line or c.follows_break)), None
        )


def _candidates(index: int, line: str) -> list[Candidate]:
    if "\n" in line:
        return []
    folded = fold(line)
    labels = find_labels(line)
    # In `- 1. …` and `（ ）1. …`, only the last label counts.
    first = next((label for label in labels[2::-1] if label.start and _is_decoration(folded, label)), None)
    return [
        Candidate(
            label,
            index,
            starts_line=label.start == 0 or label is first,
            follows_break=_AFTER_BREAK.search(folded[max(label.start - 2, 0) : label.start]) is not None,
        )
        for label in labels
        if first is None or label.start >= first.start
    ]


def _is_decoration(folded: str, label: Label) -> bool:
    match = _DECORATION.fullmatch(folded, 0, label.start)
    if match is None:
        return False
    if folded.startswith(HEADING_SIGN) and not match["box"]:
        return True
    # `（1）2.5千克` and `• 2.5千克` are a label and a decimal.
    is_empty_box = bool(match["box"]) and not re.search(r"\d", match["box"])
    is_after_answer = label.style == "number" and not re.match(r"、\d", folded[label.end - 1 :])
    return is_empty_box or (not label.is_doubtful and (not match["box"] or is_after_answer))


def answer_box(decoration: str) -> str:
    match = _DECORATION.fullmatch(fold(decoration))
    return decoration[slice(*match.span("box"))].strip() if match and match["box"] else ""

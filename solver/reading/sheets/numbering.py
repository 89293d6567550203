"""Which would-be labels really number something. A label proves itself by its place in a sequence."""

import re
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from solver.reading.sheets.cues import asks, count_numbers, is_arithmetic, is_finished
from solver.reading.sheets.folding import HAN, fold
from solver.reading.sheets.furniture import is_furniture, is_heading, is_title
from solver.reading.sheets.labels import Label, Rank, find_labels
from solver.reading.sheets.lines import HEADING_SIGN

# What may stand before a label that still begins its line: a star for a hard question, a box for the answer.
_DECORATION = re.compile(r"(?:[•◦#] |[*★☆※▲ ]){0,6}(?P<box>\( {0,9}(?:[A-D1-4√✓✔×✗✘○OX] {0,9})?\) *)?")
_AFTER_BREAK = re.compile(r"(?:[\s?。!;)_”」=]|(?<!\d)[.:])$")
_NEW_COLUMN = re.compile(r"(?:\t|  )$")
_OPEN_ENDED = re.compile(rf"(?:{HAN}|[,、+\-×÷(]|\d:)$")
_RECENT = 400
_NEARBY_LINES = 12


class Piece(NamedTuple):
    """A line, or the part of one from a label to the next."""

    label: Label | None
    text: str
    written: str
    """With its label."""
    box: str = ""
    """The brackets for the answer that Taiwanese sheets put before the label."""


class _Candidate(NamedTuple):
    label: Label
    line: int
    starts_line: bool
    follows_break: bool


def cut_at_labels(lines: list[str], *, is_key: bool = False, is_one_problem: bool = False) -> list[Piece]:
    """A key's entries ask nothing, and one problem holds no further items: each needs its own proof."""
    return _Numbering(lines, is_key, is_one_problem).pieces()


class _Numbering:
    def __init__(self, lines: list[str], is_key: bool, is_one_problem: bool) -> None:
        self._lines = lines
        self._is_key = is_key
        self._is_one_problem = is_one_problem
        self._candidates = [_candidates(index, line) for index, line in enumerate(lines)]
        starts_section = (
            any(c.starts_line and c.label.rank < Rank.ITEM for c in line) for line in self._candidates
        )
        self._sections = list(accumulate(starts_section, initial=0))[1:]
        # For each style, the candidates still ahead, the nearest last.
        self._ahead: dict[str, list[_Candidate]] = defaultdict(list)
        for candidates in reversed(self._candidates):
            for candidate in reversed(candidates):
                self._ahead[candidate.label.style].append(candidate)
        self._last: dict[str, Label] = {}
        self._spaced: set[str] = set()
        self._since_label = ""

    def pieces(self) -> list[Piece]:
        return [piece for index in range(len(self._lines)) for piece in self._cut(index)]

    def _cut(self, index: int) -> list[Piece]:
        line = self._lines[index]
        pieces: list[Piece] = []
        label, position, box = None, 0, ""
        for candidate in self._candidates[index]:
            found = candidate.label
            self._ahead[found.style].pop()
            between = (
                "" if candidate.starts_line else line[max(position, found.start - _RECENT) : found.start]
            )
            adjoining = None if candidate.starts_line or between.strip() else label
            if not self._is_label(candidate, self._since_label + between, adjoining):
                continue
            if candidate.starts_line:
                box = _answer_box(line[: found.start])
            else:
                pieces.append(_piece(line[: found.start], label, box))
                box = ""
            label, position = found, found.end
            self._accept(found, is_spaced=line[position : position + 1].isspace())
        pieces.append(_piece(line, label, box))
        if not is_furniture(line):
            self._since_label = (self._since_label + line[position:])[-_RECENT:]
        return [piece for piece in pieces if piece.label or piece.text.strip("•◦# ")]

    def _accept(self, label: Label, *, is_spaced: bool) -> None:
        if label.rank < Rank.PART:
            self._last = {style: last for style, last in self._last.items() if last.rank < Rank.PART}
        self._last[label.style] = label
        self._since_label = ""
        if is_spaced or label.written.endswith("、"):
            self._spaced.add(label.style)
        else:
            self._spaced.discard(label.style)

    def _is_label(self, candidate: _Candidate, before: str, adjoining: Label | None) -> bool:
        label = candidate.label
        last = self._last.get(label.style)
        continues = last is not None and label.number == last.number + 1
        if self._is_one_problem and label.rank < Rank.PART and (self._last or before.strip()):
            return False
        if label.rank == Rank.CHOICE and self._is_key:
            return False
        if adjoining:
            # `二、1.` and `2.（1）` go down a level; in `1. 2.5` the second is a number.
            is_deeper = adjoining.rank < label.rank or (
                label.rank == Rank.PART and adjoining.style != label.style
            )
            if not is_deeper or not (label.number == 1 or adjoining.rank < Rank.ITEM):
                return False
            candidate = candidate._replace(starts_line=True)
        if label.is_doubtful:
            return self._is_doubtful_label(candidate, before, continues)
        if label.rank == Rank.CHOICE or label.style == "lower":
            return continues or (label.number == 1 and self._has_successor(candidate))
        if candidate.starts_line:
            if label.style in ("number", "half") and self._is_in_mid_sentence(before):
                return continues or (label.number == 1 and last is None) or self._has_successor(candidate)
            return True
        return self._is_inline_label(candidate, before, continues)

    def _is_in_mid_sentence(self, before: str) -> bool:
        if self._is_key or not _OPEN_ENDED.search(fold(before[-2:])) or asks(before):
            return False
        return count_numbers(before) > 0 and not (is_heading(before) or is_title(before))

    def _is_inline_label(self, candidate: _Candidate, before: str, continues: bool) -> bool:
        label = candidate.label
        if label.rank == Rank.PART:
            is_first = label.number == 1 and self._has_successor(candidate)
            is_answer = self._is_key and candidate.follows_break
            return continues or is_answer or (is_first and (candidate.follows_break or asks(before)))
        has_ended = self._is_key or asks(before) or is_finished(before) or is_arithmetic(before)
        if continues:
            return (candidate.follows_break or asks(before)) and not self._is_claimed_later(label, has_ended)
        if not candidate.follows_break:
            return False
        if _NEW_COLUMN.search(before) and label.style in self._last and has_ended:
            return True
        # One unreadable label must not hide all those after it.
        if (
            label.style in self._last
            and asks(before)
            and is_finished(before)
            and self._has_successor(candidate)
        ):
            return True
        line = self._lines[candidate.line]
        names_task = label.rank < Rank.ITEM and is_heading(
            re.split(r"\s|[。：:]", line[label.end :].strip())[0]
        )
        return names_task or (label.number == 1 and self._has_successor(candidate))

    def _is_claimed_later(self, label: Label, has_ended: bool) -> bool:
        """In `差是 2.求…`, the real 2 is still to come."""
        clear = self._next_clear(label)
        return (
            clear is not None and clear.label.number == label.number and (clear.starts_line or not has_ended)
        )

    def _is_doubtful_label(self, candidate: _Candidate, before: str, continues: bool) -> bool:
        label = candidate.label
        if (
            not (candidate.starts_line or candidate.follows_break)
            or before.endswith(("=", "＝"))
            and self._is_key
        ):
            return False
        clear = self._next_clear(label)
        if clear and clear.label.number == label.number and self._are_in_one_section(candidate, clear):
            return False
        if not continues:
            is_first = self._is_key or not asks(before) or label.style in self._last or is_heading(before)
            is_wrapped = label.style in self._last and self._is_in_mid_sentence(before)
            return is_first and not is_wrapped and self._opens(candidate)
        is_awaited = clear is not None and clear.label.number == label.number + 1
        has_ended = self._is_key or asks(before) or (candidate.starts_line and is_finished(before))
        # After `1. ` or `1、`, the same writer would not type `2.75` for a label.
        changes_habit = label.style in self._spaced and label.written.endswith((".", "．"))
        if changes_habit and not is_awaited and not (candidate.starts_line and self._is_key):
            return False
        return has_ended or (candidate.starts_line and is_arithmetic(before))

    def _opens(self, candidate: _Candidate) -> bool:
        """Whether a doubtful label is the first of a list."""
        label = candidate.label
        following = [
            other
            for other in self._ahead[label.style][:-30:-1]
            if (other.starts_line or other.follows_break)
            and other.line - candidate.line <= _NEARBY_LINES
            and self._are_in_one_section(candidate, other)
        ]
        expected = label.number + 1
        for other in following:
            if not other.label.is_doubtful:
                if other.label.number == expected:
                    return True
                break
            expected += other.label.number == expected
        if label.number != 1 or self._is_one_problem:
            return False
        # With doubtful labels alone, the run must be unbroken: `1.2×3＝ 2.5×4＝ 0.6÷2＝` is no list.
        run = [other.label.number for other in following if other.label.is_doubtful][:3]
        is_unbroken = (
            bool(run) and all(number in (place, 1) for place, number in enumerate(run, 2)) and run[0] == 2
        )
        if self._is_key:
            return run[:1] == [2] or (candidate.starts_line and bool(self._last) and not run)
        if is_arithmetic(self._lines[candidate.line]):
            nearby = " ".join(self._lines[candidate.line : candidate.line + 3])
            return is_unbroken and len(run) > 1 and not re.search(r"(?:^|\s)0\.", nearby)
        return is_unbroken or expected > 4

    def _are_in_one_section(self, first: _Candidate, second: _Candidate) -> bool:
        return first.label.rank < Rank.ITEM or self._sections[first.line] == self._sections[second.line]

    def _has_successor(self, candidate: _Candidate) -> bool:
        label = candidate.label
        for other in self._ahead[label.style][:-30:-1]:
            if other.label.number == label.number + 1:
                return label.rank < Rank.PART or other.line - candidate.line <= _NEARBY_LINES
            if other.label.number == label.number and not other.label.is_doubtful:
                return False
        return False

    def _next_clear(self, label: Label) -> _Candidate | None:
        """The next candidate of this style that could hardly be anything but a label."""
        ahead = self._ahead[label.style][:-30:-1]
        return next(
            (c for c in ahead if not c.label.is_doubtful and (c.starts_line or c.follows_break)), None
        )


def _piece(line: str, label: Label | None, box: str) -> Piece:
    if label is None:
        text = line if "\n" in line else line.strip()
        return Piece(None, text, text)
    return Piece(label, line[label.end :].strip(), line[label.start :].strip(), box)


def _candidates(index: int, line: str) -> list[_Candidate]:
    if "\n" in line:
        return []
    folded = fold(line)
    labels = find_labels(line)
    # In `- 1. …` and `（ ）1. …`, only the last label counts.
    first = next((label for label in labels[2::-1] if label.start and _is_decoration(folded, label)), None)
    return [
        _Candidate(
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
    return is_empty_box or (not label.is_doubtful and (not match["box"] or label.style == "number"))


def _answer_box(decoration: str) -> str:
    match = _DECORATION.fullmatch(fold(decoration))
    return decoration[slice(*match.span("box"))].strip() if match and match["box"] else ""

"""Which would-be labels really number something. A label proves itself by its place in a sequence."""

import re

from solver.core.patterns import regex
from solver.language.folding import HAN, fold
from solver.language.sentences import asks, count_numbers, is_arithmetic, is_finished
from solver.papers.sheets.boilerplate import could_be_heading, is_boilerplate, is_heading, is_title
from solver.papers.sheets.candidates import Candidate, Lookahead, answer_box
from solver.papers.sheets.drills import split_drill
from solver.papers.sheets.instructions import STAR
from solver.papers.sheets.labels import Label, Piece, Rank, is_everyday_amount, unit_at

_NEW_COLUMN = regex(r"(?:\t|  )$")
_OPEN_ENDED = regex(rf"(?:{HAN}|[,、+\-×÷(]|\d:)$")
_SIGN_OF_DECIMALS = regex(r"小数|(?:^|\s)0\.|[-+×÷*/(] ?\d+\.\d")
_RECENT = 400
_MAX_CHOICE = 14


def cut_at_labels(lines: list[str], *, is_key: bool = False, is_one_problem: bool = False) -> list[Piece]:
    """A key's entries ask nothing, and one problem holds no further items: each needs its own proof."""
    return _Numbering(lines, is_key, is_one_problem).pieces()


class _Numbering:
    def __init__(self, lines: list[str], is_key: bool, is_one_problem: bool) -> None:
        self._lines = lines
        self._is_key = is_key
        self._is_one_problem = is_one_problem
        self._ahead = Lookahead(lines)
        self._last: dict[str, Label] = {}
        self._spaced: set[str] = set()
        self._since_label = ""
        self._is_among_choices = False
        self._open_lists: set[str] = set()
        """The styles that have had a label since the last heading."""
        self._has_bare_sums = False
        """Whether the last label's words were followed by rows of sums that have no labels."""

    def pieces(self) -> list[Piece]:
        return [piece for index in range(len(self._lines)) for piece in self._cut(index)]

    def _cut(self, index: int) -> list[Piece]:
        line = self._lines[index]
        pieces: list[Piece] = []
        label, position, box = None, 0, ""
        for candidate in self._ahead.advance(index):
            found = candidate.label
            between = (
                "" if candidate.starts_line else line[max(position, found.start - _RECENT) : found.start]
            )
            adjoining = None if candidate.starts_line or between.strip() else label
            if not self._is_label(candidate, self._since_label + between, adjoining):
                continue
            if candidate.starts_line:
                box = answer_box(line[: found.start])
            else:
                pieces.append(Piece.of(line[: found.start], label, box))
                box = ""
            label, position = found, found.end
            before = self._since_label + between
            self._is_among_choices = found.rank == Rank.CHOICE or (
                found.rank == Rank.PART and self._has_ended(before)
            )
            self._accept(found, is_spaced=line[position : position + 1].isspace())
        pieces.append(Piece.of(line, label, box))
        if label and re.match(STAR, fold(line)):
            pieces[0] = pieces[0]._replace(is_starred=True)
        if label is None and is_heading(line):
            self._open_lists.clear()
        if label is None and not self._is_key and could_be_heading(self._since_label) and split_drill(line):
            self._has_bare_sums = True
        if not is_boilerplate(line):
            self._since_label = (self._since_label + line[position:])[-_RECENT:]
        return [piece for piece in pieces if piece.label or piece.text.strip("•◦# ")]

    def _accept(self, label: Label, *, is_spaced: bool) -> None:
        if label.rank < Rank.PART:
            self._last = {style: last for style, last in self._last.items() if last.rank < Rank.PART}
        if label.rank < Rank.ITEM:
            self._open_lists.clear()
        self._open_lists.add(label.style)
        self._has_bare_sums = False
        self._last[label.style] = label
        self._since_label = ""
        if is_spaced or label.written.endswith("、"):
            self._spaced.add(label.style)
        else:
            self._spaced.discard(label.style)

    def _is_label(self, candidate: Candidate, before: str, adjoining: Label | None) -> bool:
        label = candidate.label
        last = self._last.get(label.style)
        continues = last is not None and label.number == last.number + 1
        if self._is_one_problem and label.rank < Rank.PART and (self._last or before.strip()):
            return False
        if label.rank == Rank.CHOICE and self._is_key:
            return False
        if label.rank == Rank.CHOICE and label.number == 1:
            # With no question before them, letters name things or sections: `A：…，B：…`, `A. 计算题`.
            rest = self._lines[candidate.line][label.end :].strip()
            if not before.strip() or (is_heading(rest) and not asks(before)):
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
            return continues or (label.number == 1 and self._ahead.has_successor(candidate))
        if candidate.starts_line:
            if label.style in ("number", "half") and self._is_in_mid_sentence(before):
                return (
                    continues or (label.number == 1 and last is None) or self._ahead.has_successor(candidate)
                )
            return True
        return self._is_inline_label(candidate, before, continues)

    def _has_ended(self, before: str) -> bool:
        """Whether the text since the last label could be all that there is to it."""
        is_choice = self._is_among_choices and len(before) <= _MAX_CHOICE and not re.search("[,，]", before)
        return self._is_key or is_choice or asks(before)

    def _is_in_mid_sentence(self, before: str) -> bool:
        if self._is_key or not _OPEN_ENDED.search(fold(before[-2:])) or asks(before):
            return False
        return count_numbers(before) > 0 and not (is_heading(before) or is_title(before))

    def _is_inline_label(self, candidate: Candidate, before: str, continues: bool) -> bool:
        label = candidate.label
        if label.style == "tag":
            return True
        if label.rank == Rank.PART:
            is_first = label.number == 1 and self._ahead.has_successor(candidate)
            is_answer = self._is_key and candidate.follows_break
            return continues or is_answer or (is_first and (candidate.follows_break or asks(before)))
        has_ended = self._has_ended(before) or is_finished(before) or is_arithmetic(before)
        if continues:
            return (candidate.follows_break or asks(before)) and not self._is_claimed_later(label, has_ended)
        if not candidate.follows_break:
            return False
        # Columns number downwards, and one unreadable label must not hide all those after it.
        resumes = _NEW_COLUMN.search(before) or (is_finished(before) and self._ahead.has_successor(candidate))
        if label.style in self._last and has_ended and resumes:
            return True
        line = self._lines[candidate.line]
        names_task = label.rank < Rank.ITEM and is_heading(
            re.split(r"\s|[。：:]", line[label.end :].strip())[0]
        )
        return names_task or (label.number == 1 and self._ahead.has_successor(candidate))

    def _is_claimed_later(self, label: Label, has_ended: bool) -> bool:
        """In `差是 2.求…`, the real 2 is still to come."""
        clear = self._ahead.next_clear(label)
        return (
            clear is not None and clear.label.number == label.number and (clear.starts_line or not has_ended)
        )

    def _is_doubtful_label(self, candidate: Candidate, before: str, continues: bool) -> bool:
        label = candidate.label
        is_result = self._is_key and before.endswith(("=", "＝"))
        if is_result or not (candidate.starts_line or candidate.follows_break):
            return False
        clear = self._ahead.next_clear(label)
        if clear and clear.label.number == label.number and self._ahead.are_in_one_section(candidate, clear):
            return False
        if not continues:
            return self._starts_run(candidate, before)
        is_awaited = clear is not None and clear.label.number == label.number + 1
        if self._has_bare_sums and not is_awaited:
            return False
        has_ended = self._has_ended(before) or (candidate.starts_line and is_finished(before))
        # After `1. ` or `1、`, the same writer would not type `2.75` for a label.
        changes_habit = label.style in self._spaced and label.written.endswith((".", "．"))
        if changes_habit and not is_awaited and not (candidate.starts_line and self._is_key):
            return False
        if candidate.starts_line and label.style not in self._open_lists and not self._is_key:
            # Numbering may run on into a new section, unless a row of decimals happens to begin so.
            following = self._ahead.nearby(candidate)
            return following[0].label.number == label.number + 1 if following else self._is_alone(candidate)
        return has_ended or (candidate.starts_line and bool(split_drill(before)))

    def _is_alone(self, candidate: Candidate) -> bool:
        """Whether no unlabelled sum shares its line."""
        return len(split_drill(self._lines[candidate.line][candidate.label.end :])) < 2

    def _starts_run(self, candidate: Candidate, before: str) -> bool:
        """Whether a doubtful label begins a list, or takes one up again after a missing number."""
        label, last = candidate.label, self._last.get(candidate.label.style)
        if last and self._is_in_mid_sentence(before) and not is_arithmetic(before):
            return False
        if last and label.style in self._open_lists and not self._is_key:
            is_habit = last.is_doubtful and candidate.starts_line and not self._has_bare_sums
            if label.number <= last.number and not (is_habit and label.number == 1):
                return False
            if is_habit and last.number > 2 and label.number == last.number + 2 and self._is_alone(candidate):
                return True
        if label.style == "bare" and self._opens_story(candidate, before):
            return True
        is_first = self._is_key or not asks(before) or last is not None or is_heading(before)
        return is_first and self._opens(candidate)

    def _opens_story(self, candidate: Candidate, before: str) -> bool:
        """Hong Kong sheets put nothing but a space after the number: `3 一袋米重…`."""
        label, folded = candidate.label, fold(self._lines[candidate.line])
        if not re.match(f"{HAN}{{3}}", folded[label.end :]) or unit_at(folded, label.end):
            return False
        is_counted = label.number == 1 or self._ahead.has_successor(candidate)
        return is_counted and not self._is_in_mid_sentence(before)

    def _opens(self, candidate: Candidate) -> bool:
        """Whether a doubtful label is the first of a list."""
        label = candidate.label
        following = self._ahead.nearby(candidate)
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
        counted = [candidate, *following[:3]]
        if len(run) < 3 and all(is_everyday_amount(self._lines[c.line], c.label) for c in counted):
            return False
        if split_drill(self._lines[candidate.line]):
            if not self._is_alone(candidate) and not any(other.line == candidate.line for other in following):
                return False
            nearby = " ".join(self._lines[max(candidate.line - 2, 0) : candidate.line + 4])
            return is_unbroken and not _SIGN_OF_DECIMALS.search(fold(nearby))
        # A section may hold a single question, on a sheet that is numbered elsewhere.
        is_alone = not following and any(last.rank < Rank.ITEM for last in self._last.values())
        is_habit = label.style in self._last or self._ahead.next_clear(label) is not None
        return is_unbroken or expected > 4 or (is_alone and is_habit and candidate.starts_line)

"""The items of a key as the columns of a class's grid: each one's name, and its share of the marks."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from solver.classroom.exports.answer_lines import REVIEW_SIGN
from solver.classroom.key import AnswerKey, Entry
from solver.core.paper import Section
from solver.core.patterns import regex
from solver.language.lexicon import FORMAL_ONE_TO_TEN, ONE_TO_TEN
from solver.language.script import fold

_SECTION_LABEL = regex(rf"\(?([{ONE_TO_TEN}{FORMAL_ONE_TO_TEN}]{{1,3}})[、.) ]")
_EACH = regex(r"每(?:小?(题)|个?[空格])各? ?([0-9]{1,2}(?:\.5)?) ?分")


class Column(NamedTuple):
    name: str
    """No other item has it: the label, after the section's where labels repeat. `3`, `二.3(1)`."""
    label: str
    """The item's own, or else its place in its section."""
    section: str
    """The section's label, or its place: `二`."""
    entry: Entry
    points: Fraction
    has_own_points: bool
    """Whether the paper gives them. An item is otherwise worth 1."""

    @property
    def uid(self) -> str:
        return self.entry.uid

    @property
    def question(self) -> str:
        return question_of(self.entry)

    @property
    def answer(self) -> str:
        """The key's, with a sign while it is unconfirmed."""
        return REVIEW_SIGN * self.entry.needs_review + (self.entry.solution.written_answer or "?")


def question_of(entry: Entry) -> str:
    item = entry.solution.question
    options = "  ".join(option.written for option in item.choices)
    return f"{item.text}\n{options}".strip().replace("\t", " | ")


def own_label(entry: Entry) -> str:
    item = entry.solution.question
    return str(item.id if item.id is not None else item.label or "")


def columns_of(key: AnswerKey) -> list[Column]:
    sections = {section.name: section for section in key.sections}
    runs = [
        (name, list(run)) for name, run in groupby(key.entries, lambda each: each.solution.question.section)
    ]
    labels = Counter(filter(None, map(own_label, key.entries)))
    repeats = max(labels.values(), default=0) > 1
    columns, taken = [], Counter[str]()
    for place, (name, entries) in enumerate(runs, 1):
        section = sections.get(name or "")
        prefix = _section_label(name, section, place)
        for at, (entry, points) in enumerate(
            zip(entries, _points(entries, section, key.source), strict=True), 1
        ):
            label = own_label(entry) or str(at)
            full = f"{prefix}.{label}" if len(runs) > 1 and (repeats or not own_label(entry)) else label
            taken[full] += 1
            full += f"#{taken[full]}" * (taken[full] > 1)
            columns.append(Column(full, label, prefix, entry, points or Fraction(1), points is not None))
    return columns


def _section_label(name: str | None, section: Section | None, place: int) -> str:
    if section and section.label:
        return section.label
    if name and (found := _SECTION_LABEL.match(fold(name))):
        return name[found.start(1) : found.end(1)]
    return ONE_TO_TEN[place - 1] if place <= len(ONE_TO_TEN) else f"S{place}"


def _points(entries: Sequence[Entry], section: Section | None, source: str) -> list[Fraction | None]:
    """What a section's items don't claim for themselves is shared by its problems, then by their parts."""
    own = [Fraction(str(marks)) if (marks := each.solution.question.marks) else None for each in entries]
    problems = [own_label(each).partition("(")[0] or f"#{at}" for at, each in enumerate(entries)]
    parts = Counter(problem for problem, points in zip(problems, own, strict=True) if points is None)
    shares = [Fraction(1, parts[problem] or 1) for problem in problems]
    each = _EACH.search(fold(source[slice(*section.span)])) if section and section.span else None
    if each and not each[1]:
        shares = [Fraction(max(len(entry.solution.question.blanks), 1)) for entry in entries]
    open_shares = sum(share for share, points in zip(shares, own, strict=True) if points is None)
    left = Fraction(str(section.marks)) - sum(filter(None, own)) if section and section.marks else 0
    rate = left / open_shares if left > 0 and open_shares else Fraction(each[2]) if each else None
    return [points or (rate and rate * share) or None for share, points in zip(shares, own, strict=True)]

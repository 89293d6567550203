"""A handout in the words that every format prints, so that the writers only arrange them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from os.path import commonprefix
from typing import NamedTuple

from solver.classroom.exports.answer_lines import REVIEW_SIGN, AnswerLines, answer_lines
from solver.classroom.exports.handout import Handout, HandoutItem
from solver.classroom.exports.typesetting import printable
from solver.core.messages import Language, translate
from solver.core.solution import Working
from solver.language.script import has_chinese, is_traditional
from solver.solving.working.step_questions import write_captions

_LATEX_FRACTION = re.compile(r"\$?(\d{0,9})\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}\$?")
_SUB_QUESTION_LABEL = re.compile(r"(.+?)([(（]\d+[)）]|[①-⑳])")
_WHOLE_CLAUSES = re.compile(r".*(?:[。！!：:\n，；;]|,(?![0-9]))", re.DOTALL)
_BLANK = re.compile(r"[(（]\s*[)）]")
_LEAST_ROOM, _MOST_ROOM = 3, 6


class Guide(NamedTuple):
    """One step's question in the guided copy, with the lines to leave under it."""

    question: str
    room: int


@dataclass(frozen=True)
class PrintedItem:
    label: str
    section: str
    question: str
    choices: tuple[str, ...]
    fractions: frozenset[str]
    """The question's fractions. Any other `3/4` in it may be a date, and is not stacked."""
    answered: AnswerLines | None
    room: int
    """The lines to leave for the pupil's working."""
    is_word_problem: bool
    guides: tuple[Guide, ...] = ()
    """Where there are any, they hold the room."""

    @property
    def needs_review(self) -> bool:
        return bool(self.answered and self.answered.needs_review)


@dataclass(frozen=True)
class Group:
    """A question, or the sub-questions of one stem, with the heading of the section that it opens."""

    heading: str
    label: str
    stem: str
    entries: list[PrintedItem]


@dataclass(frozen=True)
class Printout:
    title: str
    subtitle: str
    """On the key, what it is. On the pupil's copy, the line for a name and class."""
    summary: str
    entries: list[PrintedItem]
    language: Language
    script: Language
    """Of the problems, which decides the fonts."""
    for_pupils: bool

    @property
    def review_count(self) -> int:
        return sum(entry.answered.needs_review for entry in self.entries if entry.answered)

    @property
    def legend(self) -> str:
        return next(
            (each.answered.legend for each in self.entries if each.answered and each.answered.legend), ""
        )


def prepare(handout: Handout, *, for_pupils: bool) -> Printout:
    script = _script(handout)
    # Pupils read the problems' script, whatever the language of the teacher's screen.
    language = script if for_pupils else handout.language
    entries = [
        _entry(item, position, language, None if for_pupils else answer_lines(item, handout))
        for position, item in enumerate(handout.items, 1)
    ]
    entries = list(_number_parts(entries))
    total, doubtful = len(entries), sum(item.needs_review for item in handout.items)
    summary = translate("exports.count", language, total=total)
    if doubtful:
        summary = translate("exports.count_to_check", language, total=total, count=doubtful, sign=REVIEW_SIGN)
    return Printout(
        title=" ".join(printable(handout.title, language).split()) or translate("exports.untitled", language),
        subtitle=translate("exports.name_line", language)
        if for_pupils
        else translate("exports.key", language),
        summary="" if for_pupils else summary,
        entries=entries,
        language=language,
        script=script,
        for_pupils=for_pupils,
    )


def grouped(entries: list[PrintedItem]) -> list[Group]:
    """Puts 1(1) and 1(2) under 1, with the stem that they share printed once."""

    def parent(entry: PrintedItem) -> tuple[str, str]:
        parts = _SUB_QUESTION_LABEL.fullmatch(entry.label)
        return entry.section, parts[1] if parts else ""

    groups: list[Group] = []
    last_section = ""
    for (section, label), members in groupby(entries, parent):
        siblings = list(members)
        heading, last_section = section if section != last_section else "", section
        opening = commonprefix([entry.question[:-1] for entry in siblings])  # noqa: RUF071 (text, not paths)
        shared = _WHOLE_CLAUSES.match(opening)
        if label and len(siblings) > 1 and shared:
            parts = [
                replace(
                    entry,
                    label=entry.label.removeprefix(label),
                    question=entry.question[shared.end() :].strip(),
                )
                for entry in siblings
            ]
            groups.append(Group(heading, label, shared[0].strip(), parts))
        else:
            groups += [
                Group("" if index else heading, "", "", [entry]) for index, entry in enumerate(siblings)
            ]
    return groups


def _number_parts(entries: list[PrintedItem]) -> Iterator[PrintedItem]:
    """A row of a file that asks two questions gives both its id."""
    for _, members in groupby(entries, lambda entry: (entry.section, entry.label)):
        siblings = list(members)
        for number, entry in enumerate(siblings, 1):
            yield replace(entry, label=f"{entry.label}({number})") if len(siblings) > 1 else entry


def _script(handout: Handout) -> Language:
    text = "".join(item.solution.question.text for item in handout.items) + handout.title
    if is_traditional(text):
        return "zh-Hant"
    return "zh-Hant" if handout.layout == "taiwan" and not has_chinese(text) else "zh-Hans"


def _entry(item: HandoutItem, position: int, language: Language, answered: AnswerLines | None) -> PrintedItem:
    solution, question = item.solution, item.solution.question
    text = _LATEX_FRACTION.sub(_plain_fraction, question.text)
    if answered is None and question.fault and question.fault.key == "files.line_not_json":
        # The raw line may hold an answer.
        text = ""
    is_sum = not has_chinese(text)
    quantities = solution.problem.quantities if solution.problem else ()
    spelled = text if is_sum else " ".join(quantity.written for quantity in quantities)
    is_word_problem = not (is_sum or question.choices or "__" in text or _BLANK.search(text))
    return PrintedItem(
        label=printable(_label(question.id, question.label) or str(position), language),
        section=printable(question.section or "", language),
        question=printable(text, language),
        choices=tuple(printable(choice.written, language) for choice in question.choices),
        fractions=frozenset(re.findall(r"(?<!\d)\d+/\d+", spelled)),
        answered=answered,
        room=_room(len(solution.steps), is_word_problem),
        is_word_problem=is_word_problem,
        guides=() if answered else _guides(item, language),
    )


def _guides(item: HandoutItem, language: Language) -> tuple[Guide, ...]:
    """A working that may be wrong is no guide."""
    working = item.solution.workings.get("mainland", Working())
    captions = (
        {} if item.needs_review else write_captions(item.solution, working, item.labels, stand_alone=True)
    )
    # A step without a question is worked on the way to the next that has one.
    ends = [*list(captions)[:-1], len(working.steps) - 1]
    steps = [end - start for start, end in pairwise([-1, *ends])]
    return tuple(
        Guide(printable(caption.text, language), min(1 + count, _MOST_ROOM))
        for caption, count in zip(captions.values(), steps, strict=False)
    )


def _room(steps: int, is_word_problem: bool) -> int:
    if is_word_problem:
        return min(_LEAST_ROOM + steps // 2, _MOST_ROOM)
    return max(1, min(steps, _LEAST_ROOM))


def _label(row_id: object, label: str | None) -> str:
    if row_id is None:
        return label or ""
    return f"{row_id}{label}" if label and label.startswith(tuple("(（①②③④⑤⑥⑦⑧⑨")) else str(row_id)


def _plain_fraction(latex: re.Match[str]) -> str:
    whole, top, bottom = latex.groups()
    return f"{whole}又{top}/{bottom}" if whole else f"{top}/{bottom}"

"""A handout in the words that every format prints, so that the writers only arrange them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.classroom.exports.answer_lines import (
    QUICK_TYPES,
    REVIEW_SIGN,
    AnswerLines,
    answer_lines,
    is_quick,
    is_sum,
)
from solver.classroom.exports.blanks import filled, fills, widened
from solver.classroom.exports.handout import Handout, HandoutItem, KeyStyle
from solver.classroom.exports.typesetting import printable, width
from solver.core.messages import Language, translate
from solver.core.paper import PICTURE, Figure, Item, Span
from solver.core.solution import Working
from solver.language.folding import fold
from solver.language.script import script_of
from solver.papers.sheets.blanks import empty_blanks
from solver.solving.working.step_questions import write_captions

PART_LABEL = re.compile(r"(.+?)((?:[(（]\d+[)）]|[①-⑳])+)")
NO_ANSWER = f"{REVIEW_SIGN}?"
_LATEX_FRACTION = re.compile(r"\$?(\d{0,9})\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}\$?")
_CONVERSION = re.compile(r"[^,。;?\n\t]*[=≈○◯][^,。;?\n\t]*")
_STARRED = re.compile(r"[带打有标][“「\"]?([※☆★*△▲])")
_LEAST_ROOM, _MOST_ROOM = 3, 6
_WIDEST_DRILL = 20


class Guide(NamedTuple):
    """One step's question in the guided copy, with the lines to leave under it."""

    question: str
    room: int


@dataclass(frozen=True)
class PrintedItem:
    label: str
    has_own_part: bool
    """Whether the (2) of its label is on the paper. A row of drills under one number often has none."""
    section: str
    instruction: str
    """What stands above it on the paper, other than the title and the section's heading."""
    bare_question: str
    question: str
    """In a key, with the answers in its blanks, between `FILL` marks."""
    blanks: tuple[Span, ...]
    """In `bare_question`."""
    choices: tuple[str, ...]
    fractions: frozenset[str]
    """The question's fractions. Any other `3/4` in it may be a date, and is not stacked."""
    answered: AnswerLines | None
    short_answer: str
    room: int
    """The lines to leave for the pupil's working."""
    is_word_problem: bool
    is_drill: bool
    is_quick: bool
    guides: tuple[Guide, ...] = ()
    """Where there are any, they hold the room."""
    figures: tuple[Figure, ...] = ()
    """Where there are any, `PICTURE` stands for each in the question and the choices."""

    @property
    def needs_review(self) -> bool:
        return bool(self.answered and self.answered.needs_review)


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
    style: KeyStyle

    @property
    def review_count(self) -> int:
        return sum(entry.needs_review for entry in self.entries)

    @property
    def legend(self) -> str:
        legends = (each.answered.legend for each in self.entries if each.answered and self.style == "worked")
        return next(filter(None, legends), "")


def prepare(
    handout: Handout, *, for_pupils: bool = False, style: KeyStyle = "worked", with_figures: bool = False
) -> Printout:
    script = _script(handout)
    # Pupils read the problems' script, whatever the language of the teacher's screen.
    language = script if for_pupils else handout.language
    entries = [_entry(item, handout, language, for_pupils) for item in handout.items]
    if with_figures:
        items = (item.solution.question for item in handout.items)
        entries = [_with_figures(entry, item, language) for entry, item in zip(entries, items, strict=True)]
    if not any(entry.label or entry.section for entry in entries):
        entries = [replace(entry, label=str(position)) for position, entry in enumerate(entries, 1)]
    total, doubtful = len(entries), sum(item.needs_review for item in handout.items)
    summary = translate("exports.count", language, total=total)
    if doubtful:
        summary = translate("exports.count_to_check", language, total=total, count=doubtful, sign=REVIEW_SIGN)
    return Printout(
        title=" ".join(printable(handout.title, language).split()) or translate("exports.untitled", language),
        subtitle=translate("exports.name_line" if for_pupils else "exports.key", language),
        summary="" if for_pupils else summary,
        entries=list(_number_parts(entries)),
        language=language,
        script=script,
        for_pupils=for_pupils,
        style=style,
    )


def marked(answers: list[str], item: HandoutItem, blanks: int) -> list[str]:
    """The blanks of an item to check say so, those without an answer too."""
    if not item.needs_review:
        return answers
    return [REVIEW_SIGN + each for each in answers] if item.solution.answers else [NO_ANSWER] * blanks


def _number_parts(entries: list[PrintedItem]) -> Iterator[PrintedItem]:
    """A row of a file that asks two questions gives both its id."""
    for (_, label), members in groupby(entries, lambda entry: (entry.section, entry.label)):
        siblings = list(members)
        for number, entry in enumerate(siblings, 1):
            yield replace(entry, label=f"{label}({number})") if label and len(siblings) > 1 else entry


def _script(handout: Handout) -> Language:
    text = "".join(item.solution.question.text for item in handout.items) + handout.title
    by_layout: Language = "zh-Hant" if handout.layout == "taiwan" else "zh-Hans"
    return handout.script or script_of(text) or (by_layout if handout.language == "en" else handout.language)


def _entry(item: HandoutItem, handout: Handout, language: Language, for_pupils: bool) -> PrintedItem:
    solution, question = item.solution, item.solution.question
    text = printable(_LATEX_FRACTION.sub(_plain_fraction, question.text), language)
    if for_pupils and question.fault and question.fault.key == "files.line_not_json":
        # The raw line may hold an answer.
        text = ""
    blanks = [span for span in empty_blanks(text, question.type).places if span[0] >= len(question.stem)]
    answers = [] if for_pupils else [printable(each, language) for each in fills(solution, text, blanks)]
    answered = None if for_pupils else answer_lines(item, handout, bool(answers))
    quantities = solution.problem.quantities if solution.problem else None
    spelled = (
        text if is_sum(question) or quantities is None else " ".join(each.written for each in quantities)
    )
    is_word_problem = not (is_sum(question) or question.choices or blanks or question.type in QUICK_TYPES)
    is_short = width(text) <= _WIDEST_DRILL and "\n" not in text and not question.choices
    label = printable(_label(question.id, question.label), language)
    star = next(filter(None, map(_STARRED.search, map(fold, question.instructions))), None)
    sign = star[1] if star and "verify" in question.methods else ""
    return PrintedItem(
        label=label,
        has_own_part=_has_own_part(question, handout.source),
        section=printable(question.section or "", language),
        instruction=printable(_instruction(question, handout.title), language),
        bare_question=text,
        question=sign
        + (widened(text, blanks) if for_pupils else filled(text, blanks, marked(answers, item, len(blanks)))),
        blanks=tuple(blanks),
        choices=tuple(printable(choice.written, language) for choice in question.choices),
        fractions=frozenset(re.findall(r"(?<!\d)\d+/\d+", spelled)),
        answered=answered,
        short_answer=_short_answer(item, answered, answers) if answered else "",
        room=_room(item, is_word_problem),
        is_word_problem=is_word_problem,
        is_drill=is_short
        and bool(is_sum(question) or (is_quick(item) and _CONVERSION.fullmatch(fold(text)))),
        is_quick=is_quick(item),
        guides=_guides(item, language) if for_pupils else (),
    )


def _with_figures(entry: PrintedItem, item: Item, language: Language) -> PrintedItem:
    mark = printable(PICTURE, language)
    if not item.figures or "".join([entry.question, *entry.choices]).count(mark) != len(item.figures):
        return entry
    question, *choices = (text.replace(mark, PICTURE) for text in (entry.question, *entry.choices))
    return replace(entry, question=question, choices=tuple(choices), figures=item.figures, is_drill=False)


def _has_own_part(question: Item, source: str) -> bool:
    if not (source and question.span and PART_LABEL.fullmatch(question.label or "")):
        return True
    before = fold(source[max(question.span[0] - 8, 0) : question.span[0]])
    return re.search(r"(?:\(\d+\)|[①-⑳⑴-⒇])[ .、※☆★*]*$", before) is not None


def _instruction(question: Item, title: str) -> str:
    elsewhere = title + (question.section or "") + question.text
    return "，".join(each for each in question.instructions if each not in elsewhere)


def _short_answer(item: HandoutItem, answered: AnswerLines, answers: list[str]) -> str:
    if not answered.answer:
        return NO_ANSWER if item.needs_review else answered.conclusion
    is_bare = answers and item.solution.source != "teacher"
    return REVIEW_SIGN * item.needs_review + (",\u00a0".join(answers) if is_bare else answered.answer)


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


def _room(item: HandoutItem, is_word_problem: bool) -> int:
    question, steps = item.solution.question, len(item.solution.steps)
    if is_word_problem:
        return min(_LEAST_ROOM + steps // 2 + 2 * ("diagram" in question.methods), _MOST_ROOM)
    if question.type in ("calculation", "equation"):
        return _MOST_ROOM - 1
    return 0 if question.type in QUICK_TYPES else max(1, min(steps, _LEAST_ROOM))


def _label(row_id: object, label: str | None) -> str:
    if row_id is None:
        return label or ""
    return f"{row_id}{label}" if label and label.startswith(tuple("(（①②③④⑤⑥⑦⑧⑨")) else str(row_id)


def _plain_fraction(latex: re.Match[str]) -> str:
    whole, top, bottom = latex.groups()
    return f"{whole}又{top}/{bottom}" if whole else f"{top}/{bottom}"

"""What the key says about one question."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.classroom.exports.bar_diagrams import draw_bars
from solver.classroom.exports.drawing import Drawing
from solver.classroom.exports.handout import Handout, HandoutItem
from solver.classroom.exports.typesetting import printable
from solver.core.columns import ColumnSum
from solver.core.messages import Language, translate
from solver.core.paper import Item
from solver.core.solution import Working
from solver.language.script import fold, has_chinese
from solver.solving.methods.bar_models import bar_model
from solver.solving.working.step_questions import GENERATED_SIGN, write_captions

REVIEW_SIGN = "▲"
QUICK_TYPES = ("mental", "comparison", "fill", "truth", "choice")
"""A paper leaves no room for their working."""
_WRITTEN_METHODS = {"columns", "stepwise", "shortcut", "verify", "equation", "proportion", "diagram"}


class Line(NamedTuple):
    text: str
    is_caption: bool = False


@dataclass(frozen=True)
class AnswerLines:
    """All that the key shows and the pupil's copy does not."""

    answer: str = ""
    notes: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    combined: tuple[str, ...] = ()
    columns: tuple[ColumnSum, ...] = ()
    diagram: Drawing | None = None
    """Only where the item asks for one."""
    sentence: str = ""
    conclusion: str = ""
    """The line to print last: the sentence, the bare answer, or nothing after a plain sum."""
    beneath: tuple[str, ...] = ()
    """What a pupil would write under the item, without copying it out, up to the conclusion."""
    differing_answer: str = ""
    """The sheet's own answer, where it is not ours."""
    remark: str = ""
    """That answer as a line to print, unless the reason already quotes it."""
    status: str = ""
    needs_review: bool = False
    reason: str = ""
    """The weightiest."""
    captions: dict[int, str] = field(default_factory=dict)
    """What a step finds, by its place in `steps`."""
    legend: str = ""
    """What the sign after a step's question means, where any has it."""
    generated: str = ""
    """The line that says what Suanshu made of the question."""

    @property
    def captioned_steps(self) -> list[Line]:
        lines = []
        for place, step in enumerate(self.steps):
            if place in self.captions:
                lines.append(Line(self.captions[place], is_caption=True))
            lines.append(Line(step))
        return lines

    @property
    def outline(self) -> str:
        """The working in one line, for an item that asks for none."""
        return "\u3000".join((*self.notes, *(self.steps or ["".join(self.combined)]))).strip()

    @property
    def warning(self) -> str:
        return f"{self.status}\u3000{self.reason}".strip()


def answer_lines(item: HandoutItem, handout: Handout, is_filled: bool = False) -> AnswerLines:
    """`is_filled` says that the answer stands in the item's blanks."""
    solution, language = item.solution, handout.language

    def lines(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(printable(text, language) for text in texts)

    working = solution.workings.get(handout.layout, Working())
    answer = solution.written_answer or (solution.answer or "") + solution.unit
    included = (solution.question.included_answer or "") if solution.included_answer_differs else ""
    doubts = solution.doubts[:1] if item.needs_review else ()
    is_quoted = any(doubt.key == "explaining.included_differs" for doubt in doubts)
    remark = translate("exports.differs", language, answer=included) if included and not is_quoted else ""
    status = translate("exports.check", language) if answer else translate("exports.unsolved", language)
    captions = write_captions(solution, working, item.labels)
    has_sign = any(caption.is_generated for caption in captions.values())
    made = translate(f"exports.generated_{item.generated}", language) if item.generated else ""
    bars = bar_model(solution) if "diagram" in solution.question.methods else None
    conclusion = _conclusion(item, working, answer, language, is_filled)
    return AnswerLines(
        answer=printable(answer, language),
        notes=lines(working.notes),
        steps=lines(working.steps),
        combined=lines(working.combined),
        columns=tuple(working.columns),
        diagram=draw_bars(bars) if bars else None,
        sentence=printable(working.sentence, language),
        conclusion=printable(conclusion, language),
        beneath=lines(filter(None, (*_beneath(item, working, answer, is_filled), conclusion))),
        differing_answer=printable(included, language),
        remark=printable(remark, language),
        status=f"{REVIEW_SIGN} {status}" if item.needs_review else "",
        needs_review=item.needs_review,
        reason="".join(lines(doubt.render(language) for doubt in doubts)),
        captions={place: printable(caption.marked, language) for place, caption in captions.items()},
        legend=translate("exports.legend", language, sign=GENERATED_SIGN) if has_sign else "",
        generated=made and f"{GENERATED_SIGN} {made}",
    )


def is_quick(item: HandoutItem) -> bool:
    """Whether the paper wants the answer alone."""
    question = item.solution.question
    return question.type in QUICK_TYPES and not asks_for_working(item)


def asks_for_working(item: HandoutItem) -> bool:
    return item.has_own_words or bool(_WRITTEN_METHODS.intersection(item.solution.question.methods))


def is_sum(item: Item) -> bool:
    return not has_chinese(item.text)


def _conclusion(item: HandoutItem, working: Working, answer: str, language: Language, is_filled: bool) -> str:
    if not answer:
        return "" if item.needs_review else translate("exports.no_answer", language)
    question, answer_line = item.solution.question, translate("exports.answer_line", language, answer=answer)
    if is_quick(item):
        return "" if is_filled else answer_line
    ending = re.compile(rf"(?:^|[＝=≈：]){re.escape(answer)}$")
    ends_in_answer = any(map(ending.search, (*working.steps[-2:], *working.combined[-1:])))
    if (ends_in_answer or is_filled) and is_sum(question) and not item.has_own_words:
        return ""
    return working.sentence or ("" if ends_in_answer or is_filled else answer_line)


def _beneath(item: HandoutItem, working: Working, answer: str, is_filled: bool) -> list[str]:
    question = item.solution.question
    if is_quick(item):
        return []
    if item.has_own_words and working.steps:
        return list(working.steps)
    if not is_sum(question):
        return list(
            (working.combined if "stepwise" in question.methods else ()) or working.steps or working.combined
        )
    first, *rest = working.combined or working.steps or ("",)
    copied, sign, result = re.split("([＝≈]|$)", first, maxsplit=1)
    if is_filled and not rest and result == answer:
        return []
    if "".join(fold(copied).split()) == "".join(fold(question.text).split()).rstrip("=≈?"):
        first = sign + result
    return [first, *rest]

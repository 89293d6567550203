"""What the key says about one question."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.classroom.exports.handout import Handout, HandoutItem
from solver.classroom.exports.typesetting import printable
from solver.core.messages import Language, translate
from solver.core.solution import Working
from solver.language.script import has_chinese
from solver.solving.working.step_questions import GENERATED_SIGN, write_captions

REVIEW_SIGN = "▲"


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
    sentence: str = ""
    conclusion: str = ""
    """The line to print last: the sentence, the bare answer, or nothing after a plain sum."""
    differing_answer: str = ""
    """The sheet's own answer, where it is not ours."""
    remark: str = ""
    """That answer as a line to print, unless a reason already quotes it."""
    status: str = ""
    needs_review: bool = False
    reasons: tuple[str, ...] = ()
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


def answer_lines(item: HandoutItem, handout: Handout) -> AnswerLines:
    solution, language = item.solution, handout.language

    def lines(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(printable(text, language) for text in texts)

    working = solution.workings.get(handout.layout, Working())
    answer = solution.written_answer or (solution.answer or "") + solution.unit
    included = (solution.question.included_answer or "") if solution.included_answer_differs else ""
    doubts = solution.doubts if item.needs_review else ()
    is_quoted = any(doubt.key == "explaining.included_differs" for doubt in doubts)
    remark = translate("exports.differs", language, answer=included) if included and not is_quoted else ""
    status = translate("exports.check", language) if answer else translate("exports.unsolved", language)
    captions = write_captions(solution, working, item.labels)
    has_sign = any(caption.is_generated for caption in captions.values())
    made = translate(f"exports.generated_{item.generated}", language) if item.generated else ""
    return AnswerLines(
        answer=printable(answer, language),
        notes=lines(working.notes),
        steps=lines(working.steps),
        combined=lines(working.combined),
        sentence=printable(working.sentence, language),
        conclusion=printable(_conclusion(item, working, answer, language), language),
        differing_answer=printable(included, language),
        remark=printable(remark, language),
        status=f"{REVIEW_SIGN} {status}" if item.needs_review else "",
        needs_review=item.needs_review,
        reasons=lines(doubt.render(language) for doubt in doubts),
        captions={place: printable(caption.marked, language) for place, caption in captions.items()},
        legend=translate("exports.legend", language, sign=GENERATED_SIGN) if has_sign else "",
        generated=made and f"{GENERATED_SIGN} {made}",
    )


def _conclusion(item: HandoutItem, working: Working, answer: str, language: Language) -> str:
    if not answer:
        return "" if item.needs_review else translate("exports.no_answer", language)
    last_lines = (*working.steps[-1:], *working.combined[-1:])
    question = item.solution.question
    ends_in_answer = any(line.endswith(f"＝{answer}") for line in last_lines)
    if ends_in_answer and not has_chinese(question.text) and item.solution.source != "teacher":
        return ""
    if working.sentence or ends_in_answer:
        return working.sentence
    return translate("exports.answer_line", language, answer=answer)

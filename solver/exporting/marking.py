"""What the key says about one question."""

from collections.abc import Iterable
from dataclasses import dataclass

from solver.explaining.solution import Working
from solver.exporting.handout import Handout, HandoutItem
from solver.exporting.typesetting import printable
from solver.messages import Language, translate

REVIEW_SIGN = "▲"


@dataclass(frozen=True)
class Marking:
    """All that the key shows and the pupil's copy does not."""

    answer: str = ""
    notes: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    combined: tuple[str, ...] = ()
    sentence: str = ""
    conclusion: str = ""
    """The line to print last: the sentence, or the bare answer where the working doesn't end in it."""
    differing_answer: str = ""
    """The sheet's own answer, where it is not ours."""
    status: str = ""
    needs_review: bool = False
    reasons: tuple[str, ...] = ()


def mark(item: HandoutItem, handout: Handout) -> Marking:
    solution, language = item.solution, handout.language

    def lines(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(printable(text, language) for text in texts)

    working = solution.workings.get(handout.layout, Working())
    answer = solution.written_answer or (solution.answer or "") + solution.unit
    included = solution.question.included_answer if solution.included_answer_differs else None
    status = translate("exports.check", language) if answer else translate("exports.unsolved", language)
    return Marking(
        answer=printable(answer, language),
        notes=lines(working.notes),
        steps=lines(working.steps),
        combined=lines(working.combined),
        sentence=printable(working.sentence, language),
        conclusion=printable(_conclusion(item, working, answer, language), language),
        differing_answer=printable(included or "", language),
        status=f"{REVIEW_SIGN} {status}" if item.needs_review else "",
        needs_review=item.needs_review,
        reasons=lines(doubt.render(language) for doubt in solution.doubts if item.needs_review),
    )


def _conclusion(item: HandoutItem, working: Working, answer: str, language: Language) -> str:
    if not answer:
        return "" if item.needs_review else translate("exports.no_answer", language)
    last_lines = (*working.steps[-1:], *working.combined[-1:])
    is_stated = working.sentence or any(line.endswith(f"＝{answer}") for line in last_lines)
    if is_stated and not item.solution.question.choices:
        return working.sentence
    return f"{working.sentence}\u3000{translate('exports.answer_line', language, answer=answer)}".strip()

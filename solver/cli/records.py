"""A solution as the command line prints it. docs/command-line.md lists the JSON fields."""

from solver.explaining.answer_key import Entry, Generated
from solver.explaining.solution import Layout, Solution, Working
from solver.messages import Language, translate
from solver.reading.worksheet import Question

_WRITTEN_FIELDS = (
    *("id", "label", "kind", "question", "text", "choices", "expression", "answer", "answers", "unit"),
    *("status", "reason", "working"),
)


def as_record(entry: Entry, layout: Layout, language: Language) -> dict[str, object]:
    solution, question = entry.solution, entry.solution.question
    return {
        "id": question.id,
        "label": question.label,
        "text": question.text,
        "status": solution.status,
        "answer": solution.answer,
        "answers": [answer.model_dump(mode="json") for answer in solution.answers],
        "unit": solution.unit,
        "expression": solution.expression,
        "confidence": round(solution.confidence, 6),
        "reason": _reason(solution, language) or None,
        "steps": [step.model_dump(exclude_none=True) for step in solution.steps],
        "needs_review": entry.needs_review,
        "working": _lines(solution, layout),
        "included_answer": question.included_answer,
        "included_answer_differs": solution.included_answer_differs,
        "generated": entry.generated,
    }


def as_written_record(
    entry: Entry, kind: Generated, question: str, layout: Layout, language: Language
) -> dict[str, object]:
    """A new question or a variant. `question` is the part of its text that asks."""
    choices = [choice.written for choice in entry.solution.question.choices]
    solved = as_record(entry, layout, language)
    return {name: solved.get(name) for name in _WRITTEN_FIELDS} | {
        "kind": kind,
        "question": question,
        "choices": choices,
    }


def as_empty_record(source: Question, reason: str) -> dict[str, object]:
    """For a problem about which nothing could be written."""
    known = source.model_dump(include={"id", "label", "text"})
    blank: dict[str, object] = {
        "status": "unsolved",
        "reason": reason,
        "unit": "",
        "answers": [],
        "choices": [],
        "working": [],
    }
    return dict.fromkeys(_WRITTEN_FIELDS) | known | blank


def as_text(entry: Entry, layout: Layout, language: Language) -> str:
    solution, question = entry.solution, entry.solution.question
    lines = [choice.written for choice in question.choices] + _lines(solution, layout)
    if entry.needs_review:
        lines.append(f"[{translate(f'status.{solution.status}', language)}] {_reason(solution, language)}")
    if entry.generated:
        lines.append(f"[{translate(f'exports.generated_{entry.generated}', language)}]")
    heading = f"{question.label}. {question.text}" if question.label else question.text
    return "\n  ".join([heading, *lines]).strip()


def _lines(solution: Solution, layout: Layout) -> list[str]:
    working = solution.workings.get(layout, Working())
    return list(filter(None, [*working.notes, *working.steps, *working.combined, working.sentence]))


def _reason(solution: Solution, language: Language) -> str:
    return " ".join(doubt.render(language) for doubt in solution.doubts)

"""A solution as the command line prints it. docs/command-line.md lists the JSON fields."""

from solver.explaining.answer_key import Entry
from solver.explaining.solution import Layout, Solution, Working
from solver.messages import Language, translate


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
    }


def as_text(entry: Entry, layout: Layout, language: Language) -> str:
    solution, question = entry.solution, entry.solution.question
    lines = [choice.written for choice in question.choices] + _lines(solution, layout)
    if entry.needs_review:
        lines.append(f"[{translate(f'status.{solution.status}', language)}] {_reason(solution, language)}")
    heading = f"{question.label}. {question.text}" if question.label else question.text
    return "\n  ".join([heading, *lines]).strip()


def _lines(solution: Solution, layout: Layout) -> list[str]:
    working = solution.workings.get(layout, Working())
    return list(filter(None, [*working.notes, *working.steps, *working.combined, working.sentence]))


def _reason(solution: Solution, language: Language) -> str:
    return " ".join(doubt.render(language) for doubt in solution.doubts)

"""A solution as the command line prints it. docs/reference.md lists the JSON fields."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from solver.classroom.key import Entry
from solver.cli.options import Style
from solver.core.messages import Language, translate
from solver.core.solution import Layout, Solution, Working
from solver.solving.working.step_questions import write_captions

_WRITTEN_FIELDS = (
    *("id", "label", "question", "text", "choices", "expression", "answer", "answers", "unit"),
    *("status", "reason", "working", "generated"),
)


class Printing(NamedTuple):
    layout: Layout
    language: Language
    has_labels: bool


def as_printed(entries: Iterable[Entry], style: Style, printing: Printing) -> list[str]:
    if style == "jsonl":
        return [json.dumps(as_record(entry, printing), ensure_ascii=False) for entry in entries]
    return [as_text(entry, printing) for entry in entries]


def as_record(entry: Entry, printing: Printing) -> dict[str, object]:
    solution, question = entry.solution, entry.solution.question
    return {
        "id": question.id,
        "label": question.label,
        "text": question.text,
        "status": solution.status,
        "answer": solution.answer,
        "answers": [
            answer.model_dump(mode="json", exclude={"written"}, exclude_none=True)
            for answer in solution.answers
        ],
        "unit": solution.unit,
        "expression": solution.expression,
        "confidence": round(solution.confidence, 6),
        "reason": _reason(solution, printing.language) or None,
        "steps": [step.model_dump(exclude_none=True) for step in solution.steps],
        "needs_review": entry.needs_review,
        "working": _lines(entry, printing),
        "included_answer": question.included_answer,
        "included_answer_differs": solution.included_answer_differs,
        "generated": entry.generated,
    }


def as_written_record(entry: Entry, question: str, printing: Printing) -> dict[str, object]:
    """A new question or a variant. `question` is the part of its text that asks."""
    choices = [choice.written for choice in entry.solution.question.choices]
    fields = as_record(entry, printing) | {"question": question, "choices": choices}
    return {name: fields[name] for name in _WRITTEN_FIELDS}


def as_text(entry: Entry, printing: Printing) -> str:
    solution, question, language = entry.solution, entry.solution.question, printing.language
    lines = [choice.written for choice in question.choices] + _lines(entry, printing)
    if entry.needs_review:
        lines.append(f"[{translate(f'status.{solution.status}', language)}] {_reason(solution, language)}")
    if entry.generated:
        lines.append(f"[{translate(f'exports.generated_{entry.generated}', language)}]")
    heading = f"{question.label}. {question.text}" if question.label else question.text
    return "\n  ".join([heading, *lines]).strip()


def _lines(entry: Entry, printing: Printing) -> list[str]:
    working = entry.solution.workings.get(printing.layout, Working())
    captions = write_captions(entry.solution, working, (entry.labels or ()) if printing.has_labels else ())
    steps = []
    for place, line in enumerate(working.steps):
        steps += [captions[place].marked, line] if place in captions else [line]
    columns = [line for grid in working.columns for line in grid.lines]
    return list(filter(None, [*working.notes, *steps, *working.combined, *columns, working.sentence]))


def _reason(solution: Solution, language: Language) -> str:
    return " ".join(doubt.render(language) for doubt in solution.doubts)

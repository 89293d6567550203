"""Cases as JSON lines and as CSV. docs/reference.md lists the fields."""

import json
from collections.abc import Sequence

from solver.classroom.exports.table import csv_file, guarded
from solver.core.printer import write_plain
from solver.research.data.own_files.entries import OWN_PREFIX
from solver.research.data.rows import Row
from solver.research.failures.analysis import Case
from solver.research.failures.study import Study


def write_jsonl(study: Study, cases: Sequence[Case]) -> bytes:
    lines = (json.dumps(_record(study, case), ensure_ascii=False) + "\n" for case in cases)
    return "".join(lines).encode(errors="replace")


def write_csv(study: Study, cases: Sequence[Case]) -> bytes:
    records = [_record(study, case) for case in cases]
    names = {name: None for record in (_record(study, study.analysis.cases[0]), *records) for name in record}
    return csv_file([names, *([_cell(record.get(name)) for name in names] for record in records)])


def row_fields(row: Row) -> dict[str, object]:
    """With these, a file of results loads again as the data that it came from."""
    return {
        "text": row.text,
        "grade": row.grade,
        "gold_expression": row.written_program,
        "gold_answer": row.written_answer or None,
        **{OWN_PREFIX + name: cell for name, cell in row.columns},
    }


def _record(study: Study, case: Case) -> dict[str, object]:
    place, row, finding = case
    result, divergence, tag, example = (
        finding.result,
        finding.divergence,
        study.tags.of(row),
        study.example(case),
    )
    record: dict[str, object] = {
        "id": row.id,
        "data": study.source.name,
        "split": example.split if example else study.part if study.source.is_divided else None,
        "model": study.model,
        **row_fields(row),
        "expression": write_plain(finding.predicted) if finding.predicted else None,
        "answer": result.answer,
        "answers": [each.plain for each in result.answers],
        "status": result.status,
        "confidence": round(result.confidence, 6),
        "answer_is_right": result.answer_is_right,
        **result.marks._asdict(),
        "class": finding.failure_class,
        "gold_rank": finding.gold_rank,
        "diverging_step": divergence.step + 1 if divergence else None,
        "diverging_choice": divergence.part if divergence else None,
        "gold_probability": round(divergence.wanted_probability, 6) if divergence else None,
        "causes": list(tag.causes),
        "note": tag.note,
    }
    if study.rival and study.comparison:
        theirs = study.rival.results[place]
        record |= {
            "against": study.rival.name,
            "against_expression": theirs.expression,
            "against_answer": theirs.answer,
            "change": study.comparison.changes[place],
        }
    return record


def _cell(value: object) -> str:
    if isinstance(value, bool | float):
        return f"{value:f}".rstrip("0").rstrip(".")
    return guarded("; ".join(value) if isinstance(value, list) else "" if value is None else str(value))

"""`suanshu mark`"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from solver.classroom.files import sheet_language
from solver.classroom.key import AnswerKey
from solver.classroom.marking.classes import ClassAnswers
from solver.classroom.marking.grids import read_classes
from solver.classroom.marking.report import Cell, Report, write_points, write_rate
from solver.cli.common import check_output, explained_file_errors
from solver.cli.inputs import read_source
from solver.cli.keys import key_for, pipeline_loader
from solver.cli.options import ForceOption, FormatOption, ModelOption
from solver.core.messages import Language, SuanshuError, translate
from solver.core.storage import json_lines, write_atomically
from solver.models.shipped import DEFAULT_MODEL
from solver.papers.files import MAX_FILE_BYTES

_REPORT_FORMATS = (".xlsx", ".docx")


def mark(
    key: Annotated[Path, typer.Option(help="A saved key (json), or a paper to solve.")],
    answers: Annotated[
        Path, typer.Option(metavar="GRID", help="csv or xlsx: a row for each pupil, a column for each item.")
    ],
    style: FormatOption = "text",
    output: Annotated[
        Path | None, typer.Option(metavar="REPORT", help="Also write it as xlsx or docx.")
    ] = None,
    force: ForceOption = False,
    for_pupils: Annotated[
        bool, typer.Option("--for-pupils", help="Only the pupils' sheets in REPORT.")
    ] = False,
    language: Annotated[
        Language | None, typer.Option(help="By default English, but the paper's in REPORT.")
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
) -> None:
    """Mark a class's answers against a key, and say what went wrong."""
    suffix = output.suffix.lower() if output else ""
    if output and suffix not in _REPORT_FORMATS:
        raise SuanshuError("input.output_format", path=output, known="xlsx, docx")
    if for_pupils and suffix != ".docx":
        raise SuanshuError("marking.pupils_need_word")
    check_output(output, force, key, answers)
    with explained_file_errors("storage.cannot_read", answers), answers.open("rb") as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    solved = key_for(read_source(None, [key]), pipeline_loader(model), None, None)
    report, spoken = Report(solved, _all_sheets(answers.name, content, solved)), language or "en"

    for notice in report.notices():
        print(notice.render(spoken), file=sys.stderr)
    if style == "jsonl":
        cells = (cell for pupil in report.pupils for cell in pupil.cells)
        print(json_lines(_record(cell, spoken) for cell in cells).decode(), end="")
    else:
        print("\n".join(_lines(report, spoken)))
    if output:
        written = _report_file(report, suffix, language or sheet_language(solved), for_pupils)
        with explained_file_errors("storage.cannot_write", output):
            write_atomically(output, written)
        print(f"Wrote {output}", file=sys.stderr)


def _all_sheets(name: str, content: bytes, key: AnswerKey) -> ClassAnswers:
    classes = read_classes(name, content, key)
    return ClassAnswers(
        name=" ".join(each.name for each in classes),
        items={uid: label for each in classes for uid, label in each.items.items()},
        pupils=tuple(pupil for each in classes for pupil in each.pupils),
        notices=tuple({str(notice): notice for each in classes for notice in each.notices}.values()),
    )


def _record(cell: Cell, language: Language) -> dict[str, object]:
    return {
        "pupil": cell.pupil,
        "label": cell.column.name,
        "given": cell.given,
        "mark": cell.mark,
        "mistake": cell.note(language) if cell.mistake else None,
        "reason": cell.note(language) if cell.reason else None,
        "points": round(float(cell.points), 4),
    }


def _lines(report: Report, language: Language) -> Iterator[str]:
    yield "  ".join(report.summary(language))
    if report.to_check:
        yield translate("marking.undecided", language, count=report.to_check)
    for pupil in report.present:
        yield f"\n{pupil.name}  {write_points(pupil.score)}/{write_points(report.total)}"
        for cell in pupil.cells:
            if cell.mark != "right":
                mark = translate(f"marking.{cell.mark}", language)
                said = (cell.column.name, mark, " ".join(cell.given.split()), cell.note(language))
                yield "  " + "  ".join(filter(None, said))
    yield "\n" + translate("marking.error_rate", language)
    for item in report.items:
        yield f"  {item.column.name}  {write_rate(item.error_rate)}"
        for mistake, cells in item.mistakes():
            yield "    " + translate("marking.group", language, count=len(cells), mistake=mistake)


def _report_file(report: Report, suffix: str, language: Language, for_pupils: bool) -> bytes:
    # Both writers are slow to import.
    if suffix == ".xlsx":
        from solver.classroom.marking.workbook import write_workbook

        return write_workbook(report, language)
    from solver.classroom.marking.word import write_word

    return write_word(report, language, for_pupils=for_pupils)

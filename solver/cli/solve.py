"""`suanshu solve`"""

import gc
import json
import os
import sys
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from solver.cli.common import BeamOption, ModelOption, RerankOption, explained_file_errors, progress_bar
from solver.cli.records import as_record, as_text
from solver.explaining.answer_key import AnswerKey
from solver.explaining.solution import Layout
from solver.messages import Language, SuanshuError
from solver.model.shipped import DEFAULT_MODEL
from solver.storage import write_atomically

if TYPE_CHECKING:
    from solver.reading.worksheet import Worksheet

_OUTPUT_FORMATS = ("docx", "html", "xlsx", "csv", "json")
_PUPIL_FORMATS = ("docx", "html")


def solve(
    text: Annotated[
        str | None, typer.Argument(help="A problem or a whole sheet. By default, standard input.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="txt, md, docx, pdf, csv, xlsx, jsonl, or a saved key (json).")
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
    style: Annotated[Literal["text", "jsonl"], typer.Option("--format")] = "text",
    output: Annotated[
        Path | None, typer.Option(metavar="KEY", help="Also write the key: docx, html, xlsx, csv or json.")
    ] = None,
    for_pupils: Annotated[
        bool, typer.Option("--for-pupils", help="Leave the answers out of --output.")
    ] = False,
    layout: Annotated[Layout | None, typer.Option(help="By default, as the text's script suggests.")] = None,
    language: Annotated[
        Language | None,
        typer.Option(help="Of reasons and headings. By default English, but the sheet's in KEY."),
    ] = None,
    beam_width: BeamOption = None,
    reranking: RerankOption = True,
) -> None:
    """Solve a problem or a worksheet, with the working."""
    if text is not None and file is not None:
        raise SuanshuError("input.text_and_file")
    _check_output(output, file, for_pupils)
    source = _read(text, file)
    key = source if isinstance(source, AnswerKey) else _solve(source, model, beam_width, reranking)
    key = key.model_copy(update={"layout": layout or key.layout})

    for notice in key.notices:
        print(notice.render(language or "en"), file=sys.stderr)
    if style == "jsonl":
        for entry in key.entries:
            print(json.dumps(as_record(entry, key.layout, language or "en"), ensure_ascii=False))
    else:
        print("\n\n".join(as_text(entry, key.layout, language or "en") for entry in key.entries))
    if output:
        from solver.downloads import key_file, sheet_language

        content = key_file(key, _format_of(output), language or sheet_language(key), for_pupils)
        with explained_file_errors("storage.cannot_write", output):
            write_atomically(output, content)
        print(f"Wrote {output}", file=sys.stderr)


def _format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _check_output(output: Path | None, file: Path | None, for_pupils: bool) -> None:
    if for_pupils and (output is None or _format_of(output) not in _PUPIL_FORMATS):
        raise SuanshuError("input.pupils_need_output")
    if output and _format_of(output) not in _OUTPUT_FORMATS:
        raise SuanshuError("input.output_format", path=output, known=", ".join(_OUTPUT_FORMATS))
    if output and file and output.resolve() == file.resolve():
        raise SuanshuError("input.output_is_input", path=output)


def _read(text: str | None, file: Path | None) -> "Worksheet | AnswerKey":
    from solver.uploads import open_file, open_text

    if file is not None:
        with explained_file_errors("storage.cannot_read", file), file.open("rb") as stream:
            return open_file(file.name, stream)
    if text is None and not sys.stdin.isatty() and (piped := sys.stdin.buffer.read()).strip():
        return open_file("stdin.txt", BytesIO(piped))
    if text and os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises for a long text)
        raise SuanshuError("input.text_is_a_file", path=text)
    # Bytes that aren't text in this locale arrive as lone surrogates, which no output can hold.
    return open_text((text or "").encode(errors="replace").decode())


def _solve(sheet: "Worksheet", model: str, beam_width: int | None, reranking: bool) -> AnswerKey:
    from solver.pipeline import Pipeline
    from solver.review import make_key

    pipeline = Pipeline(model, beam_width, reranking=reranking)
    # Otherwise the collector walks all of torch again and again, for a tenth of the time.
    gc.freeze()
    with progress_bar() as bar:
        task = bar.add_task("Solving", total=len(sheet.questions))
        return make_key(pipeline, sheet, on_progress=lambda done, _: bar.update(task, completed=done))

"""What `solve` and `ask` share: reading a sheet, solving it, and writing a key."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, NamedTuple

import typer

from solver.cli.common import explained_file_errors, progress_bar
from solver.cli.records import Style
from solver.explaining.answer_key import AnswerKey
from solver.explaining.solution import Layout
from solver.messages import Language, SuanshuError, translate
from solver.storage import write_atomically

if TYPE_CHECKING:
    from solver.asking.asker import Asker
    from solver.downloads import Copy
    from solver.pipeline import Pipeline
    from solver.reading.worksheet import Worksheet

_OUTPUT_FORMATS = ("docx", "html", "xlsx", "csv", "json")
_PUPIL_FORMATS = ("docx", "html")

FileOption = Annotated[
    Path | None, typer.Option(help="txt, md, docx, pdf, csv, xlsx, jsonl, or a saved key (json).")
]
FormatOption = Annotated[Style, typer.Option("--format")]
OutputOption = Annotated[
    Path | None, typer.Option(metavar="KEY", help="Also write the key: docx, html, xlsx, csv or json.")
]
PupilsOption = Annotated[bool, typer.Option("--for-pupils", help="Leave the answers out of --output.")]
GuidedOption = Annotated[
    bool, typer.Option("--guided", help="As --for-pupils, with a question for each step.")
]
StepQuestionsOption = Annotated[
    bool | None,
    typer.Option(
        "--step-questions/--no-step-questions",
        help="Say what each step finds. By default only KEY does, unless it was saved without them.",
    ),
]
LayoutOption = Annotated[Layout | None, typer.Option(help="By default, as the text's script suggests.")]
LanguageOption = Annotated[
    Language | None,
    typer.Option(help="Of reasons and headings. By default English, but the sheet's in KEY."),
]


class Output(NamedTuple):
    path: Path
    file_format: str
    copy: "Copy"

    @classmethod
    def checked(
        cls, path: Path | None, source: Path | None, for_pupils: bool, guided: bool
    ) -> "Output | None":
        file_format = path.suffix.lower().removeprefix(".") if path else ""
        if (for_pupils or guided) and file_format not in _PUPIL_FORMATS:
            raise SuanshuError("practice.guided_needs_output" if guided else "input.pupils_need_output")
        if path is None:
            return None
        if file_format not in _OUTPUT_FORMATS:
            raise SuanshuError("input.output_format", path=path, known=", ".join(_OUTPUT_FORMATS))
        if source and path.resolve() == source.resolve():
            raise SuanshuError("input.output_is_input", path=path)
        return cls(path, file_format, "guided" if guided else "pupils" if for_pupils else "key")

    def write(self, key: AnswerKey, language: Language | None, pipeline: Callable[[], "Pipeline"]) -> None:
        from solver.downloads import has_labels, key_file, sheet_language

        sys.stdout.flush()  # The answers needn't wait for the writer.
        if has_labels(key, self.copy):
            key = labelled(key, pipeline, language or "en")
        content = key_file(key, self.file_format, language or sheet_language(key), self.copy)
        with explained_file_errors("storage.cannot_write", self.path):
            write_atomically(self.path, content)
        print(f"Wrote {self.path}", file=sys.stderr)


def read_source(text: str | None, file: Path | None) -> "Worksheet | AnswerKey":
    from solver.uploads import open_file

    with _opened(text, file) as opened:
        return open_file(*opened) if opened else _read_argument(text)


def read_parts(text: str | None, file: Path | None) -> Iterator["Worksheet"]:
    """A long file a part at a time, and anything else as one. Not for a saved key."""
    from solver.reading.files.streaming import stream_worksheet

    with _opened(text, file) as opened:
        yield from stream_worksheet(*opened) if opened else [_read_argument(text)]


@contextmanager
def _opened(text: str | None, file: Path | None) -> Iterator[tuple[str, BinaryIO] | None]:
    """The file or the pipe, with a name that tells its format. None where there is neither."""
    if text is not None and file is not None:
        raise SuanshuError("input.text_and_file")
    if file is not None:
        with explained_file_errors("storage.cannot_read", file), file.open("rb") as stream:
            yield file.name, stream
    else:
        yield _piped() if text is None and not sys.stdin.isatty() else None


def _piped() -> tuple[str, BinaryIO] | None:
    from solver.reading.files.streaming import LONGEST_WHOLE, rejoined

    start = sys.stdin.buffer.read(LONGEST_WHOLE)
    is_blank = len(start) < LONGEST_WHOLE and not start.strip()
    return None if is_blank else ("stdin.txt", rejoined(start, sys.stdin.buffer))


def _read_argument(text: str | None) -> "Worksheet":
    from solver.uploads import open_text

    if text and os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises for a long text)
        raise SuanshuError("input.text_is_a_file", path=text)
    # Bytes that aren't text in this locale arrive as lone surrogates, which no output can hold.
    return open_text((text or "").encode(errors="replace").decode())


def pipeline_loader(
    model: str, beam_width: int | None = None, reranking: bool = True
) -> Callable[[], "Pipeline"]:
    """Loads at the first call, which a saved key may never need."""

    @cache
    def load() -> "Pipeline":
        from solver.pipeline import Pipeline

        pipeline = Pipeline(model, beam_width, reranking=reranking)
        # Otherwise the collector walks all of torch again and again, for a tenth of the time.
        gc.freeze()
        return pipeline

    return load


def key_for(
    source: "Worksheet | AnswerKey",
    pipeline: Callable[[], "Pipeline"],
    layout: Layout | None,
    step_questions: bool | None,
) -> AnswerKey:
    """A choice that is None is left as the sheet suggests, or as the key was saved."""
    key = source if isinstance(source, AnswerKey) else _solve_sheet(pipeline(), source)
    choices = {"layout": layout, "shows_labels": step_questions}
    return key.model_copy(update={name: each for name, each in choices.items() if each is not None})


def _solve_sheet(pipeline: "Pipeline", sheet: "Worksheet") -> AnswerKey:
    from solver.review import make_key

    with progress_bar() as bar:
        task = bar.add_task("Solving", total=len(sheet.questions))
        return make_key(pipeline, sheet, on_progress=lambda done, _: bar.update(task, completed=done))


def labelled(
    key: AnswerKey, pipeline: Callable[[], "Pipeline"], language: Language, shows_progress: bool = True
) -> AnswerKey:
    from solver.practice.labels import label_key, unlabelled

    if not unlabelled(key) or (asker := _asker(pipeline, language)) is None:
        return key
    with progress_bar(shows_progress) as bar:
        task = bar.add_task("Writing each step's question", total=len(key.entries))
        return label_key(asker, key, lambda done: bar.update(task, completed=done))


@lru_cache(maxsize=1)
def _asker(pipeline: Callable[[], "Pipeline"], language: Language) -> "Asker | None":
    """Cached, so that a long file's batches don't each say why there is none."""
    from solver.practice.questions import load_asker

    try:
        return load_asker(pipeline())
    except SuanshuError as error:  # The key is worth having without them.
        print(translate("practice.no_labels", language, reason=error.message), file=sys.stderr)
        return None

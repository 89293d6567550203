"""The file that `--output` names."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from solver.classroom.exports.handout import KeyStyle
from solver.classroom.exports.in_place import in_place_format
from solver.classroom.key import AnswerKey
from solver.cli.common import check_output, explained_file_errors
from solver.cli.inputs import read_files
from solver.cli.keys import labelled
from solver.core.messages import Language, SuanshuError
from solver.core.storage import write_atomically

if TYPE_CHECKING:
    from solver.classroom.files import Copy
    from solver.solving.pipeline import Pipeline

_OUTPUT_FORMATS = ("docx", "html", "xlsx", "csv", "json")
_PUPIL_FORMATS = ("docx", "html")


class Output(NamedTuple):
    path: Path
    file_format: str
    copy: "Copy"
    style: KeyStyle
    sources: Sequence[Path]

    @classmethod
    def checked(
        cls,
        path: Path | None,
        sources: Sequence[Path],
        for_pupils: bool,
        guided: bool,
        force: bool,
        style: KeyStyle = "worked",
    ) -> "Output | None":
        file_format = path.suffix.lower().removeprefix(".") if path else ""
        if (for_pupils or guided) and file_format not in _PUPIL_FORMATS:
            raise SuanshuError("practice.guided_needs_output" if guided else "input.pupils_need_output")
        if style != "worked" and (for_pupils or guided or not path or file_format == "json"):
            raise SuanshuError("exports.style_needs_key", style=style)
        if path is None:
            return None
        if style == "class" and file_format != "html":
            raise SuanshuError("class_view.needs_html")
        if style == "in-place" and not (sources and in_place_format(sources[0].name) == file_format):
            raise SuanshuError("exports.in_place_needs_paper")
        if style != "in-place" and file_format not in _OUTPUT_FORMATS:
            raise SuanshuError("input.output_format", path=path, known=", ".join(_OUTPUT_FORMATS))
        check_output(path, force, *sources)
        return cls(
            path, file_format, "guided" if guided else "pupils" if for_pupils else "key", style, sources
        )

    def write(self, key: AnswerKey, language: Language | None, pipeline: Callable[[], "Pipeline"]) -> None:
        from solver.classroom.files import answered_file, has_labels, key_file, sheet_language

        sys.stdout.flush()  # The answers needn't wait for the writer.
        if self.style in ("worked", "class") and has_labels(key, self.copy):
            key = labelled(key, pipeline, language or "en")
        language = language or sheet_language(key)
        if self.style == "in-place":
            content = answered_file(key, language, *read_files(self.sources))
        else:
            content = key_file(key, self.file_format, language, self.copy, self.style)
        with explained_file_errors("storage.cannot_write", self.path):
            write_atomically(self.path, content)
        print(f"Wrote {self.path}", file=sys.stderr)

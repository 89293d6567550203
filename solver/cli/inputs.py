"""The sheet that a command is given: as an argument, in a file or through a pipe."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from solver.classroom.key import AnswerKey
from solver.cli.common import explained_file_errors
from solver.core.messages import SuanshuError

if TYPE_CHECKING:
    from solver.core.paper import Paper


def read_source(text: str | None, files: Sequence[Path]) -> "Paper | AnswerKey":
    from solver.classroom.files import open_file

    with _opened(text, files) as opened:
        return open_file(*opened, progress=_show_page) if opened else _read_argument(text)


def read_parts(text: str | None, files: Sequence[Path]) -> Iterator["Paper"]:
    """A long file a part at a time, and anything else as one. Not for a saved key."""
    from solver.papers.files.streaming import stream_paper

    with _opened(text, files) as opened:
        yield from stream_paper(*opened, _show_page) if opened else [_read_argument(text)]


def read_files(files: Sequence[Path]) -> tuple[str, bytes]:
    """One file, or several photos as one, with its name."""
    from solver.papers.files import MAX_FILE_BYTES, as_one_file

    read = []
    for file in files:
        with explained_file_errors("storage.cannot_read", file), file.open("rb") as stream:
            read.append((file.name, stream.read(MAX_FILE_BYTES + 1)))
    return as_one_file(read)


@contextmanager
def _opened(text: str | None, files: Sequence[Path]) -> Iterator[tuple[str, BinaryIO] | None]:
    """The file or the pipe, with a name that tells its format. None where there is neither."""
    if text is not None and files:
        raise SuanshuError("input.text_and_file")
    if len(files) > 1:
        name, content = read_files(files)
        yield name, BytesIO(content)
    elif files:
        [file] = files
        with explained_file_errors("storage.cannot_read", file), file.open("rb") as stream:
            yield file.name, stream
    else:
        yield _piped() if text is None and not sys.stdin.isatty() else None


def _show_page(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"Reading page {done + 1} of {total}", file=sys.stderr)


def _piped() -> tuple[str, BinaryIO] | None:
    from solver.papers.files.streaming import LONGEST_WHOLE, rejoined

    start = sys.stdin.buffer.read(LONGEST_WHOLE)
    is_blank = len(start) < LONGEST_WHOLE and not start.strip()
    return None if is_blank else ("stdin.txt", rejoined(start, sys.stdin.buffer))


def _read_argument(text: str | None) -> "Paper":
    from solver.classroom.files import open_text

    if text and os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises for a long text)
        raise SuanshuError("input.text_is_a_file", path=text)
    # Bytes that aren't text in this locale arrive as lone surrogates, which no output can hold.
    return open_text((text or "").encode(errors="replace").decode())

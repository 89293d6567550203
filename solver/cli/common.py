"""Progress and file handling that several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import typer

from solver.core.messages import SuanshuError

if TYPE_CHECKING:
    from rich.progress import Progress


@contextmanager
def counting(title: str, total: int | None, is_wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function that is told how many are done. Where nobody would see a bar, rich isn't loaded."""
    if not (is_wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    with progress_bar() as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.update(task, completed=done)


def progress_bar(is_wanted: bool = True) -> "Progress":
    """On standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not (is_wanted and console.is_terminal),
    )


@contextmanager
def explained_file_errors(
    key: Literal["storage.cannot_read", "storage.cannot_write", "training.cannot_save"], path: Path
) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SuanshuError(key, path=path, cause=error.strerror) from None


def check_output(path: Path | None, force: bool, *inputs: str | Path | None) -> None:
    """Before the work: an input is never replaced, and another file only with `force` or a yes."""
    from solver.research.training.workers import Workers

    if path is None or not Workers.launched().is_leader:
        return
    with explained_file_errors("storage.cannot_write", path):
        path.absolute().parent.stat()
        if _is_an_input(path, inputs):
            raise SuanshuError("library.output_is_input", path=path)
        if not path.is_file():  # A pipe or a device holds nothing to lose.
            return
    can_ask = sys.stdin.isatty() and sys.stderr.isatty()
    if not (force or (can_ask and typer.confirm(f"{path} exists. Replace it?", err=True))):
        raise SuanshuError("library.output_exists", path=path)


def _is_an_input(path: Path, inputs: Iterable[str | Path | None]) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno())):
            return True
    return any(name and Path(name).resolve() == path.resolve() for name in inputs)

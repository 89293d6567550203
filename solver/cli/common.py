"""Progress and file handling that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from solver.core.messages import SuanshuError


def progress_bar(is_wanted: bool = True) -> Progress:
    """On standard error, and only in a terminal."""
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

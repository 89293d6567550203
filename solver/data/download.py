"""Installing a data set. A file appears under its own name only once its checksum is right."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pooch

from solver.data.catalogue import DataFile, data_folder, dataset_files
from solver.messages import SuanshuError

_TIMEOUT_SECONDS = 60


def install(name: str, source: Path | None = None, on_file: Callable[[str], None] = lambda _: None) -> Path:
    """Download the set, or copy it from `source/NAME` or `source`. Files that are already right stay."""
    folder = data_folder() / name
    pooch.get_logger().setLevel("WARNING")
    for file in dataset_files(name):
        on_file(file.name)
        fetch = (
            pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
            if source is None
            else partial(_copy, source, name, file)
        )
        try:
            folder.mkdir(parents=True, exist_ok=True)
            pooch.retrieve(file.url, f"sha256:{file.sha256}", file.name, folder, downloader=fetch)
        except ValueError:
            raise SuanshuError("data.checksum", file=file.name, origin=source or file.url) from None
        except OSError as error:
            cause = error.strerror or type(error).__name__
            raise SuanshuError(
                "data.fetch_failed", origin=source or file.url, folder=folder, cause=cause
            ) from None
    return folder


def _copy(source: Path, name: str, file: DataFile, _url: str, target: str, _pooch: object) -> None:
    for path in (source / name / file.name, source / file.name):
        if path.is_file():
            shutil.copyfile(path, target)
            return
    raise SuanshuError("data.not_in_folder", file=file.name, folder=source, name=name)

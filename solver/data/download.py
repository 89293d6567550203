"""Installing a data set. A file appears under its own name only once its checksum is right."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests

from solver.data.catalogue import DataFile, data_folder, dataset_files
from solver.messages import SuanshuError

OnProgress = Callable[[str, float], None]
"""Takes the file in hand, and the share of the whole set that has arrived."""

_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 256 * 1024


def install(name: str, source: Path | None = None, on_progress: OnProgress = lambda *_: None) -> Path:
    """Download the set, or copy it from a folder. Files that are already right stay."""
    folder, files = data_folder() / name, dataset_files(name)
    meter = _Meter(files, on_progress)
    for file in files:
        meter.start(file)
        path = folder / file.name
        try:
            if path.is_file() and file.matches(path.read_bytes()):
                continue
            folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder) as scratch:
                arrived = Path(scratch) / file.name
                if source is None:
                    fetch = pooch.HTTPDownloader(meter, _CHUNK_BYTES, timeout=_TIMEOUT_SECONDS)
                    fetch(file.url, str(arrived), None)
                else:
                    shutil.copyfile(_find(source, name, file), arrived)
                if not (file.matches(arrived.read_bytes()) or _mend_line_ends(file, arrived)):
                    raise SuanshuError("data.checksum", file=file.name, origin=source or file.url)
                arrived.replace(path)
        except (requests.ConnectionError, requests.Timeout):
            raise SuanshuError("data.offline", origin=file.url, name=name) from None
        except OSError as error:
            cause = error.strerror or type(error).__name__
            raise SuanshuError(
                "data.fetch_failed", origin=source or file.url, folder=folder, cause=cause
            ) from None
    return folder


def _find(source: Path, name: str, file: DataFile) -> Path:
    # A clone of the publisher's repository keeps its files in data/.
    for path in (source / name / file.name, source / file.name, source / "data" / file.name):
        if path.is_file():
            return path
    raise SuanshuError("data.not_in_folder", file=file.name, folder=source, name=name)


def _mend_line_ends(file: DataFile, path: Path) -> bool:
    """Git for Windows changes them in a clone. True where the file is right with the publisher's again."""
    content = path.read_bytes().replace(b"\r\n", b"\n")
    path.write_bytes(content)
    return file.matches(content)


class _Meter:
    """The progress bar that pooch expects. It goes by known sizes, since the server's are compressed."""

    def __init__(self, files: tuple[DataFile, ...], on_progress: OnProgress) -> None:
        self._files, self._on_progress = files, on_progress
        self._file, self._arrived = files[0], 0

    def start(self, file: DataFile) -> None:
        self._file, self._arrived = file, 0
        self.update(0)

    def update(self, count: int) -> None:
        self._arrived = min(self._arrived + count, self._file.size)
        before = sum(file.size for file in self._files[: self._files.index(self._file)])
        whole = sum(file.size for file in self._files) or 1
        self._on_progress(self._file.name, (before + self._arrived) / whole)

    def reset(self) -> None:
        """pooch calls this and `close` when a file is complete."""

    close = reset

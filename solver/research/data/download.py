"""Installing a data set. A file appears under its own name only once its checksum is right."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import pooch
import requests

from solver.core.messages import SuanshuError
from solver.core.paths import data_folder
from solver.core.storage import write_atomically
from solver.research.data.catalogue import DataFile, dataset_files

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
            content = _fetch(file, meter) if source is None else _find(source, name, file).read_bytes()
            # Git for Windows changes the line ends in a clone.
            if not (file.matches(content) or file.matches(content := content.replace(b"\r\n", b"\n"))):
                raise SuanshuError("data.checksum", file=file.name, origin=source or file.url)
            write_atomically(path, content)
        except requests.HTTPError as error:
            status = error.response.status_code if error.response is not None else 0
            cause = "data.moved" if status in (404, 410) else "data.refused"
            raise SuanshuError(cause, origin=file.url, status=status, name=name) from None
        except (requests.ConnectionError, requests.Timeout):
            raise SuanshuError("data.offline", origin=file.url, name=name) from None
        except requests.RequestException:
            raise SuanshuError("data.interrupted", origin=file.url, name=name) from None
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


def _fetch(file: DataFile, meter: "_Meter") -> bytes:
    """Into memory, so that a download that is killed leaves nothing behind."""
    arrived = BytesIO()
    pooch.HTTPDownloader(meter, _CHUNK_BYTES, timeout=_TIMEOUT_SECONDS)(file.url, arrived, None)
    return arrived.getvalue()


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

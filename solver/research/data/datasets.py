"""The sample, installed data sets and the user's own files, as rows."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path

from solver.core.messages import SuanshuError, message
from solver.core.paths import ASSETS, data_folder
from solver.research.data.catalogue import DATASETS, SAMPLE, DataFile, dataset_files
from solver.research.data.formats import READERS
from solver.research.data.own_files import EXTENSIONS, Remark, read_own_file
from solver.research.data.rows import Row, Split, Splits

_SAMPLE_FILE = ASSETS / "data" / "sample.jsonl"
_REMARKS_LOGGED = 20


@dataclass(frozen=True)
class Source:
    """A set of rows. A public one is parsed only when its `splits` are first asked for."""

    name: str
    digest: str
    """Of the content, so it can name what was computed from it."""
    read: Callable[[], Splits] = field(repr=False, compare=False)
    is_divided: bool = True
    """False for a file that names no splits. Its rows are then all under `validation`."""
    remarks: tuple[Remark, ...] = ()
    owner: str = ""
    """Whose upload it is, on a shared server. Nobody else finds what was computed from it."""

    @cached_property
    def splits(self) -> Splits:
        return self.read()


def is_own_file(name: str) -> bool:
    """Whether this is the path of a user's file, and not the name of a data set."""
    return Path(name).suffix.lower() in EXTENSIONS


def load_rows(dataset: str, split: Split) -> list[Row]:
    """A split of a data set or a file; all of a file that names no splits. Bad rows are logged and kept."""
    source = open_source(dataset)
    for remark in source.remarks[:_REMARKS_LOGGED]:
        logging.getLogger(__name__).warning("%s: %s", dataset, remark.message)
    if (more := len(source.remarks) - _REMARKS_LOGGED) > 0:
        logging.getLogger(__name__).warning("%s: %s", dataset, message("data.more_remarks", count=more))
    if not source.is_divided:
        return list(source.splits["validation"])
    if split not in source.splits:
        raise SuanshuError("data.no_split", name=dataset, split=split, known=", ".join(source.splits))
    return list(source.splits[split])


def load_splits(name: str) -> Splits:
    return {split: list(rows) for split, rows in open_source(name).splits.items()}


def open_source(name: str) -> Source:
    """By a data set's name, or by a path. A page must check first that the name is no path."""
    if name != SAMPLE and not is_own_file(name):
        return _installed(name)
    path = _SAMPLE_FILE if name == SAMPLE else Path(name)
    try:
        content = path.read_bytes()
    except OSError as error:
        raise SuanshuError("storage.cannot_read", path=path, cause=error.strerror) from None
    return own_source(name, path.name, content)


def own_source(name: str, file_name: str, content: bytes, owner: str = "") -> Source:
    own = read_own_file(file_name, content)
    digest = hashlib.sha256(content + (Path(file_name).suffix.lower() + owner).encode()).hexdigest()
    return Source(name, digest, lambda: own.splits, own.is_divided, own.remarks, owner)


def is_installed(name: str) -> bool:
    return name == SAMPLE or not _missing(name)


def _installed(name: str) -> Source:
    if missing := _missing(name):
        raise SuanshuError("data.not_installed", name=name, path=missing)
    return _public_source(name, data_folder() / name, dataset_files(name))


def _missing(name: str) -> Path | None:
    for file in dataset_files(name):
        path = data_folder() / name / file.name
        try:
            status = path.stat()
            if not _is_intact(file, path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)):
                return path
        except OSError:
            return path
    return None


@lru_cache(maxsize=64)
def _is_intact(file: DataFile, path: Path, _stamp: tuple[int, ...]) -> bool:
    return file.matches(path.read_bytes())


@lru_cache(maxsize=len(DATASETS))
def _public_source(name: str, folder: Path, files: tuple[DataFile, ...]) -> Source:
    held_back = (ASSETS / "data" / "held-back.json").read_bytes()
    digest = hashlib.sha256(" ".join([name, *(file.checksum for file in files)]).encode() + held_back)
    return Source(name, digest.hexdigest(), partial(_parse, name, [folder / file.name for file in files]))


def _parse(name: str, paths: list[Path]) -> Splits:
    return READERS[name](*(path.read_bytes().decode() for path in paths))

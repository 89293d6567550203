"""Versioned JSON and JSON lines, and writing files and folders whole or not at all."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from solver.core.messages import SuanshuError, message
from solver.core.records import Record, first_fault

Stored = TypeVar("Stored", bound=Record)
Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes the fields of one version to those of the next."""


def read_versioned(
    record: type[Stored],
    content: str | bytes,
    format_name: str,
    version: int,
    migrations: Sequence[Migration] = (),
) -> Stored:
    """`migrations` has a step from each earlier version, the first from version 1."""
    assert len(migrations) == version - 1, f"{format_name} lacks a migration"
    kind = message(f"storage.{format_name}")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise SuanshuError("storage.not_json", kind=kind) from None
    if not isinstance(fields, dict) or fields.get("format") != format_name:
        raise SuanshuError("storage.other_format", kind=kind)
    found = fields.get("version")
    if not isinstance(found, int) or found < 1:
        raise damaged(format_name, "version")
    if found > version:
        raise SuanshuError("storage.newer", kind=kind, found=found, known=version)
    try:
        for migrate in migrations[found - 1 :]:
            fields = migrate(fields)
        return record.model_validate(fields | {"version": version})
    except ValidationError as error:
        raise damaged(format_name, first_fault(error)) from None
    except (LookupError, TypeError, AttributeError, SuanshuError):  # A migration meets unchecked fields.
        raise damaged(format_name, f"version {found}") from None


def damaged(format_name: str, part: str) -> SuanshuError:
    return SuanshuError("storage.damaged", kind=message(f"storage.{format_name}"), fault=part)


def json_lines(records: Iterable[Mapping[str, object]]) -> bytes:
    """A lone surrogate, which UTF-8 can't hold, keeps its JSON escape."""
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return b"".join(line.encode(errors="backslashreplace") for line in lines)


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever stops it, the file is the old one or the new one. Several writers may race for one path."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A pipe or a device must not be replaced.
        return
    path = Path(os.path.realpath(path))
    # A digest, since the name itself may be as long as a name can be.
    stem = f".suanshu-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]}"
    for leftover in path.parent.glob(f"{stem}-*.partial"):
        with suppress(OSError):
            leftover.unlink()
    while not _replace(path, content, path.with_name(f"{stem}-{secrets.token_hex(4)}.partial")):
        pass


def _replace(path: Path, content: bytes, partial: Path) -> bool:
    """False where another writer took `partial` for the leftover of a killed one, which each does once."""
    try:
        with partial.open("xb") as stream:
            with suppress(OSError):
                shutil.copymode(path, partial)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())  # Or a power cut could leave the new name on an empty file.
        with suppress(FileNotFoundError):
            partial.replace(path)
            return True
        return False
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """A copy of the folder to write in, which takes its place if the block ends well."""
    place = folder.resolve()
    new, old = (place.with_name(f".{place.name}.{age}") for age in ("new", "old"))
    if old.exists() and not place.exists():  # A writer was killed between the two renamings below.
        old.rename(place)
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        new.mkdir(parents=True)
        if place.exists():
            _copy_contents(place, new)
        yield new
        if place.exists():
            place.rename(old)
        new.rename(place)
    finally:
        shutil.rmtree(new, ignore_errors=True)
    shutil.rmtree(old, ignore_errors=True)


def _copy_contents(source: Path, target: Path) -> None:
    """Not `copytree`, which goes on after a full disk and then hides the cause in a list."""
    for path in sorted(source.rglob("*")):
        if path.is_dir() and not path.is_symlink():
            (target / path.relative_to(source)).mkdir()
        else:
            shutil.copy2(path, target / path.relative_to(source), follow_symlinks=False)

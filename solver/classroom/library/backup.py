"""A whole library as one zip file, and adding such a file's papers to a library."""

import hashlib
import shutil
import sqlite3
import zlib
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from solver.classroom.library.database import APPLICATION_ID, Database
from solver.classroom.library.index import copy_paper, insert_rows
from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError

LARGEST_BACKUP = 4000 * MEGABYTE
_NAME = "library.sqlite3"
_STATE = """SELECT id, deleted, draft, head, entries FROM papers
    LEFT JOIN revisions ON paper = id AND number = revision"""


class Restored(NamedTuple):
    added: list[str]
    copies: list[str]
    """Those of `added` that are another state of a paper that was here."""
    present: int


def back_up(database: Database) -> bytes:
    with database.reading() as connection:
        content = connection.serialize()
    with BytesIO() as stream:
        with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            archive.writestr(_NAME, content)
        return stream.getvalue()


def restore(database: Database, backup: IO[bytes]) -> Restored:
    """Nothing that is in the library is replaced. All of the backup is added, or none."""
    with (
        TemporaryDirectory() as folder,
        closing(_unpacked(backup, Path(folder) / _NAME)) as other,
        other.reading() as source,
        database.writing() as target,
    ):
        if _schema(source) != _schema(target):
            raise SuanshuError("papers.not_a_backup")
        return _merge(source, target)


def _unpacked(backup: IO[bytes], path: Path) -> Database:
    try:
        with ZipFile(backup) as archive:
            if archive.getinfo(_NAME).file_size > LARGEST_BACKUP:
                raise SuanshuError("papers.backup_too_large", limit=f"{LARGEST_BACKUP // MEGABYTE:,}")
            with archive.open(_NAME) as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(path)) as connection:
            checks = ("application_id", "quick_check")
            found = [connection.execute(f"PRAGMA {check}").fetchone()[0] for check in checks]
    except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, sqlite3.DatabaseError):
        found = []
    except OSError as error:
        raise SuanshuError("storage.cannot_write", path=path.parent, cause=error.strerror) from None
    if found != [APPLICATION_ID, "ok"]:
        raise SuanshuError("papers.not_a_backup")
    return Database(path)


def _schema(connection: sqlite3.Connection) -> set[tuple[str, ...]]:
    """Every table's columns. A view or a trigger has no place in a library."""
    query = "SELECT m.type, m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
    return {tuple(row) for row in connection.execute(query)}


def _merge(source: sqlite3.Connection, target: sqlite3.Connection) -> Restored:
    added, copies, present = [], [], 0
    here = {row["id"]: row for row in target.execute(_STATE)}
    for paper, deleted, draft, head, entries in source.execute(_STATE).fetchall():
        query = "SELECT 1 FROM revisions WHERE paper = ? AND head = ? AND entries = ?"
        has_key = head is None or target.execute(query, (paper, head, entries)).fetchone()
        is_known = paper in here and has_key and draft in (None, here[paper]["draft"])
        # The copy's id comes from its content, so restoring twice makes one.
        copy = hashlib.sha256(repr((paper, draft, head, entries)).encode()).hexdigest()[:12]
        name = paper if is_known or paper not in here else copy
        if deleted:
            continue
        if name not in here:
            copy_paper(source, target, paper, name)
            copies += [name] * (name != paper)
        elif here[name]["deleted"]:
            target.execute("UPDATE papers SET deleted = NULL WHERE id = ?", (name,))
        else:
            present += 1
            continue
        added.append(name)
    insert_rows(target, "store", source.execute("SELECT * FROM store WHERE paper = ''").fetchall())
    return Restored(added, copies, present)

"""The library's file: its schema, its permissions and its transactions."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solver.core.messages import SuanshuError

APPLICATION_ID = int.from_bytes(b"Suan")
_SECONDS_TO_WAIT = 30

# Each step takes the schema from one version to the next. A released step never changes.
_STEPS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE papers (
            id TEXT PRIMARY KEY, title TEXT NOT NULL DEFAULT '', created REAL NOT NULL, changed REAL NOT NULL,
            deleted REAL, came_from TEXT, stamp INTEGER NOT NULL DEFAULT 0, revision INTEGER,
            items INTEGER NOT NULL DEFAULT 0, to_check INTEGER NOT NULL DEFAULT 0,
            opening TEXT NOT NULL DEFAULT '', draft TEXT, words TEXT NOT NULL DEFAULT '')""",
        """CREATE TABLE revisions (
            paper TEXT NOT NULL REFERENCES papers ON DELETE CASCADE, number INTEGER NOT NULL,
            action TEXT NOT NULL, head TEXT NOT NULL, text TEXT NOT NULL, file_name TEXT, file TEXT,
            entries TEXT NOT NULL, PRIMARY KEY (paper, number))""",
        """CREATE TABLE parts (
            paper TEXT NOT NULL REFERENCES papers ON DELETE CASCADE, digest TEXT NOT NULL,
            content BLOB NOT NULL, PRIMARY KEY (paper, digest))""",
        """CREATE TABLE store (
            area TEXT NOT NULL, paper TEXT NOT NULL, name TEXT NOT NULL, changed REAL NOT NULL,
            content BLOB NOT NULL, PRIMARY KEY (area, paper, name))""",
    ),
)
VERSION = len(_STEPS)


class Database:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():  # Closing the file would drop the locks of this process on it.
                    path.touch(mode=0o600)  # SQLite gives its journal the same permissions.
            self._connection = sqlite3.connect(
                path or ":memory:", _SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
            )
            self.close = weakref.finalize(self, self._connection.close)
            self._connection.row_factory = sqlite3.Row
            for setting in ("foreign_keys = ON", "secure_delete = ON", "trusted_schema = OFF"):
                self._connection.execute(f"PRAGMA {setting}")
        self._upgrade()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("DEFERRED") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """When the block ends, all of it is on the disk. If it fails, none of it is."""
        with self._transaction("IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute(f"BEGIN {kind}")
            with self._connection:
                yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            raise SuanshuError("library.cannot_write", path=self.path, cause=error) from None
        except sqlite3.DatabaseError as error:
            raise SuanshuError("library.damaged", path=self.path, cause=error) from None

    def _upgrade(self) -> None:
        with self.reading() as connection:
            if _version(connection) == VERSION:
                return
        with self.writing() as connection:
            if (found := _version(connection)) > VERSION:
                raise SuanshuError("library.newer", found=found, known=VERSION)
            for step in _STEPS[found:]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {VERSION}")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])

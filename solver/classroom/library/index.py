"""The list of papers: finding, copying and deleting them, without opening any."""

import time
from sqlite3 import Connection, Row
from typing import NamedTuple

from solver.classroom.library.database import Database
from solver.classroom.library.papers import new_id
from solver.language.script import fold

DAYS_IN_THE_BIN = 30
_MOST_WORDS = 20
_COLUMNS = """id, title, coalesce(nullif(opening, ''), substr(draft, 1, 80), ''), changed, revision NOTNULL,
    items, to_check"""
_NOT_EMPTY = "(revision NOTNULL OR trim(draft) != '')"


class Listed(NamedTuple):
    id: str
    title: str
    opening: str
    """The first words of its items."""
    changed: float
    is_solved: bool
    items: int
    to_check: int


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database
        with database.reading() as connection:
            connection.create_function("fold", 1, fold)

    def search(self, words: str = "") -> list[Listed]:
        """Those that have all the words, in either script. The last changed comes first."""
        terms = fold(words).split()[:_MOST_WORDS]
        has_term = " AND instr(words || iif(draft ISNULL, '', fold(draft)), ?)"
        return self._list(f"deleted ISNULL{has_term * len(terms)}", *terms)

    def find(self, paper: str) -> Listed | None:
        return next(iter(self._list("deleted ISNULL AND id = ?", paper)), None)

    def deleted(self) -> list[Listed]:
        return self._list("deleted NOTNULL")

    def duplicate(self, paper: str) -> str:
        copy = new_id()
        with self._database.writing() as connection:
            copy_paper(connection, connection, paper, copy)
            connection.execute(
                "UPDATE papers SET created = :now, changed = :now, came_from = NULL WHERE id = :copy",
                {"now": time.time(), "copy": copy},
            )
        return copy

    def delete(self, paper: str) -> None:
        self._set_deleted(paper, time.time())

    def bring_back(self, paper: str) -> None:
        self._set_deleted(paper, None)

    def erase_deleted(self, days_ago: float = DAYS_IN_THE_BIN) -> None:
        query, before = "SELECT id FROM papers WHERE deleted <= ?", time.time() - days_ago * 24 * 3600
        with self._database.reading() as connection:
            papers = [tuple(row) for row in connection.execute(query, (before,))]
        if papers:
            with self._database.writing() as connection:
                connection.executemany("DELETE FROM store WHERE paper = ?", papers)
                connection.executemany("DELETE FROM papers WHERE id = ?", papers)

    def _set_deleted(self, paper: str, when: float | None) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE papers SET deleted = ? WHERE id = ?", (when, paper))

    def _list(self, condition: str, *values: str) -> list[Listed]:
        query = f"SELECT {_COLUMNS} FROM papers WHERE {_NOT_EMPTY} AND {condition} ORDER BY changed DESC"
        with self._database.reading() as connection:
            return [Listed(*row) for row in connection.execute(query, values)]


def copy_paper(source: Connection, target: Connection, paper: str, copy: str) -> None:
    """With its revisions, its file, and whatever other pages keep for it."""
    for table, column in (("papers", "id"), ("revisions", "paper"), ("parts", "paper"), ("store", "paper")):
        rows = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (paper,)).fetchall()
        insert_rows(target, table, rows, **{column: copy})


def insert_rows(connection: Connection, table: str, rows: list[Row], **changes: str) -> None:
    """A row that is there already stays as it is."""
    for fields in (dict(row) | changes for row in rows):
        marks = ", ".join("?" * len(fields))
        connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", tuple(fields.values()))

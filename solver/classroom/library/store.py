"""Named pieces of work that pages keep for themselves: ticks, tags, uploads, marks."""

import time
from collections.abc import Callable

from solver.classroom.library.database import Database


class Store:
    """`area` is the page's own name for a kind of work. What has a `paper` is copied and deleted with it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, area: str, name: str = "", *, paper: str = "") -> bytes | None:
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT content FROM store WHERE area = ? AND paper = ? AND name = ?", (area, paper, name)
            ).fetchone()
        return row and bytes(row["content"])

    def put(self, area: str, name: str, content: bytes, *, paper: str = "") -> None:
        with self._database.writing() as connection:
            connection.execute(
                "REPLACE INTO store VALUES (?, ?, ?, ?, ?)", (area, paper, name, time.time(), content)
            )

    def update(
        self, area: str, name: str, change: Callable[[bytes | None], bytes], *, paper: str = ""
    ) -> bytes:
        """Change the latest content, so that two tabs keep each other's work. Others wait meanwhile."""
        with self._database.writing():
            content = change(self.get(area, name, paper=paper))
            self.put(area, name, content, paper=paper)
        return content

    def delete(self, area: str, name: str = "", *, paper: str = "") -> None:
        with self._database.writing() as connection:
            connection.execute(
                "DELETE FROM store WHERE area = ? AND paper = ? AND name = ?", (area, paper, name)
            )

    def names(self, area: str, *, paper: str = "") -> list[str]:
        """The last changed comes first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT name FROM store WHERE area = ? AND paper = ? ORDER BY changed DESC", (area, paper)
            )
            return [row["name"] for row in rows]

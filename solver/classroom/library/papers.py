"""Papers and their revisions. Every change is made to the latest revision, whichever tab wrote that."""

import secrets
import time
from collections.abc import Callable
from sqlite3 import Connection, Row
from typing import NamedTuple

from solver.classroom.key import AnswerKey
from solver.classroom.library.database import Database
from solver.classroom.library.parts import KeyParts, drop_unused_parts, get_part, put_part
from solver.core.messages import Message, SuanshuError
from solver.language.script import fold

REVISIONS_KEPT = 200
_WRITES_BETWEEN_TIDYING = 50
_OPENING = 80


class File(NamedTuple):
    name: str
    content: bytes


class Source(NamedTuple):
    """What a key was solved from."""

    text: str = ""
    file: File | None = None


class SavedPaper(NamedTuple):
    id: str
    key: AnswerKey | None
    """None for text that was typed and never solved."""
    text: str
    draft: str | None
    """What was typed since `text` was solved."""
    file_name: str | None
    revision: int | None
    stamp: int
    """Grows with every write to the key."""
    undoes: Message | None
    redoes: Message | None
    came_from: str | None
    """The paper whose place on the page this one took."""


def new_id() -> str:
    return secrets.token_hex(6)


class Papers:
    def __init__(self, database: Database) -> None:
        self._database, self._parts = database, KeyParts()

    def start(self, draft: str | None = None, came_from: str | None = None) -> str:
        """A paper with no key yet. Returns its id."""
        paper, now = new_id(), time.time()
        with self._database.writing() as connection:
            connection.execute(
                "INSERT INTO papers (id, created, changed, came_from, draft) VALUES (?, ?, ?, ?, ?)",
                (paper, now, now, came_from, draft),
            )
        return paper

    def add(
        self, key: AnswerKey, action: Message, source: Source | None = None, came_from: str | None = None
    ) -> SavedPaper:
        with self._database.writing():
            return self.solve(self.start(came_from=came_from), action, lambda _: key, source or Source())

    def open(self, paper: str) -> SavedPaper:
        with self._database.reading() as connection:
            row = _paper_row(connection, paper)
            now, later = _revision(connection, row), _neighbour(connection, row, later=True)
            is_first = _neighbour(connection, row, later=False) is None
            return SavedPaper(
                id=paper,
                key=self._parts.read(connection, now) if now else None,
                text=get_part(connection, paper, now["text"]).decode() if now else "",
                draft=row["draft"],
                file_name=now["file_name"] if now else None,
                revision=row["revision"],
                stamp=row["stamp"],
                undoes=None if is_first or not now else Message.model_validate_json(now["action"]),
                redoes=Message.model_validate_json(later["action"]) if later else None,
                came_from=row["came_from"],
            )

    def original(self, paper: str) -> File | None:
        """The file that the teacher brought, byte for byte."""
        with self._database.reading() as connection:
            now = _revision(connection, _paper_row(connection, paper))
            if not (now and now["file"]):
                return None
            return File(now["file_name"], get_part(connection, paper, now["file"]))

    def change(
        self, paper: str, action: Message | None, change: Callable[[AnswerKey], AnswerKey]
    ) -> SavedPaper:
        """`action` is what Undo will say. With None the change isn't hers, and leaves nothing to undo.

        `change` runs again if another tab wrote meanwhile.
        """
        return self._write(paper, action, lambda key: key and change(key), None)

    def solve(
        self, paper: str, action: Message, solve: Callable[[AnswerKey | None], AnswerKey], source: Source
    ) -> SavedPaper:
        """A change that gives the paper a new source."""
        return self._write(paper, action, solve, source)

    def keep_draft(self, paper: str, draft: str | None, seen: str | None) -> None:
        """`seen` is the draft that this one was typed over. Any other becomes a paper of its own."""
        with self._database.writing() as connection:
            other = _paper_row(connection, paper)["draft"]
            if other and other not in (seen, draft):
                self.start(other)
            connection.execute(
                "UPDATE papers SET draft = ?, changed = ? WHERE id = ?", (draft, time.time(), paper)
            )

    def step(self, paper: str, seen: int | None, *, later: bool = False) -> SavedPaper:
        """Undo, or with `later` redo. `seen` is the revision on show, so that no unseen change is undone."""
        with self._database.writing() as connection:
            row = _paper_row(connection, paper)
            if row["revision"] != seen:
                raise SuanshuError("library.changed_elsewhere")
            if target := _neighbour(connection, row, later):
                _point_at(connection, paper, target["number"], self._parts.read(connection, target))
            return self.open(paper)

    def _write(
        self,
        paper: str,
        action: Message | None,
        change: Callable[[AnswerKey | None], AnswerKey | None],
        source: Source | None,
    ) -> SavedPaper:
        while True:
            # Solving may take long, so it happens outside the transaction.
            before = self.open(paper)
            key = change(before.key)
            if key is None or (source is None and key == before.key):
                return before
            with self._database.writing() as connection:
                row = _paper_row(connection, paper)
                if row["stamp"] == before.stamp:
                    self._add_revision(connection, row, action, key, source)
                    return self.open(paper)

    def _add_revision(
        self, connection: Connection, row: Row, action: Message | None, key: AnswerKey, source: Source | None
    ) -> None:
        paper, fields = row["id"], dict(_revision(connection, row) or {})
        fields["head"], fields["entries"] = self._parts.write(connection, paper, key)
        if source:
            fields["text"] = put_part(connection, paper, source.text.encode())
            fields["file_name"] = source.file and source.file.name
            fields["file"] = source.file and put_part(connection, paper, source.file.content)
            connection.execute(
                "UPDATE papers SET draft = NULL WHERE id = ? AND draft = ?", (paper, source.text)
            )
        if action:
            fields |= {"paper": paper, "number": row["stamp"] + 1, "action": action.model_dump_json()}
            connection.execute(
                "DELETE FROM revisions WHERE paper = :id AND number NOT IN (SELECT number FROM revisions"
                " WHERE paper = :id AND number <= :revision ORDER BY number DESC LIMIT :kept)",
                {"id": paper, "revision": row["revision"], "kept": REVISIONS_KEPT},
            )
        connection.execute(
            "REPLACE INTO revisions VALUES"
            " (:paper, :number, :action, :head, :text, :file_name, :file, :entries)",
            fields,
        )
        _point_at(connection, paper, fields["number"], key, None if action else row["changed"])
        if (row["stamp"] + 1) % _WRITES_BETWEEN_TIDYING == 0:
            drop_unused_parts(connection, paper)


def _paper_row(connection: Connection, paper: str) -> Row:
    query = "SELECT id, changed, came_from, stamp, revision, draft, deleted FROM papers WHERE id = ?"
    row: Row | None = connection.execute(query, (paper,)).fetchone()
    if row is None or row["deleted"]:
        raise SuanshuError("library.deleted" if row else "library.no_such_paper")
    return row


def _revision(connection: Connection, paper: Row) -> Row | None:
    query = "SELECT * FROM revisions WHERE paper = ? AND number = ?"
    row: Row | None = connection.execute(query, (paper["id"], paper["revision"])).fetchone()
    return row


def _neighbour(connection: Connection, paper: Row, later: bool) -> Row | None:
    side = "number > ? ORDER BY number" if later else "number < ? ORDER BY number DESC"
    query = f"SELECT * FROM revisions WHERE paper = ? AND {side} LIMIT 1"
    row: Row | None = connection.execute(query, (paper["id"], paper["revision"])).fetchone()
    return row


def _point_at(
    connection: Connection, paper: str, revision: int, key: AnswerKey, changed: float | None = None
) -> None:
    """The paper's row also holds what the list of papers shows and searches."""
    texts = [entry.computed.question.text for entry in key.entries]
    sections = dict.fromkeys(entry.computed.question.section or "" for entry in key.entries)
    connection.execute(
        "UPDATE papers SET stamp = stamp + 1, revision = ?, changed = ?, title = ?, items = ?, to_check = ?,"
        " opening = ?, words = ? WHERE id = ?",
        (
            revision,
            changed or time.time(),
            key.title,
            len(texts),
            sum(entry.needs_review for entry in key.entries),
            " ".join(texts[:_OPENING])[:_OPENING],
            fold("\n".join([key.title, *sections, *texts])),
            paper,
        ),
    )

"""A paper's revisions share their parts (entries, text, file), so a change stores only what it changed."""

import hashlib
import json
from sqlite3 import Connection, Row

from solver.classroom.key import FORMAT, VERSION, AnswerKey, Entry
from solver.classroom.migrations import MIGRATIONS
from solver.core.storage import damaged, read_versioned


def put_part(connection: Connection, paper: str, content: bytes) -> str:
    digest = hashlib.sha256(content).hexdigest()[:24]
    connection.execute("INSERT OR IGNORE INTO parts VALUES (?, ?, ?)", (paper, digest, content))
    return digest


def get_part(connection: Connection, paper: str, digest: str) -> bytes:
    query = "SELECT content FROM parts WHERE paper = ? AND digest = ?"
    if (row := connection.execute(query, (paper, digest)).fetchone()) is None:
        raise damaged(FORMAT, digest)
    return bytes(row["content"])


def drop_unused_parts(connection: Connection, paper: str) -> None:
    used: set[str] = set()
    for row in connection.execute("SELECT * FROM revisions WHERE paper = ?", (paper,)):
        used.update((row["head"], row["text"], row["file"], *row["entries"].split()))
    kept = connection.execute("SELECT digest FROM parts WHERE paper = ?", (paper,)).fetchall()
    unused = [(paper, digest) for (digest,) in kept if digest not in used]
    connection.executemany("DELETE FROM parts WHERE paper = ? AND digest = ?", unused)


class KeyParts:
    """Keys to and from parts. The last key's entries are held, so they keep their traces."""

    def __init__(self) -> None:
        self._held: dict[str, Entry] = {}

    def write(self, connection: Connection, paper: str, key: AnswerKey) -> tuple[str, str]:
        """The digests of the key without its entries, and of its entries."""
        stored = {row[0] for row in connection.execute("SELECT digest FROM parts WHERE paper = ?", (paper,))}
        known = {id(entry): digest for digest, entry in self._held.items() if digest in stored}
        digests = [
            known.get(id(entry)) or put_part(connection, paper, entry.model_dump_json().encode())
            for entry in key.entries
        ]
        self._held = dict(zip(digests, key.entries, strict=True))
        head = key.model_dump_json(exclude={"entries"}).encode()
        return put_part(connection, paper, head), " ".join(digests)

    def read(self, connection: Connection, revision: Row) -> AnswerKey:
        paper, digests = revision["paper"], revision["entries"].split()
        head = get_part(connection, paper, revision["head"])
        missing = [digest for digest in digests if digest not in self._held]
        listed = b",".join(get_part(connection, paper, digest) for digest in missing)
        key = read_versioned(
            AnswerKey, b'%s,"entries":[%s]}' % (head[:-1], listed), FORMAT, VERSION, MIGRATIONS
        )
        entries = self._held | dict(zip(missing, key.entries, strict=True))
        # A migrated entry is no longer what its digest stands for.
        is_current = json.loads(head)["version"] == VERSION
        self._held = {digest: entries[digest] for digest in digests if is_current}
        return key.model_copy(update={"entries": tuple(entries[digest] for digest in digests)})

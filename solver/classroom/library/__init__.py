"""One teacher's papers and other work, kept in an SQLite file of her own."""

import hashlib
from pathlib import Path

from solver.classroom.library.database import Database
from solver.classroom.library.index import Index
from solver.classroom.library.papers import Papers
from solver.classroom.library.store import Store
from solver.core.paths import data_folder


class Library:
    def __init__(self, path: Path | None) -> None:
        """Without a path it lives in memory, and goes with this object."""
        self.database = Database(path)
        self.papers = Papers(self.database)
        self.index = Index(self.database)
        self.store = Store(self.database)


def library_path(user: str | None = None) -> Path:
    """Of the computer's own account, or of a user whom a proxy has signed in."""
    name = "library" if user is None else f"user-{hashlib.sha256(user.encode()).hexdigest()[:32]}"
    return data_folder() / "library" / f"{name}.sqlite3"

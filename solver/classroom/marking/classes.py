"""What a class wrote and what the teacher has ruled, and their place in the library."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, Self
from uuid import uuid4

from pydantic import Field

from solver.classroom.library import Library
from solver.classroom.marking.columns import Column
from solver.core.messages import Message, SuanshuError
from solver.core.records import Many, Record
from solver.core.storage import read_versioned

FORMAT = "suanshu-class"
VERSION = 1
MAX_PUPILS = 1_000
_AREA, _DELETED = "class", "deleted class"


class Ruling(Record):
    mark: Literal["right", "wrong"]
    points: float | None = Field(default=None, ge=0)
    """Part marks, for a wrong answer."""


class Pupil(Record):
    id: str = Field(default_factory=lambda: uuid4().hex[:12])
    name: str = ""
    answers: dict[str, str] = {}
    rulings: dict[str, Ruling] = {}
    """Both by the item's uid."""


class ClassAnswers(Record):
    format: str = FORMAT
    version: int = VERSION
    name: str = ""
    items: dict[str, str] = {}
    """The items that are marked, by uid, with the names that their columns had."""
    pupils: Many[Pupil] = ()
    notices: Many[Message] = ()

    def following(self, columns: Sequence[Column]) -> Self:
        """An item that was reworded and solved again has a new uid, but its answers stay with its name."""
        uids = {column.uid for column in columns}
        new = {column.name: column.uid for column in columns if column.uid not in self.items}
        moved = {uid: new[name] for uid, name in self.items.items() if uid not in uids and name in new}
        items = {moved.get(uid, uid): name for uid, name in self.items.items()}
        items |= {column.uid: column.name for column in columns if column.uid in items}
        pupils = [
            pupil.model_copy(
                update={
                    field: {moved.get(uid, uid): each for uid, each in getattr(pupil, field).items()}
                    for field in ("answers", "rulings")
                }
            )
            for pupil in self.pupils
        ]
        return self.model_copy(update={"items": items, "pupils": tuple(pupils)})

    def typed(self, cells: Mapping[str, Mapping[str, str]], columns: Sequence[Column]) -> Self:
        """`cells` has texts by pupil's id and item's uid, where the uid "" is her name.

        A new id adds a pupil, and a row that is left empty goes. A changed answer loses its ruling.
        """
        names = {column.uid: column.name for column in columns}
        pupils, items = {pupil.id: pupil for pupil in self.pupils}, dict(self.items)
        for pupil_id, texts in cells.items():
            old = pupils.get(pupil_id) or Pupil(id=pupil_id)
            given = {uid: text.strip() for uid, text in texts.items() if uid in names}
            answers = {uid: text for uid, text in (old.answers | given).items() if text}
            rulings = {
                uid: each for uid, each in old.rulings.items() if answers.get(uid) == old.answers.get(uid)
            }
            pupils[pupil_id] = Pupil(
                id=pupil_id, name=texts.get("", old.name).strip(), answers=answers, rulings=rulings
            )
            items |= {uid: names[uid] for uid, text in given.items() if text}
        kept = tuple(pupil for pupil in pupils.values() if pupil.name or pupil.answers)
        check_size(len(kept))
        # A column that was typed in by mistake would otherwise count against everyone.
        emptied = {uid for texts in cells.values() for uid in texts} - {
            uid for each in kept for uid in (*each.answers, *each.rulings)
        }
        items = {uid: name for uid, name in items.items() if uid not in emptied}
        return self.model_copy(update={"pupils": kept, "items": items})

    def ruled(self, pupil_ids: Collection[str], uid: str, given: str, ruling: Ruling | None) -> Self:
        """On those of the pupils whose answer is still `given`. None goes back to Suanshu's mark."""

        def rule(pupil: Pupil) -> Pupil:
            if pupil.id not in pupil_ids or pupil.answers.get(uid, "") != given:
                return pupil
            rulings = {item: each for item, each in (pupil.rulings | {uid: ruling}).items() if each}
            return pupil.model_copy(update={"rulings": rulings})

        return self.model_copy(update={"pupils": tuple(map(rule, self.pupils))})

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        return read_versioned(cls, content, FORMAT, VERSION)


def check_size(pupils: int) -> None:
    if pupils > MAX_PUPILS:
        raise SuanshuError("marking.too_many_pupils", limit=f"{MAX_PUPILS:,}")


class Classes:
    """Those that sat one paper. They are copied and deleted with it."""

    def __init__(self, library: Library, paper: str) -> None:
        self._store, self._paper = library.store, paper

    def ids(self) -> list[str]:
        """The last changed comes first."""
        return self._store.names(_AREA, paper=self._paper)

    def open(self, class_id: str) -> ClassAnswers | None:
        content = self._store.get(_AREA, class_id, paper=self._paper)
        return ClassAnswers.from_json(content) if content else None

    def add(self, answers: ClassAnswers) -> str:
        class_id = uuid4().hex[:12]
        self._store.put(_AREA, class_id, answers.model_dump_json().encode(), paper=self._paper)
        return class_id

    def change(self, class_id: str, change: Callable[[ClassAnswers], ClassAnswers]) -> None:
        """Takes a function, so that two tabs keep each other's work."""

        def changed(content: bytes | None) -> bytes:
            if content is None:
                raise SuanshuError("marking.class_gone")
            return change(ClassAnswers.from_json(content)).model_dump_json().encode()

        self._store.update(_AREA, class_id, changed, paper=self._paper)

    def delete(self, class_id: str) -> None:
        """The last one deleted can be restored, until it is forgotten."""
        if content := self._store.get(_AREA, class_id, paper=self._paper):
            self._store.put(_DELETED, "", content, paper=self._paper)
        self._store.delete(_AREA, class_id, paper=self._paper)

    def last_deleted(self) -> ClassAnswers | None:
        content = self._store.get(_DELETED, paper=self._paper)
        return ClassAnswers.from_json(content) if content else None

    def restore(self) -> str | None:
        class_id = self.add(answers) if (answers := self.last_deleted()) else None
        self.forget()
        return class_id

    def forget(self) -> None:
        self._store.delete(_DELETED, paper=self._paper)

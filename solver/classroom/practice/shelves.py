"""The shelves of More questions, as the library keeps them."""

import hashlib
from collections.abc import Callable, Sequence
from uuid import uuid4

from solver.classroom.key import AnswerKey
from solver.classroom.library.store import Store
from solver.classroom.new_questions.records import NewQuestion
from solver.classroom.practice.following import note_of
from solver.classroom.practice.offers import Offer
from solver.classroom.practice.shelf import Offered, Shelf
from solver.core.messages import Message, SuanshuError

_SHELVES, _BEFORE, _DECODES = "more", "more_before", "more_decodes"
_DECODES_KEPT = 200


class Shelves:
    """Every change is made to the latest shelf, whichever tab wrote that."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, name: str | None) -> Shelf | None:
        content = self._store.get(_SHELVES, name) if name else None
        return Shelf.from_json(content) if content else None

    def latest(self, count: int) -> list[Shelf]:
        return [shelf for name in self._store.names(_SHELVES)[:count] if (shelf := self.find(name))]

    def start(self, draft: str) -> Shelf:
        """For text that is being typed on an empty page."""
        shelf = Shelf(id=uuid4().hex[:12], draft=draft)
        self._store.put(_SHELVES, shelf.id, shelf.model_dump_json().encode())
        return shelf

    def open(
        self, text: str, source: AnswerKey, came_from: str | None, notice: Message | None = None
    ) -> Shelf:
        """The same problem has the same shelf again, with all her work on it."""
        content = "".join(
            [text, source.layout, *(note_of(entry).model_dump_json() for entry in source.entries)]
        )
        name = hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]
        new = Shelf(id=name, text=text, source=source, notice=notice)

        def reopened(old: bytes | None) -> bytes:
            changes = {"came_from": came_from} if came_from != name else {}
            return (
                (Shelf.from_json(old) if old else new).model_copy(update=changes).model_dump_json().encode()
            )

        return Shelf.from_json(self._store.update(_SHELVES, name, reopened))

    def change(self, name: str, change: Callable[[Shelf], Shelf], action: Message | None = None) -> Shelf:
        """`action` is what Undo will say. Only the last one can be undone."""

        def changed(old: bytes | None) -> bytes:
            if old is None:
                raise SuanshuError("explaining.item_gone")
            shelf = change(Shelf.from_json(old))
            if action:
                self._store.put(_BEFORE, name, old)
            return shelf.model_copy(update={"undoes": action or shelf.undoes}).model_dump_json().encode()

        return Shelf.from_json(self._store.update(_SHELVES, name, changed))

    def undo(self, name: str) -> None:
        """What she has ticked and typed since stays."""

        def undone(now: Shelf) -> Shelf:
            content = self._store.get(_BEFORE, name)
            if not (content and now.undoes):
                return now
            before, names = Shelf.from_json(content), {each.name for each in now.offers}
            ticks = [each.name for each in now.offers if each.is_ticked]
            later = (
                each
                for each in now.offers
                if each.is_touched and all(each.name != b.name for b in before.offers)
            )
            changes = {"offers": (*before.offers, *later), "draft": now.draft, "undoes": None}
            return before.model_copy(update=changes).ticked(names, False).ticked(ticks, True)

        self.change(name, undone)

    def keep_decodes(self, shelf: Shelf, found: Sequence[Offer]) -> None:
        """Apart from the shelf, which they would make slow to save."""
        for offered, (_, written) in zip(shelf.of_kind("question"), found, strict=False):
            if written and written.trace and written.question == offered.question:
                self._store.put(_DECODES, offered.name, written.model_dump_json().encode())
        for name in self._store.names(_DECODES)[_DECODES_KEPT:]:
            self._store.delete(_DECODES, name)

    def decoded(self) -> set[str]:
        """The names of the offers whose decodes are kept."""
        return set(self._store.names(_DECODES))

    def decode_of(self, offered: Offered) -> NewQuestion | None:
        content = self._store.get(_DECODES, offered.name)
        return NewQuestion.model_validate_json(content) if content else None

"""A researcher's causes and notes for cases, and the file that keeps them."""

from collections.abc import Iterable, Sequence
from typing import Self

from solver.core.records import Many, Record
from solver.core.saved import read_saved
from solver.research.data.rows import Row

FORMAT = "suanshu-tags"
VERSION = 1
CAUSES = ("ambiguous_wording", "domain_knowledge", "misreading", "wrong_label")
"""The thesis's three (section 4.2), and one more. Any other cause is the researcher's own words."""


class Tag(Record):
    id: str
    text: str
    """Ids repeat from one data set to the next, so a tag belongs to the row with this id and this text."""
    causes: Many[str] = ()
    note: str = ""


class _TagsFile(Record):
    format: str = FORMAT
    version: int = VERSION
    tags: Many[Tag]


class Tags:
    def __init__(self, tags: Iterable[Tag] = ()) -> None:
        self._by_row = {(tag.id, tag.text): tag for tag in tags if tag.causes or tag.note}

    def __len__(self) -> int:
        return len(self._by_row)

    def of(self, row: Row) -> Tag:
        return self._by_row.get((row.id, row.text)) or Tag(id=row.id, text=row.text)

    def count_among(self, rows: Iterable[Row]) -> int:
        return len(self._by_row.keys() & {(row.id, row.text) for row in rows})

    def causes(self) -> list[str]:
        """The ready-made ones, then the researcher's own."""
        return list(dict.fromkeys([*CAUSES, *(c for tag in self._by_row.values() for c in tag.causes)]))

    def with_tag(self, row: Row, causes: Iterable[str], note: str) -> Self:
        cleaned = tuple(dict.fromkeys(filter(None, map(str.strip, causes))))
        tag = Tag(id=row.id, text=row.text, causes=cleaned, note=note.strip())
        return type(self)((self._by_row | {(row.id, row.text): tag}).values())

    def with_change(self, row: Row, seen: Tag, causes: Sequence[str], note: str) -> Self:
        """A change made where the tag read `seen`. Whatever another tab wrote since then stays."""
        now, note = self.of(row), note.strip()
        kept = [cause for cause in now.causes if cause in causes or cause not in seen.causes]
        if note == seen.note:
            note = now.note
        elif now.note != seen.note and now.note not in note:
            note = f"{now.note}\n{note}"
        return self.with_tag(row, [*kept, *(cause for cause in causes if cause not in seen.causes)], note)

    def merged(self, other: "Tags") -> Self:
        """Where both tag a row, it gets the causes and the notes of both."""
        merged = dict(self._by_row)
        for key, tag in other._by_row.items():
            own = merged.get(key, tag)
            note = own.note if tag.note in own.note else tag.note
            if own.note not in note:
                note = f"{own.note}\n{tag.note}"
            causes = tuple(dict.fromkeys(own.causes + tag.causes))
            merged[key] = tag.model_copy(update={"causes": causes, "note": note})
        return type(self)(merged.values())

    def to_json(self) -> str:
        return _TagsFile(tags=tuple(self._by_row.values())).model_dump_json(indent=2) + "\n"

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        return cls(read_saved(_TagsFile, content, FORMAT, VERSION).tags)

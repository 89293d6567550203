"""A worksheet as it was split."""

from pydantic import model_validator

from solver.core.limits import LONGEST_LINE, abridged, endless
from solver.core.messages import Message
from solver.core.records import Many, Record

PICTURE = "\ufffc"
"""Stands in the text where a file had a picture."""


class Option(Record):
    letter: str
    text: str

    @property
    def written(self) -> str:
        """`A. 39元`, `①3`"""
        return f"{self.letter}. {self.text}" if self.letter.isascii() else self.letter + self.text


class Item(Record):
    text: str
    """As written, with the stem that it shares, but without its label, marks, choices or answer."""
    body: str
    """What the solver reads: `text`, cleaned, with whatever it needs from a table or an instruction."""
    id: str | int | None = None
    label: str | None = None
    section: str | None = None
    choices: Many[Option] = ()
    included_answer: str | None = None
    """The final answer that the sheet itself gives, as written: `8个`, `B`, `6……2`."""
    fault: Message | None = None
    """Why this row of a file could not be read."""
    doubt: Message | None = None
    """Why the question may have been split wrongly."""

    @model_validator(mode="before")
    @classmethod
    def _without_endless_text(cls, fields: object) -> object:
        """Whichever reader it came from, no page or export should have to hold it."""
        if not isinstance(fields, dict):
            return fields
        texts = {name: text for name in ("text", "body") if isinstance(text := fields.get(name), str)}
        if (length := max(map(len, texts.values()), default=0)) <= LONGEST_LINE:
            return fields
        cut = {name: abridged(text) for name, text in texts.items()}
        return fields | cut | {"fault": fields.get("fault") or endless(length)}


class Paper(Record):
    title: str = ""
    questions: Many[Item] = ()
    set_aside: Many[str] = ()
    """The lines that are no part of a question, so that the teacher can see that nothing was lost."""
    notices: Many[Message] = ()

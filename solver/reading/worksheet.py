"""A worksheet as it was split."""

from solver.messages import Message
from solver.records import Record

PICTURE = "\ufffc"
"""Stands in the text where a file had a picture."""


class Choice(Record):
    letter: str
    text: str

    @property
    def written(self) -> str:
        """`A. 39元`, `①3`"""
        return f"{self.letter}. {self.text}" if self.letter.isascii() else self.letter + self.text


class Question(Record):
    text: str
    """As written, with the stem that it shares, but without its label, marks, choices or answer."""
    body: str
    """What the solver reads: `text`, cleaned, with whatever it needs from a table or an instruction."""
    id: str | int | None = None
    label: str | None = None
    section: str | None = None
    choices: tuple[Choice, ...] = ()
    included_answer: str | None = None
    """The final answer that the sheet itself gives, as written: `8个`, `B`, `6……2`."""
    fault: Message | None = None
    """Why this row of a file could not be read."""
    doubt: Message | None = None
    """Why the question may have been split wrongly."""


class Worksheet(Record):
    title: str = ""
    questions: tuple[Question, ...] = ()
    set_aside: tuple[str, ...] = ()
    """The lines that are no part of a question, so that the teacher can see that nothing was lost."""
    notices: tuple[Message, ...] = ()

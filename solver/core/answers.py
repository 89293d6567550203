"""One answer: what goes in one blank, or what one question asks for."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo

from solver.core.numbers import read_exact, write_exact
from solver.core.records import Record

AnswerKind = Literal["number", "truth", "sign", "time", "ratio", "expression", "text"]


def _read_value(value: object, info: ValidationInfo) -> Fraction | str:
    if info.data.get("kind") == "number":
        return read_exact(value)
    if not isinstance(value, str):
        raise ValueError("expected a string")
    return value


def _write_value(value: Fraction | str) -> str:
    return value if isinstance(value, str) else write_exact(value)


class Answer(Record):
    kind: AnswerKind = "number"
    value: Annotated[
        Fraction | str, PlainValidator(_read_value), PlainSerializer(_write_value, when_used="json")
    ]
    """A Fraction for a number. Otherwise a string: `true`, `>`, `16:15`, `4:3`, `m-8a`, `小红`."""
    unit: str = ""
    choice: int | None = Field(default=None, ge=1)
    """The option's position, in a multiple-choice item."""
    written: str = ""
    """The value as the key prints it, without its unit, where that isn't the plain way: `25%`, `√`, `够`."""

    @classmethod
    def truth(cls, is_true: bool, written: str = "") -> Self:
        return cls(kind="truth", value="true" if is_true else "false", written=written)

    @property
    def number(self) -> Fraction | None:
        return self.value if isinstance(self.value, Fraction) else None

    @property
    def plain(self) -> str:
        """The value as programs get it."""
        return _write_value(self.value)

    @property
    def printed(self) -> str:
        return (self.written or self.plain) + self.unit

"""What a generator is made of. Every checkpoint carries its own."""

from pydantic import ConfigDict, Field, field_validator

from solver.arithmetic.expression import Number
from solver.arithmetic.numbers import PI, read_exact
from solver.model.trace import MAX_OPERATIONS
from solver.reading.problem import QuantityKind
from solver.records import Record


class GeneratorConfig(Record):
    model_config = ConfigDict(extra="forbid")

    embedding_width: int = Field(default=128, ge=2, le=2048)
    width: int = Field(default=256, ge=2, le=2048, multiple_of=2)
    encoder_layers: int = Field(default=1, ge=1, le=8)
    dropout: float = Field(default=0.25, ge=0, lt=1)
    character_dropout: float = Field(default=0.0, ge=0, lt=1)
    number_traits: bool = False
    self_attention: bool = True
    equation_normalisation: bool = True
    constants: tuple[str, ...] = ("1", "π")
    quantity_kinds: tuple[QuantityKind, ...] = ("digits", "fraction", "percent")
    """The kinds that enter the pool. The model reads any other quantity as plain characters."""
    max_operations: int = Field(default=16, ge=1, le=MAX_OPERATIONS)

    @field_validator("constants")
    @classmethod
    def _one_divisor_is_always_there(cls, constants: tuple[str, ...]) -> tuple[str, ...]:
        if not any([_constant(written).value for written in constants]):  # noqa: C419 (reads each one)
            raise ValueError("needs at least one constant other than 0")
        return constants

    def constant_numbers(self) -> list[Number]:
        return [_constant(written) for written in self.constants]


def _constant(written: str) -> Number:
    return Number(PI if written == "π" else read_exact(written), written)

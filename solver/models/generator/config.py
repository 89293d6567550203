"""What a generator is made of. Every checkpoint carries its own."""

from functools import cache
from typing import Literal

from pydantic import ConfigDict, Field, field_validator

from solver.core.expression import FOUR_OPERATORS, Number, Operator
from solver.core.numbers import PI, read_exact
from solver.core.problem import QuantityKind
from solver.core.records import Record
from solver.models.formulation import LETTERS
from solver.models.trace import MAX_BEAM_WIDTH, MAX_OPERATIONS, STATEMENTS, StepOperator


class Pretrained(Record):
    """The first layers of an encoder: one that ships, one on the Hugging Face hub, or one in a folder."""

    model_config = ConfigDict(extra="forbid")

    model: str
    layers: int = Field(default=6, ge=1)
    frozen: bool = True


class GeneratorConfig(Record):
    """The defaults are the thesis's generator. docs/training.md says what each setting does."""

    model_config = ConfigDict(extra="forbid")

    tokens: Literal["characters", "words"] = "characters"
    pretrained: Pretrained | None = None
    embedding_width: int = Field(default=128, ge=2, le=2048)
    width: int = Field(default=256, ge=2, le=2048, multiple_of=2)
    encoder_layers: int = Field(default=1, ge=1, le=8)
    decoder_layers: int = Field(default=2, ge=1, le=4)
    dropout: float = Field(default=0.25, ge=0, lt=1)
    character_dropout: float = Field(default=0.0, ge=0, lt=1)
    number_traits: bool = False
    marks: bool = False
    self_attention: bool = True
    gated_self_attention: bool = False
    shared_layers: bool = False
    equation_normalisation: bool = True
    equivalent_orders: bool = False
    operators: tuple[Operator, ...] = Field(default=FOUR_OPERATORS, min_length=1)
    constants: tuple[str, ...] = ("1", "π")
    quantity_kinds: tuple[QuantityKind, ...] = ("digits", "fraction", "percent")
    """The kinds that enter the pool. The model reads any other quantity as plain characters."""
    max_operations: int = Field(default=16, ge=1, le=MAX_OPERATIONS)
    wide_language: bool = False
    """Unknowns and equations, several answers, comparisons, and "this can't be answered"."""

    @field_validator("constants")
    @classmethod
    def _one_divisor_is_always_there(cls, constants: tuple[str, ...]) -> tuple[str, ...]:
        if not any([_constant(written).value for written in constants]):  # noqa: C419 (reads each one)
            raise ValueError("needs at least one constant other than 0")
        return constants

    @property
    def step_operators(self) -> tuple[StepOperator, ...]:
        return (*self.operators, "=", *(STATEMENTS if self.wide_language else ()))

    @property
    def combined_operators(self) -> tuple[StepOperator, ...]:
        """Those that the combinators number. A wide language's come after `=`, which so has an idle place."""
        return self.step_operators if self.wide_language else self.operators

    @property
    def language(self) -> tuple[object, ...]:
        """What networks must share to decode as one."""
        reading = self.tokens, self.marks, self.self_attention, self.quantity_kinds
        return *reading, self.step_operators, self.constants, self.max_operations

    def for_decoding(self) -> "GeneratorConfig":
        """Without the settings that only training reads."""
        return self.model_copy(update={"dropout": 0.0, "character_dropout": 0.0})

    def constant_numbers(self) -> list[Number]:
        return [_constant(written) for written in self.constants]

    def fixed_entries(self) -> list[Number]:
        """What every pool holds after the text's numbers."""
        return [*self.constant_numbers(), *(LETTERS.values() if self.wide_language else ())]


@cache
def _constant(written: str) -> Number:
    return Number(PI if written == "π" else read_exact(written), written)


UNCALIBRATED_THRESHOLD = 0.95


class Judgement(Record):
    """How a model's beam becomes an answer and a status. The defaults suit a model that is not fitted."""

    beam_width: int = Field(default=5, ge=1, le=MAX_BEAM_WIDTH)
    least_share: float = Field(default=0.0, ge=0, le=1)
    """The search drops a hypothesis with less than this share of the best one's probability."""
    reranker: dict[str, float] = {}
    calibration: dict[str, float] = {}
    """Each feature's weight, by name. Without any, the confidence is the model's own probability."""
    confident_above: float = Field(default=UNCALIBRATED_THRESHOLD, ge=0, le=1)

    def without_reranking(self) -> "Judgement":
        """A calibration that was fitted to reranked answers says nothing of others, so it goes too."""
        return Judgement(beam_width=self.beam_width, least_share=self.least_share) if self.reranker else self

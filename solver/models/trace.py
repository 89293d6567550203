"""The record of one decode. Pages, exports and evaluation read this, and never the network."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal, Self, TypeGuard, get_args

from pydantic import Field, model_validator

from solver.core.expression import (
    APPLY,
    COMMUTATIVE,
    DIVISIONS,
    EXPONENTS,
    FOUR_OPERATORS,
    Expression,
    Number,
    Operation,
    Operator,
    size,
)
from solver.core.limits import LONGEST_PROBLEM
from solver.core.messages import SuanshuError
from solver.core.numbers import MAX_BITS, Exact, bits
from solver.core.parser import MAX_LENGTH
from solver.core.problem import Problem
from solver.core.program import Program
from solver.core.records import Many, Record
from solver.core.saved import read_saved
from solver.core.storage import damaged
from solver.language.reader import is_sound
from solver.language.tokens import Token
from solver.models.formulation import LETTERS, NO_ANSWER, Comparison, Formulation, Relation

FORMAT = "suanshu-trace"
VERSION = 2
MAX_BEAM_WIDTH = 32
MAX_OPERATIONS = 24
MAX_LEAVES = 40
"""Two results may not join into a larger tree. Joining a result to itself doubles it at every step."""
_MOST_IN_POOL = 200
_MOST_REASONS = 500

Statement = Literal["equals", "answer", Relation]
"""`equals` states an equation. `answer` gives its front, which is its back too, as `=` does, but goes on."""
STATEMENTS: tuple[Statement, ...] = get_args(Statement)
SYMMETRIC = (*COMMUTATIVE, "equals", "max", "min")
StepOperator = Operator | Literal["="] | Statement

Probability = Annotated[float, Field(ge=0, le=1)]
Distribution = Many[Probability]


class Choice(Record):
    """What to force at one step. The model chooses whatever is None."""

    operator: StepOperator
    front: int | None = Field(default=None, ge=0)
    back: int | None = Field(default=None, ge=0)


class PoolNumber(Record):
    value: Exact
    written: str
    quantity: int | None
    """Index into the problem's quantities; None for a constant or a letter."""

    @property
    def leaf(self) -> Number:
        letter = LETTERS.get(self.written) if self.quantity is None else None
        return letter or Number(self.value, self.written, self.quantity)


class TraceStep(Record):
    """Operands are pool positions: the trace's starting pool, then the result of each earlier step."""

    operator: StepOperator
    front: int
    back: int | None
    operator_probabilities: Distribution
    front_probabilities: Distribution
    back_probabilities: Distribution | None
    attention: Distribution

    @property
    def choice(self) -> Choice:
        return Choice(operator=self.operator, front=self.front, back=self.back)


class Candidate(Record):
    probability: Probability
    steps: Many[TraceStep] = Field(min_length=1, max_length=MAX_OPERATIONS + 1)
    member_probabilities: Many[Probability] = ()
    """What each member of an ensemble alone gives these steps."""


class Ranked(Record):
    """The candidates that reach one answer, as the reranker saw them."""

    candidates: Many[int] = Field(min_length=1)
    probability: Probability
    """The reranker's, among the answers that it weighed."""
    reasons: dict[str, float]
    """What each feature added to the answer's score."""


class Trace(Record):
    format: str = FORMAT
    version: int = VERSION
    model: str
    beam_width: int = Field(ge=1, le=MAX_BEAM_WIDTH)
    is_second_pass: bool = False
    """The model's quicker networks were not sure, so all of them decoded the problem again."""
    forced: Many[Choice] = ()
    operators: Many[StepOperator] = (*FOUR_OPERATORS, "=")
    """In the order of each step's `operator_probabilities`."""
    problem: Problem
    tokens: Many[Token] = Field(min_length=1)
    pool: Many[PoolNumber]
    unknown_attention: Distribution
    number_attention: Many[Distribution] | None
    """One for each pool entry from the text; None for a model without self-attention."""
    candidates: Many[Candidate] = Field(min_length=1, max_length=MAX_BEAM_WIDTH)
    """The beam, most probable first."""
    reranking: Many[Ranked] = ()
    """The beam's answers, the reranker's favourite first; empty without reranking."""

    @property
    def chosen(self) -> int:
        """The candidate that gives the answer."""
        return self.reranking[0].candidates[0] if self.reranking else 0

    def entries(self, candidate: int | None = None) -> list[Expression]:
        """The pool after a candidate's last step (by default the chosen one's), each entry as its tree.

        A statement makes no number, so its place repeats its front. Unknowns are not solved for.
        """
        entries: list[Expression] = [entry.leaf for entry in self.pool]
        for step in self._steps(candidate)[:-1]:
            front, back = entries[step.front], entries[step.back or 0]
            entries.append(Operation(step.operator, front, back) if _computes(step.operator) else front)
        return entries

    def formulation(self, candidate: int | None = None) -> Formulation:
        """With its unknowns not yet solved for."""
        steps = self._steps(candidate)

        def tree(position: int) -> Expression:
            if position < len(self.pool):
                return self.pool[position].leaf
            step = steps[position - len(self.pool)]
            front = tree(step.front)
            return (
                Operation(step.operator, front, tree(step.back or 0)) if _computes(step.operator) else front
            )

        def output(position: int) -> Expression | Comparison:
            step = steps[position - len(self.pool)] if position >= len(self.pool) else None
            if step is None or not _compares(step.operator):
                return tree(position)
            front = output(step.front)
            earlier = front.sides if isinstance(front, Comparison) else (front,)
            return Comparison(step.operator, (*earlier, tree(step.back or 0)))

        outputs = tuple(output(step.front) for step in steps if step.operator in ("answer", "="))
        if outputs[-1] is LETTERS[NO_ANSWER]:
            return Formulation(())
        equations = ((tree(s.front), tree(s.back or 0)) for s in steps if s.operator == "equals")
        return Formulation(outputs, tuple(equations))

    def expression(self, candidate: int | None = None) -> Expression:
        """The tree of the first number that a candidate answers with or compares; `?` if it has none."""
        return next(iter(self.program(candidate).outputs), LETTERS[NO_ANSWER])

    def program(self, candidate: int | None = None) -> Program:
        """Its unknowns keep their stand-in values where the equations can't be solved."""
        written = self.formulation(candidate)
        with suppress(SuanshuError):
            written = written.solved()
        return written.program

    def _steps(self, candidate: int | None) -> tuple[TraceStep, ...]:
        return self.candidates[self.chosen if candidate is None else candidate].steps

    def to_json(self) -> str:
        return json.dumps(self.model_dump(mode="json"), ensure_ascii=False)

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        trace = read_saved(cls, content, FORMAT, VERSION, [dict])  # Version 2 only added to the first.
        if not is_sound(trace.problem):
            raise damaged(FORMAT, "problem")
        if not trace._can_be_drawn():
            raise damaged(FORMAT, "size")
        return trace

    def _can_be_drawn(self) -> bool:
        """No decode gives more than this, so only a file is checked."""
        entries = (entry for index in range(len(self.candidates)) for entry in self.entries(index))
        return (
            len(self.pool) <= _MOST_IN_POOL
            and len(self.tokens) <= 2 * LONGEST_PROBLEM
            and len(self.operators) <= len(APPLY) + 1 + len(STATEMENTS)
            and len(self.reranking) <= len(self.candidates)
            and all(len(answer.reasons) <= _MOST_REASONS for answer in self.reranking)
            and all(len(entry.written) <= MAX_LENGTH for entry in self.pool)
            and all(bits(entry.value) <= MAX_BITS for entry in entries)
        )

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        """A trace may come from a file, and every view indexes into it freely."""
        from_text = [entry.quantity for entry in self.pool if entry.quantity is not None]
        _require(all(0 <= index < len(self.problem.quantities) for index in from_text), "pool")
        _require(
            all(0 <= token.start < token.end <= len(self.problem.text) for token in self.tokens), "tokens"
        )
        _require(self.number_attention is None or len(self.number_attention) == len(from_text), "attention")
        attentions = [self.unknown_attention, *(self.number_attention or ())]
        for index, candidate in enumerate(self.candidates):
            attentions += [step.attention for step in candidate.steps]
            _require(_steps_fit(candidate.steps, len(self.pool), self.operators), "steps")
            _require(all(map(_is_workable, self.entries(index))), "steps")
        ranked = [index for answer in self.reranking for index in answer.candidates]
        _require(all(index in range(len(self.candidates)) for index in ranked), "reranking")
        _require(all(len(attention) == len(self.tokens) for attention in attentions), "attention")
        return self


def _computes(operator: StepOperator) -> TypeGuard[Operator]:
    return operator in APPLY


def _compares(operator: StepOperator) -> TypeGuard[Relation]:
    return operator in get_args(Relation)


def _is_workable(entry: Expression) -> bool:
    """Given that its operands are."""
    if isinstance(entry, Number):
        return True
    if entry.operator == "^" and entry.back.value not in EXPONENTS:
        return False
    divides_by_zero = entry.operator in (*DIVISIONS, "lcm") and entry.back.value == 0
    return not divides_by_zero and size(entry) <= MAX_LEAVES + MAX_OPERATIONS


def _steps_fit(steps: Sequence[TraceStep], pool_size: int, operators: Sequence[StepOperator]) -> bool:
    for count, step in enumerate(steps, pool_size):
        is_last = step is steps[-1]
        sides = [(step.front, step.front_probabilities), (step.back, step.back_probabilities)]
        if (step.operator == "=") != is_last or len(step.operator_probabilities) != len(operators):
            return False
        if step.operator not in operators:
            return False
        if is_last and sides.pop() != (None, None):
            return False
        if not all(chosen in range(count) and len(odds or ()) == count for chosen, odds in sides):
            return False
    return True


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"its {part} and its other parts disagree")

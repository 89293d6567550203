"""A data set's row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self, get_args

from solver.core.answers import Answer
from solver.core.expression import Expression
from solver.core.messages import Message, SuanshuError
from solver.core.numbers import decimal_places, round_half_up
from solver.core.paper import Item
from solver.core.parser import MAX_LENGTH, parse
from solver.core.printer import write_plain
from solver.core.program import Program
from solver.language.answers import same_answer
from solver.language.script import fold
from solver.models.formulation import Formulation

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
TOLERANCE = Fraction(1, 10_000)
ASKS_TO_ROUND = re.compile("保留|精确到|四舍五入|概数")


@dataclass(frozen=True)
class Row:
    """It has no `answers`, or no `program`, where the set gives none or one that can't be read."""

    id: str
    text: str
    answers: tuple[Answer, ...] = ()
    program: Program | None = None
    grade: int | None = None
    fault: Message | None = None
    """Why this row of a user's file can't be read. It has no answer, so it counts as wrong."""
    is_ordered: bool = True
    """False where the set lists its answers in no particular order, as the values of x and y."""
    columns: tuple[tuple[str, str], ...] = ()
    """The other headings of a user's file, each with this row's cell."""
    formulation: Formulation | None = None
    """What a generator should write, where that is more than one expression, or no answer at all."""

    @classmethod
    def of(
        cls,
        id: str,
        text: str,
        answer: Fraction | None,
        equation: Expression | None = None,
        grade: int | None = None,
    ) -> Self:
        """A row that asks for one number."""
        answers = () if answer is None else (Answer(value=answer),)
        return cls(id, text, answers, None if equation is None else Program(outputs=(equation,)), grade)

    @property
    def answer(self) -> Fraction | None:
        """None unless the row asks for one number."""
        return self.answers[0].number if len(self.answers) == 1 else None

    @property
    def equation(self) -> Expression | None:
        """None unless the program is one tree, without unknowns."""
        is_one_tree = self.program and len(self.program.outputs) == 1 and not self.program.equations
        return self.program.outputs[0] if self.program and is_one_tree else None

    @property
    def written_answer(self) -> str:
        """As a cell that loads again: `14`, `6；2`, `16:15`."""
        return write_answers(self.answers)

    @property
    def written_program(self) -> str | None:
        return write_program(self.program) if self.program else None

    def has_answer(self, value: Fraction | None) -> bool:
        return value is not None and self.has_values([value])

    def has_values(self, values: Sequence[Fraction]) -> bool:
        """Value accuracy: each of the row's numbers is within the tolerance of one of these."""
        gold = [answer.number for answer in self.answers if answer.number is not None]
        if not gold or len(gold) < len(self.answers) or len(values) < len(gold):
            return False
        ours = values[: len(gold)]
        pairs = (
            zip(gold, ours, strict=True) if self.is_ordered else zip(sorted(gold), sorted(ours), strict=True)
        )
        return all(abs(wanted - value) < TOLERANCE for wanted, value in pairs)

    def is_answered_by(self, answers: Sequence[Answer]) -> bool:
        """Whether these begin with all of the row's: a set may give a quotient without its remainder."""
        left = list(answers[: len(self.answers)])
        for gold in self.answers:
            found = [each for each in left[: 1 if self.is_ordered else None] if self._accepts(gold, each)]
            if not found:
                return False
            left.remove(found[0])
        return bool(self.answers)

    def _accepts(self, gold: Answer, given: Answer) -> bool:
        if gold.choice and given.choice:
            return gold.choice == given.choice
        wanted, value = gold.number, given.number
        if wanted is not None and value is not None:
            if abs(wanted - value) < TOLERANCE or self.rounds(value, wanted):
                return True
            if not (gold.unit and given.unit):
                return False
        return same_answer(gold, given, Item(text=self.text, body=self.text)) is True

    def rounds(self, value: Fraction, gold: Fraction) -> bool:
        """Whether the set rounded an endless decimal to `gold`, as 3.33 for 10/3, although nobody asked."""
        places = decimal_places(gold)
        if not places or decimal_places(value) is not None or round_half_up(value, places) != gold:
            return False
        if ASKS_TO_ROUND.search(fold(self.text)):
            return False
        if self.program:
            return any(output.value == value for output in self.program.outputs)
        # With no equation to vouch for it, a short decimal could be near a wrong answer by chance.
        return places > 1 and (abs(gold) * 10**places >= 100 or value.denominator <= 12)


Splits = dict[Split, list[Row]]


def write_answers(answers: Sequence[Answer]) -> str:
    return "；".join(
        each.plain + each.unit if each.number is not None else each.written or each.plain + each.unit
        for each in answers
    )


def write_program(program: Program) -> str:
    """Any equations, then every output: `x+y=35;2*x+4*y=94;x;y`."""
    equations = [program.plain or ""] * bool(program.equations)
    return ";".join([*equations, *map(write_plain, program.outputs)])


def read_equation(written: str) -> Expression | None:
    # Math23K spells 1 2/3 as 1((2)/(3)), and Ape210K has ** and ratios.
    written = re.sub(r"\((\d+)\)", r"\1", written).replace("**", "^").replace(":", "/")
    try:
        expression = parse(written.removeprefix("+"))
        _ = expression.value
    except (SuanshuError, ZeroDivisionError):
        return None
    return expression


def read_answer(written: str) -> Fraction | None:
    if written.isascii() and written.isdigit() and len(written) < MAX_LENGTH:
        return Fraction(int(written))
    expression = read_equation(written)
    return None if expression is None else expression.value

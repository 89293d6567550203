"""A number's one colour and mark, wherever it appears."""

from typing import Literal, NamedTuple

from solver.core.expression import Expression, Number
from solver.core.numbers import write_decimal, write_exact
from solver.core.printer import spell
from solver.core.problem import Problem
from solver.language.reader import read_problem
from solver.models.formulation import LETTERS, NO_ANSWER
from solver.ui.markup import Html, tag

INK = "#1c2321"
# Light fills under dark ink read the same in both themes. None is the amber that shades attention.
_TEXT_FILLS = ("#9fd0ff", "#ffb3c1", "#a8e6a3", "#d7b8ff", "#8fe3dc", "#ffc4a3", "#c3cdf5", "#dbe88c")
_RESULT_FILLS = ("#fff2a8", "#d5f5ff", "#ffdcf5", "#dcf8d2", "#e9e1ff", "#ffe4d1")
_CONSTANT_FILL = "#d9dcdf"
_LETTER_FILL = "#ffffff"
_LONGEST_LABEL = 14

Role = Literal["text", "constant", "unknown", "refusal", "result"]


class Chip(NamedTuple):
    label: str
    mark: str
    """Tells equal numbers apart without colour: a, b, c in the text's order, and ①②③ for results."""
    fill: str
    role: Role

    def html(self, label: str | None = None) -> Html:
        mark = [tag("sub", self.mark)] if self.mark else []
        return tag(
            "span", label or self.label, mark, css=f"chip {self.role}", style=f"background:{self.fill}"
        )

    def __str__(self) -> str:
        return f"{self.label} {self.mark}".strip()


def number_chip(number: Number, problem: Problem | None) -> Chip:
    if number.is_unknown:
        return Chip(number.written, "", _LETTER_FILL, "unknown")
    if number is LETTERS[NO_ANSWER]:
        return Chip(NO_ANSWER, "", _LETTER_FILL, "refusal")
    if number.quantity is None or problem is None:
        return Chip(spell(number), "", _CONSTANT_FILL, "constant")
    rank = sum(quantity.kind != "incidental" for quantity in problem.quantities[: number.quantity])
    mark = chr(ord("a") + rank % 26) + "′" * (rank // 26)
    return Chip(spell(number), mark, _TEXT_FILLS[rank % len(_TEXT_FILLS)], "text")


def result_chip(result: Expression, step: int) -> Chip:
    """`step` counts from 0."""
    label = write_exact(result.value)
    if len(label) > _LONGEST_LABEL and result.value.denominator > 1:
        label = f"≈{write_decimal(result.value, 4)}"
    mark = chr(ord("①") + step) if step < 20 else f"({step + 1})"
    return Chip(label, mark, _RESULT_FILLS[step % len(_RESULT_FILLS)], "result")


def text_with_chips(problem: Problem, is_edited: bool) -> list[str]:
    """The problem's own characters, with a chip on each number that can be computed with."""
    as_read = read_problem(problem.text).quantities if is_edited else problem.quantities
    values_read = {quantity.start: quantity.value for quantity in as_read}
    parts: list[str] = []
    position = 0
    for number in problem.numbers():
        quantity = problem.quantities[number.quantity or 0]
        if quantity.kind != "incidental":
            written = problem.text[quantity.start : quantity.end]
            if values_read.get(quantity.start) != quantity.value:
                written += f"→{quantity.written or write_exact(quantity.value)}"
            parts += [problem.text[position : quantity.start], number_chip(number, problem).html(written)]
            position = quantity.end
    return [*parts, problem.text[position:]]

"""The working of a solution by equations: 解：设…, the equations, and their unknowns' values."""

import re
from collections.abc import Iterator
from fractions import Fraction

from solver.core.expression import Expression, Number, Operation, leaves, map_operands, operations
from solver.core.numbers import write_exact
from solver.core.printer import write_school
from solver.models.formulation import UNKNOWNS, has_unknown, linear_terms
from solver.solving.outcomes.worked import Worked
from solver.solving.working.constants import spell_in_working
from solver.solving.working.notation import ends_soon, write_fraction
from solver.solving.working.sentence import restate_questions

_NEEDLESS_TIMES = re.compile("(?<=[0-9%])×(?=[xy])")


def write_algebra(tree: Expression) -> str:
    """`2x－16`"""
    written = write_school(_coefficients_first(tree), spell_in_working)
    # 2/3x might be read as 2 over 3x.
    return re.sub(r"([0-9]+/[0-9]+)(?=[xy])", r"(\1)", _NEEDLESS_TIMES.sub("", written))


def write_equation(front: Expression, back: Expression) -> str:
    is_backwards = has_unknown(back) and not has_unknown(front)
    return "＝".join(map(write_algebra, (back, front) if is_backwards else (front, back)))


def _coefficients_first(tree: Expression) -> Expression:
    if isinstance(tree, Number):
        return tree
    step = map_operands(tree, _coefficients_first)
    is_letter = isinstance(step.front, Number) and step.front.is_unknown
    if step.operator == "*" and is_letter and not has_unknown(step.back):
        return Operation("*", step.back, step.front)
    return step


def equation_lines(worked: Worked) -> Iterator[str]:
    story, formulation = worked.story, worked.formulation
    values = {
        leaf.written: leaf.value for tree in formulation.trees() for leaf in leaves(tree) if leaf.is_unknown
    }
    yield story.say("explaining.let", unknowns=_what_is_unknown(worked, sorted(values)))
    written = [write_equation(*equation) for equation in formulation.equations]
    yield from written
    found = [f"{name}＝{_write(values[name])}" for name in sorted(values)]
    if len(written) > 1:
        yield story.say("explaining.which_gives", values="，".join(found))
        return
    [(name, value)] = values.items()
    factor = abs(linear_terms(*formulation.equations[0])[name])
    collected = write_equation(Operation("*", _leaf(factor), UNKNOWNS[name]), _leaf(factor * value))
    steps = [s for side in formulation.equations[0] for s in operations(side)]
    is_cleared = any(step.operator == "/" and has_unknown(step.back) for step in steps)
    if factor != 1 and collected != written[0] and not is_cleared:
        yield collected
    yield from found


def _what_is_unknown(worked: Worked, letters: list[str]) -> str:
    """The questions, with letters for their answers: 舞蹈队有x人."""
    trees = worked.formulation.amounts
    named = {tree.written for tree in trees if isinstance(tree, Number)}
    amounts = [
        (
            write_algebra(tree)
            if isinstance(tree, Number) or tree.operator == "*"
            else f"({write_algebra(tree)})"
        )
        + ("倍" if outcome.ask.form == "times" else outcome.answers[0].unit)
        for tree, outcome in zip(trees, worked.outcomes, strict=True)
    ]
    words = restate_questions(worked.outcomes, amounts) if named >= set(letters) else None
    return words or worked.story.say("explaining.the_unknowns", letters="、".join(letters))


def _write(value: Fraction) -> str:
    return write_exact(value) if ends_soon(value) else write_fraction(value)


def _leaf(value: Fraction) -> Number:
    return Number(value, _write(value))

"""The working of a solution by equations: 解：设…, the equations, and their unknowns' values."""

from collections.abc import Iterator

from solver.core.expression import Expression, Number, leaves
from solver.core.numbers import write_exact
from solver.language.terms import without_times, write_term
from solver.models.formulation import has_unknown
from solver.solving.methods import balancing
from solver.solving.outcomes.worked import Worked
from solver.solving.working.sentence import restate_questions


def write_algebra(tree: Expression) -> str:
    """`2x－16`"""
    return write_term(without_times(tree))


def write_equation(front: Expression, back: Expression) -> str:
    return "＝".join(map(write_algebra, _unknown_first(front, back)))


def _unknown_first(front: Expression, back: Expression) -> tuple[Expression, Expression]:
    return (back, front) if has_unknown(back) and not has_unknown(front) else (front, back)


def equation_lines(worked: Worked) -> Iterator[str]:
    story, equations = worked.story, worked.formulation.equations
    unknowns = (leaf for tree in worked.formulation.trees() for leaf in leaves(tree) if leaf.is_unknown)
    values = dict(sorted({leaf.written: leaf.value for leaf in unknowns}.items()))
    yield story.say("explaining.let", unknowns=_what_is_unknown(worked, list(values)))
    yield from (write_equation(*equation) for equation in equations)
    moves = None if equations[1:] else balancing.equation_lines(*_unknown_first(*equations[0]))
    found = "，".join(f"{name}＝{write_exact(value)}" for name, value in values.items())
    yield from moves or [story.say("explaining.which_gives", values=found)]


def _what_is_unknown(worked: Worked, letters: list[str]) -> str:
    """The questions, with letters for their answers: 舞蹈队有x人."""
    trees = worked.formulation.amounts
    amounts = []
    for tree, outcome in zip(trees, worked.outcomes, strict=True):
        is_one_term = isinstance(tree, Number) or tree.operator == "*"
        written = write_algebra(tree) if is_one_term else f"({write_algebra(tree)})"
        amounts.append(written + ("倍" if outcome.ask.form == "times" else outcome.answers[0].unit))
    are_named = {tree.written for tree in trees if isinstance(tree, Number)} >= set(letters)
    words = restate_questions(worked.outcomes, amounts) if are_named else None
    return words or worked.story.say("explaining.the_unknowns", letters="、".join(letters))

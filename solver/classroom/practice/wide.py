"""A story that is solved by equations, a comparison or several outputs, as the pattern for its variants."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from solver.core.expression import Expression, Number, leaves, post_order
from solver.core.messages import SuanshuError
from solver.core.solution import Solution
from solver.models.formulation import UNKNOWNS, Comparison, Formulation, Relation, has_unknown, map_leaves
from solver.solving.outcomes.worked import Worked, work_out
from solver.solving.story.text import Story
from solver.solving.wide_assembly import assemble_worked

_RELATIONS: tuple[Relation, ...] = ("<=", "<", "max", "min")
_SPREAD = 3


def find_worked(solution: Solution, story: Story) -> Worked | None:
    """A program keeps a comparison's sides but not its relation, so each is tried."""
    program = solution.program
    if program is None or story.problem != solution.problem:
        return None
    equations = tuple((each.front, each.back) for each in program.equations)
    tries = [Formulation(program.outputs, equations)]
    if len(program.outputs) > 1:
        tries += [Formulation((Comparison(each, program.outputs),), equations) for each in _RELATIONS]
    for formulation in tries:
        with suppress(SuanshuError):
            worked = work_out(story, formulation)
            if assemble_worked(solution.question, worked, 1, ()).answers == solution.answers:
                return worked
    return None


def known_parts(tree: Expression) -> Iterator[Expression]:
    """The largest parts of a tree that have no unknown."""
    if not has_unknown(tree):
        yield tree
    elif not isinstance(tree, Number):
        yield from known_parts(tree.front)
        yield from known_parts(tree.back)


@dataclass(frozen=True)
class System:
    """A solved formulation, to be solved again with other values for its stated numbers."""

    old: Formulation

    @property
    def stated(self) -> list[Number]:
        return [leaf for tree in self.old.trees() for leaf in leaves(tree) if leaf.quantity is not None]

    def solved_with(self, new: list[Number]) -> Formulation:
        """`new` has a number for each of `stated`. Raises SuanshuError where they leave it unsolvable."""
        trees, places = list(self.old.trees()), count()

        def renewed(leaf: Number) -> Number:
            return (
                UNKNOWNS[leaf.written]
                if leaf.is_unknown
                else leaf
                if leaf.quantity is None
                else new[next(places)]
            )

        mapped = {id(tree): map_leaves(tree, renewed) for tree in trees}
        try:
            return self.old.map(lambda tree: mapped[id(tree)]).solved()
        except ZeroDivisionError:
            raise SuanshuError("judging.unsolvable") from None

    def comes_out_alike(self, *values: Fraction) -> bool:
        """Every unknown and step is as whole, as positive and about as large as it was, and nothing ties."""
        try:
            new = self.solved_with([Number(value) for value in values])
        except SuanshuError:
            return False
        before, after = (
            [node.value for tree in each.trees() for node in post_order(tree)] for each in (self.old, new)
        )
        margins = (
            [each.sides[0].value - side.value for each in formulation.comparisons for side in each.sides[1:]]
            for formulation in (self.old, new)
        )
        return all(map(_is_alike, before, after)) and all(
            bool(a) == bool(b) for a, b in zip(*margins, strict=True)
        )


def _is_alike(old: Fraction, new: Fraction) -> bool:
    if old <= 0:
        return (new < 0) if old else not new
    is_as_tidy = new.denominator == 1 if old.denominator == 1 else 1 < new.denominator <= 4 * old.denominator
    return is_as_tidy and old / _SPREAD <= new <= old * _SPREAD

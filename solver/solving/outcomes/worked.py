"""All that a formulation answers: each output tied to its question, and finished."""

from dataclasses import dataclass
from functools import cached_property

from solver.core.expression import Expression, Number, Operation
from solver.models.formulation import Comparison, Formulation, map_leaves
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.verdicts import Verdict, decide
from solver.solving.story.text import Story
from solver.solving.story.wanted import NO_ASK, asks_in_two_units, asks_quotient_and_remainder, find_asks


@dataclass(frozen=True)
class Worked:
    story: Story
    formulation: Formulation
    """Solved."""
    parts: tuple[Outcome | Verdict, ...]
    """One for each output, and so none where the problem can't be answered."""

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The parts that are amounts."""
        return [part for part in self.parts if isinstance(part, Outcome)]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [part for part in self.parts if isinstance(part, Verdict)]

    @property
    def calculations(self) -> list[Outcome]:
        """Each amount, and each side of a comparison, in order."""
        return [
            each for part in self.parts for each in (part.sides if isinstance(part, Verdict) else (part,))
        ]

    @cached_property
    def is_plain(self) -> bool:
        return self.formulation.plain is not None

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for those that give the same answers. A verdict by other sides is another answer."""
        return tuple(
            (part.answer.value, *sorted(side.value for side in part.sides))
            if isinstance(part, Verdict)
            else part.value
            for part in self.parts
        )


def work_out(story: Story, solved: Formulation) -> Worked:
    if _is_one_division(story, solved):
        solved = Formulation(solved.outputs[:1])
    if solved.plain is not None:
        return Worked(story, solved, (finish_problem(story, solved.plain),))
    asks, count = find_asks(story) or [NO_ASK], len(solved.amounts)
    # One question may want several amounts (各是多少). With more questions than amounts, the last are meant.
    own = iter([asks[max(0, len(asks) - count + place)] for place in range(count)])
    parts = (
        decide(story, output)
        if isinstance(output, Comparison)
        else finish_problem(story, _known(output), ask=next(own))
        for output in solved.outputs
    )
    return Worked(story, solved, tuple(parts))


def _known(tree: Expression) -> Expression:
    return map_leaves(tree, lambda leaf: Number(leaf.value) if leaf.is_unknown else leaf)


def _is_one_division(story: Story, solved: Formulation) -> bool:
    """A quotient and then its remainder, which a pupil finds in one step."""
    if len(solved.outputs) != 2 or solved.equations:
        return False
    (quotient, remainder), asks = solved.outputs, find_asks(story)
    if not isinstance(quotient, Operation) or quotient.operator != "floor":
        return False
    is_asked = asks_quotient_and_remainder(asks) or asks_in_two_units(asks)
    return is_asked and remainder == Operation("mod", quotient.front, quotient.back)

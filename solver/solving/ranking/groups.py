"""A beam's candidates, gathered by the answer that they reach."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.core.expression import Expression
from solver.core.messages import Message, SuanshuError
from solver.language.constants import demands_equation
from solver.models.formulation import Comparison, Formulation
from solver.models.trace import Trace
from solver.solving.doubts import find_all_doubts
from solver.solving.outcomes.binding import require_workable
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.worked import Worked, work_out
from solver.solving.story.text import Story

_MOST_OPTIONS = 4
# No fitted feature makes up for a larger lead, and working out an answer takes time.
_LEAST_SHARE = 0.004


class Proposal(NamedTuple):
    """One way to solve a problem, and the probability that the model gave it."""

    written: Expression | Formulation
    probability: float
    member_probabilities: tuple[float, ...] = ()


@dataclass
class AnswerGroup:
    worked: Worked
    """Of the first proposal."""
    proposals: dict[int, Proposal]
    """By their place in the beam, the likeliest first unless another has the better method."""

    @property
    def outcome(self) -> Outcome:
        """Its first calculation."""
        return self.worked.calculations[0]

    @property
    def probability(self) -> float:
        return min(1.0, sum(proposal.probability for proposal in self.proposals.values()))

    @property
    def member_probabilities(self) -> list[float]:
        each = (proposal.member_probabilities for proposal in self.proposals.values())
        return [min(1.0, sum(column)) for column in zip(*each, strict=True)] or [self.probability]

    @cached_property
    def doubts(self) -> list[Message]:
        return find_all_doubts(self.worked)


def proposals_in(trace: Trace) -> list[Proposal]:
    return [
        Proposal(trace.formulation(index), candidate.probability, candidate.member_probabilities)
        for index, candidate in enumerate(trace.candidates)
    ]


def group_by_answer(
    story: Story, proposals: Sequence[Proposal], *, by_method: bool = False
) -> list[AnswerGroup]:
    """The likeliest answers, in the beam's order. Raises SuanshuError if no proposal can be worked out.

    With `by_method`, an answer is worked by an equation if the problem demands one, and else by arithmetic,
    wherever the beam has both.
    """
    by_values: dict[object, dict[int, Formulation]] = {}
    faults = []
    for index, proposal in enumerate(proposals):
        try:
            solved = Formulation.of(proposal.written).solved()
            for tree in solved.trees():
                require_workable(tree)
        except SuanshuError as fault:
            faults.append(fault)
        else:
            by_values.setdefault(tuple(map(_values, solved.outputs)), {})[index] = solved
    if not by_values:
        raise faults[0] if faults else SuanshuError("explaining.no_expression")

    # 26÷4 and its ceiling are one answer where the wording rounds up.
    options: dict[object, AnswerGroup] = {}
    for group in by_values.values():
        is_hopeless = options and proposals[min(group)].probability < _LEAST_SHARE * proposals[0].probability
        if is_hopeless or len(options) == _MOST_OPTIONS:
            break
        order = list(group)
        if by_method and any(each.equations for each in group.values()):
            order.sort(key=lambda index: bool(group[index].equations) != demands_equation(story.plain))
        worked = work_out(story, group[order[0]])
        options.setdefault(worked.key, AnswerGroup(worked, {})).proposals |= {i: proposals[i] for i in order}
    return list(options.values())


def _values(output: Expression | Comparison) -> object:
    return (
        (output.relation, *(side.value for side in output.sides))
        if isinstance(output, Comparison)
        else output.value
    )

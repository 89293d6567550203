"""A beam's candidates, gathered by the answer that they reach."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from solver.core.expression import Expression
from solver.core.messages import Message, SuanshuError
from solver.models.trace import Trace
from solver.solving.doubts import find_doubts
from solver.solving.outcomes.binding import require_workable
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story

_MOST_OPTIONS = 4
# No fitted feature makes up for a larger lead, and working out an answer takes time.
_LEAST_SHARE = 0.004


class Proposal(NamedTuple):
    """One way to solve a problem, and the probability that the model gave it."""

    expression: Expression
    probability: float
    member_probabilities: tuple[float, ...] = ()


@dataclass
class AnswerGroup:
    outcome: Outcome
    """Of the likeliest candidate."""
    proposals: dict[int, Proposal]
    """By their place in the beam, the likeliest first."""

    @property
    def probability(self) -> float:
        return min(1.0, sum(proposal.probability for proposal in self.proposals.values()))

    @property
    def member_probabilities(self) -> list[float]:
        each = (proposal.member_probabilities for proposal in self.proposals.values())
        return [min(1.0, sum(column)) for column in zip(*each, strict=True)] or [self.probability]

    @cached_property
    def doubts(self) -> list[Message]:
        return find_doubts(self.outcome)


def proposals_in(trace: Trace) -> list[Proposal]:
    return [
        Proposal(trace.expression(index), candidate.probability, candidate.member_probabilities)
        for index, candidate in enumerate(trace.candidates)
    ]


def group_by_answer(story: Story, proposals: Sequence[Proposal]) -> list[AnswerGroup]:
    """The likeliest answers, in the beam's order. Raises SuanshuError if no proposal can be worked out."""
    by_value: dict[Fraction, dict[int, Proposal]] = {}
    faults = []
    for index, proposal in enumerate(proposals):
        try:
            require_workable(proposal.expression)
        except SuanshuError as fault:
            faults.append(fault)
        else:
            by_value.setdefault(proposal.expression.value, {})[index] = proposal
    if not by_value:
        raise faults[0] if faults else SuanshuError("explaining.no_expression")

    # 26÷4 and its ceiling are one answer where the wording rounds up.
    options: dict[Fraction, AnswerGroup] = {}
    for group in by_value.values():
        likeliest = next(iter(group.values()))
        is_hopeless = options and likeliest.probability < _LEAST_SHARE * proposals[0].probability
        if is_hopeless or len(options) == _MOST_OPTIONS:
            break
        outcome = finish_problem(story, likeliest.expression)
        options.setdefault(outcome.value, AnswerGroup(outcome, {})).proposals |= group
    return list(options.values())

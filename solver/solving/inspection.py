"""A closer look at how one item was solved: every decode on the way, other candidates, and words' effects."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.core.messages import Script, SuanshuError
from solver.core.paper import Item
from solver.core.problem import Quantity
from solver.core.solution import Solution
from solver.models.attribution import Attribution
from solver.models.trace import Trace
from solver.solving.assembly import Solved
from solver.solving.pipeline import Pipeline
from solver.solving.ranking.groups import Proposal, group_by_answer
from solver.solving.story.text import Story
from solver.solving.wide_assembly import write_answers


class Inspected(NamedTuple):
    solution: Solution
    trace: Trace | None = None
    readings: tuple[Solved, ...] = ()
    """Where no one decode gave the answer: the parts of the item that the model read for the rules."""


def inspect(pipeline: Pipeline, item: Item, quantities: Sequence[Quantity] | None = None) -> Inspected:
    """As the pipeline solves it."""
    heard: list[Solved] = []
    solved = pipeline.solve_with(item, quantities or None, heard.append)
    readings = {each.solution.question.body: each for each in heard if each.trace}
    return Inspected(solved.solution, solved.trace, () if solved.trace else tuple(readings.values()))


def attribute(pipeline: Pipeline, trace: Trace, candidate: int | None = None) -> Attribution:
    """By the networks of the pass that decoded it. Raises SuanshuError for another model's trace."""
    from solver.models.generator import occlusion  # brings torch

    generators = pipeline.passes[-1 if trace.is_second_pass else 0].generators
    return occlusion.attribute(generators, trace, trace.chosen if candidate is None else candidate)


def finished_answer(trace: Trace, candidate: int, script: Script | None = None) -> str:
    """A candidate's answer in the question's form; empty if it has none. This needs no model."""
    proposal = Proposal(trace.formulation(candidate), trace.candidates[candidate].probability)
    try:
        return write_answers(group_by_answer(Story(trace.problem, script), [proposal])[0].worked)
    except SuanshuError:
        return ""

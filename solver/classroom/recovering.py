"""The outcomes behind an entry of a key, which stores its expression only as text."""

from contextlib import suppress
from typing import get_args

from solver.classroom.key import Entry
from solver.core.expression import Expression, Number, map_operands
from solver.core.messages import SuanshuError
from solver.core.numbers import PI
from solver.solving.outcomes.finishing import Finish, finish_problem
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story
from solver.solving.story.wanted import count_values_wanted
from solver.solving.typed import read_typed


def recover_outcomes(entry: Entry, story: Story) -> tuple[list[Outcome], Finish] | None:
    """With the finish that gave them. None where nothing worked on `story` comes to the entry's answer."""
    solution = entry.solution
    wanted = [answer.value for answer in solution.answers]
    for finish in dict.fromkeys((entry.finish, *get_args(Finish))):
        with suppress(SuanshuError):
            equations = read_typed(story, entry.typed or solution.expression or "")
            outcomes = [
                finish_problem(story, _with_pi(expression), finish, by_teacher=solution.source == "teacher")
                for expression, _ in equations[-count_values_wanted(story) :]
            ]
            if [answer.value for outcome in outcomes for answer in outcome.answers] == wanted:
                return outcomes, finish
    return None


def _with_pi(node: Expression) -> Expression:
    if isinstance(node, Number):
        return Number(PI, "π") if node.value == PI and node.quantity is None else node
    return map_operands(node, _with_pi)

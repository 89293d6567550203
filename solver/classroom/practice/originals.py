"""A solved question as the pattern for its variants."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from solver.classroom.key import Entry
from solver.classroom.practice.redrawing import RULES
from solver.classroom.practice.wide import System, find_worked, known_parts
from solver.core.expression import Expression, Number, amounts
from solver.core.messages import Message, SuanshuError
from solver.core.paper import Item
from solver.core.solution import Solution
from solver.language.constants import grounded_constants
from solver.language.lexicon import HOW_MANY
from solver.language.reader import read_problem
from solver.language.script import fold, script_for
from solver.models.formulation import map_leaves
from solver.solving.assembly import assemble, outcomes_of
from solver.solving.doubts import find_all_doubts, find_doubts
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.worked import Worked, work_out
from solver.solving.story.text import Story
from solver.solving.wide_assembly import assemble_worked

# The answer hangs on the very digits, or on reasoning that the expression doesn't show.
_PUZZLE = (
    "[个十百千]位(?!同学|老师)|数位|位数|[质合奇偶]数|规律|闰年|保证|最大[能可]以?填|[看写抄错当][成作]了?[0-9]|每满|满[0-9]+元?[就可立]?[减送返]"
    "|[如下右左上]图|图中|正反|简便|简算|巧算|连续[^,。]{0,6}数|(?<![公个])(?:因|约)数是"
    f"|商[是为][0-9].*余数[应是为]*(?:{HOW_MANY}|=[^0-9]*$)"
)
_FORMULA_CONSTANTS = (1, 2, 3, 4, 6, 7, 10, 12, 24, 60, 100, 1000, 10_000, 100_000)


@dataclass(frozen=True)
class Original:
    entry: Entry
    story: Story
    expressions: list[Expression]
    outcomes: list[Outcome]
    """Empty for equations."""
    worked: Worked | None = None
    """Where there is more to it than an expression for one question."""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """Raises SuanshuError, with the reason, for a question that can't be varied."""
        solution, question = entry.solution, entry.solution.question
        story = Story(read_problem(question.body), script_for(question))
        if story.has(_PUZZLE) or re.search(_PUZZLE, fold(f"{question.section or ''}。{question.text}")):
            raise SuanshuError("practice.puzzle")
        program = solution.program
        is_wide = program and (program.equations or (len(program.outputs) > 1 and solution.source == "model"))
        if is_wide and (worked := find_worked(solution, story)):
            parts = [part for tree in worked.formulation.trees() for part in known_parts(tree)]
            return cls(
                entry, story, parts, [] if worked.formulation.equations else worked.calculations, worked
            )
        outcomes = outcomes_of(solution, story)
        if not outcomes or not all(map(_is_worked_from_the_text, outcomes)):
            raise SuanshuError("practice.not_from_the_text")
        return cls(entry, story, [outcome.stated_expression for outcome in outcomes], outcomes)

    def ambiguous_values(self) -> set[Fraction]:
        """Stated numbers that may also be constants here: the 2 of (5＋2)×2, in 长5米，宽2米."""
        stated = Counter(number.value for number in self.story.problem.numbers())
        used = [leaf for expression in self.expressions for leaf in amounts(expression)]
        spare = Counter(leaf.value for leaf in used) - stated
        constants = {leaf.value for leaf in used if leaf.quantity is None}
        return (
            grounded_constants(self.story.problem) | constants | {v for v in spare if v in _FORMULA_CONSTANTS}
        )

    def solve(self, item: Item, story: Story, factors: dict[int, Fraction]) -> Solution | None:
        """The same working over `story`, whose quantities are this one's times `factors`.

        None if it ends differently, or gives a new reason for doubt.
        """
        numbers, old, finish = story.problem.numbers(), self.entry.solution, self.entry.finish

        def renewed(leaf: Number) -> Number:
            if leaf.quantity is None:
                return leaf
            value, number = leaf.value * factors.get(leaf.quantity, 1), numbers[leaf.quantity]
            return number if number.value == value else Number(value, quantity=leaf.quantity)

        if self.worked:
            system = System(self.worked.formulation)
            worked = work_out(story, system.solved_with(list(map(renewed, system.stated))))
            new = assemble_worked(item, worked, old.confidence, ())
            doubts = find_all_doubts(worked), find_all_doubts(self.worked)
        else:
            trees = (map_leaves(outcome.stated_expression, renewed) for outcome in self.outcomes)
            outcomes = [
                finish_problem(story, tree, finish, by_teacher=old.source == "teacher") for tree in trees
            ]
            new = assemble(
                item, story.problem, outcomes, old.source, finish=finish, confidence=old.confidence
            )
            doubts = _doubts(outcomes), self._own_doubts
        is_no_worse = {each.key for each in doubts[0]} <= {each.key for each in doubts[1]}
        if not is_no_worse or _finishing(new) != _finishing(old):
            return None
        return new if old.source == "teacher" else RULES.as_asked(new)

    @cached_property
    def _own_doubts(self) -> list[Message]:
        return _doubts(self.outcomes)


def _is_worked_from_the_text(outcome: Outcome) -> bool:
    """A typed 14, or 50－36 with the 36 worked in the head, says nothing about other numbers."""
    story = outcome.story
    constants = {leaf.value for leaf in outcome.leaves if leaf.quantity is None and leaf.written != "π"}
    constants -= grounded_constants(story.problem) | set(outcome.dimensions.conversions)
    used = {leaf.value for leaf in outcome.leaves if leaf.quantity is not None}
    stated = [quantity for quantity in story.problem.quantities if quantity.kind != "incidental"]
    uses_all = all(used & {quantity.value, quantity.working_value} for quantity in stated)
    return bool(used) and constants <= set(_FORMULA_CONSTANTS if uses_all else ())


def _finishing(solution: Solution) -> tuple[object, ...]:
    endings = {
        (step.kind, step.operator) for step in solution.steps if step.kind in ("rounding", "remainder")
    }
    return endings, [(answer.kind, answer.unit) for answer in solution.answers]


def _doubts(outcomes: Sequence[Outcome]) -> list[Message]:
    return [doubt for outcome in outcomes for doubt in find_doubts(outcome)]

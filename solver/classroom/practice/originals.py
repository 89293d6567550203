"""A solved question as the pattern for its variants."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from solver.classroom.key import Entry
from solver.core.canonical import bind
from solver.core.expression import Expression, Number, amounts, map_operands
from solver.core.messages import SuanshuError
from solver.core.paper import PICTURE, Item
from solver.core.program import Finish
from solver.core.solution import Solution
from solver.language.constants import grounded_constants
from solver.language.lexicon import HOW_MANY
from solver.language.reader import read_problem
from solver.language.sums import read_sum
from solver.solving.assembly import assemble, outcomes_of
from solver.solving.doubts import find_doubts
from solver.solving.explain import explain_sum, finish_sum
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story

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
    """Empty for a plain sum."""
    finish: Finish

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """Raises SuanshuError, with the reason, for a question that can't be varied."""
        solution, question = entry.solution, entry.solution.question
        if not solution.answers:
            raise SuanshuError("practice.no_answer")
        story = Story(read_problem(question.body))
        context = Story(read_problem(f"{question.section or ''}。{question.text}"))
        if story.has(_PUZZLE) or context.has(_PUZZLE) or PICTURE in question.text:
            raise SuanshuError("practice.puzzle")
        if (plain_sum := read_sum(question.body)) is not None:
            if entry.correction and entry.correction.expression != entry.computed.expression:
                raise SuanshuError("practice.not_from_the_text")
            return cls(entry, story, [bind(plain_sum, story.problem.numbers())], [], entry.finish)
        outcomes = outcomes_of(solution, story)
        if not outcomes or not all(map(_is_worked_from_the_text, outcomes)):
            raise SuanshuError("practice.not_from_the_text")
        return cls(entry, story, [outcome.stated_expression for outcome in outcomes], outcomes, entry.finish)

    def ambiguous_values(self) -> set[Fraction]:
        """Stated numbers that may also be constants here: the 2 of (5＋2)×2, in 长5米，宽2米."""
        if not self.outcomes:
            return set()
        stated = Counter(number.value for number in self.story.problem.numbers())
        used = [leaf for expression in self.expressions for leaf in amounts(expression)]
        spare = Counter(leaf.value for leaf in used) - stated
        constants = {leaf.value for leaf in used if leaf.quantity is None}
        return (
            grounded_constants(self.story.problem) | constants | {v for v in spare if v in _FORMULA_CONSTANTS}
        )

    def rework(self, story: Story, factors: dict[int, Fraction]) -> list[Outcome]:
        """The same steps over `story`, whose quantities are this one's times `factors`."""
        numbers = story.problem.numbers()

        def renewed(node: Expression) -> Expression:
            if not isinstance(node, Number):
                return map_operands(node, renewed)
            if node.quantity is None:
                return node
            value, number = node.value * factors.get(node.quantity, 1), numbers[node.quantity]
            return number if number.value == value else Number(value, quantity=node.quantity)

        by_teacher = self.entry.solution.source == "teacher"
        return [
            finish_problem(story, renewed(outcome.stated_expression), self.finish, by_teacher=by_teacher)
            for outcome in self.outcomes
        ]

    def solve(self, question: Item, story: Story, outcomes: Sequence[Outcome]) -> Solution | None:
        """The variant's solution; None if it is worked differently, or gives a new reason for doubt."""
        old = self.entry.solution
        if outcomes:
            new = assemble(
                question, story.problem, outcomes, old.source, finish=self.finish, confidence=old.confidence
            )
        elif (plain_sum := read_sum(question.body)) is None:
            return None
        elif self.entry.correction:
            new = assemble(
                question, None, [finish_sum(question, plain_sum, self.finish)], "teacher", finish=self.finish
            )
        else:
            new = explain_sum(question, plain_sum)
        is_alike = _finishing(new) == _finishing(old) and _doubts(outcomes) <= _doubts(self.outcomes)
        return new if is_alike else None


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
    return endings, [answer.unit for answer in solution.answers]


def _doubts(outcomes: Sequence[Outcome]) -> set[str]:
    return {doubt.key for outcome in outcomes for doubt in find_doubts(outcome)}

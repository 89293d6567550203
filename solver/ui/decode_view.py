"""One candidate of a trace, ready to draw."""

from functools import cached_property

import graphviz

from solver.core.expression import Expression, Number
from solver.core.printer import SCHOOL_SIGNS, write_school
from solver.language.constants import implied_constants
from solver.models.trace import Trace
from solver.ui.chips import Chip, number_chip, result_chip
from solver.ui.language import current_language, t
from solver.ui.markup import Html, tag
from solver.ui.tree import draw_forest

_FEW_CONSTANTS = 4
_NOTICEABLE = 0.01


class DecodeView:
    def __init__(self, trace: Trace, candidate: int | None = None) -> None:
        candidate = trace.chosen if candidate is None else candidate
        self.trace = trace
        self.probability = trace.candidates[candidate].probability
        self.steps = trace.candidates[candidate].steps
        self.entries = trace.entries(candidate)
        self.chips = [
            number_chip(entry, trace.problem)
            if isinstance(entry, Number)
            else result_chip(entry, position - len(trace.pool))
            for position, entry in enumerate(self.entries)
        ]
        self.answer = self.entries[self.steps[-1].front]

    def pool_size(self, time: int) -> int:
        """Before that step; so also the position that its result takes."""
        return len(self.trace.pool) + time

    @cached_property
    def idle_constants(self) -> list[int]:
        """The positions that the charts sum into one: constants that no step came near to choosing."""
        constants = [position for position, chip in enumerate(self.chips) if chip.role == "constant"]
        chosen = {position for step in self.steps for position in (step.front, step.back)}
        odds = [each for s in self.steps for each in (s.front_probabilities, s.back_probabilities) if each]
        idle = [p for p in constants if p not in chosen and all(each[p] < _NOTICEABLE for each in odds)]
        return idle if len(constants) > _FEW_CONSTANTS else []

    def constant_names(self) -> list[Html]:
        """Why the problem calls for each constant that a step takes."""
        implied = implied_constants(self.trace.problem)
        taken = sorted(
            {
                p
                for step in self.steps
                if step.operator != "^"
                for p in (step.front, step.back)
                if p is not None
            }
        )
        return [
            tag("span", self.chips[position].html(), " ", reason.render(current_language()))
            for position in taken
            if self.chips[position].role == "constant"
            and (reason := implied.get(self.entries[position].value))
        ]

    def equation(self) -> Html:
        """`50－3×12＝14`"""
        return tag("span", write_school(self.answer), "＝", self._chip_of(self.answer).label, css="equation")

    def step_equation(self, time: int) -> Html:
        step = self.steps[time]
        front, sign = self.chips[step.front].html(), SCHOOL_SIGNS[step.operator]
        if step.back is None:
            return tag("span", t("steps.answer"), f" {sign} ", front, css="equation")
        back, result = self.chips[step.back].html(), self.chips[self.pool_size(time)].html()
        return tag("span", front, f" {sign} ", back, " ＝ ", result, css="equation")

    def tree(self) -> graphviz.Digraph:
        return draw_forest([self.answer], self._chip_of)

    def tree_after(self, time: int) -> graphviz.Digraph:
        """Every tree begun so far, with the newest node or, at the end, the answer marked."""
        is_last = self.steps[time].back is None
        taken = self.steps[: time if is_last else time + 1]
        used = {position for step in taken for position in (step.front, step.back)}
        results = range(self.pool_size(0), self.pool_size(len(taken)))
        roots = [self.entries[position] for position in results if position not in used]
        if not is_last:
            return draw_forest(roots, self._chip_of, self.entries[self.pool_size(time)], t("steps.new"))
        if self.steps[time].front in used or isinstance(self.answer, Number):
            roots = [self.answer]
        return draw_forest(roots, self._chip_of, self.answer, t("steps.answer"))

    def _chip_of(self, node: Expression) -> Chip:
        # By identity, because two entries may be equal and still be different entries.
        return next(chip for entry, chip in zip(self.entries, self.chips, strict=True) if entry is node)

"""One candidate of a trace, ready to draw."""

from functools import cached_property

import graphviz

from solver.core.expression import APPLY, Expression
from solver.core.messages import SuanshuError
from solver.core.printer import SCHOOL_SIGNS, write_school
from solver.language.constants import implied_constants
from solver.models.formulation import Comparison, has_unknown
from solver.models.trace import STATEMENTS, Trace, TraceStep
from solver.solving.working.equations import write_algebra, write_equation
from solver.ui.chips import Chip, number_chip, result_chip
from solver.ui.language import current_language, t
from solver.ui.markup import Html, tag
from solver.ui.tree import draw_forest

_FEW_CONSTANTS = 4
_NOTICEABLE = 0.01
_KINDS = {"equals": "equation", "answer": "answer"}


class DecodeView:
    def __init__(self, trace: Trace, candidate: int | None = None) -> None:
        candidate = trace.chosen if candidate is None else candidate
        self.trace = trace
        self.probability = trace.candidates[candidate].probability
        self.steps = trace.candidates[candidate].steps
        self.entries = trace.entries(candidate)
        self.formulation = trace.formulation(candidate)
        self.chips = [number_chip(entry.leaf, trace.problem) for entry in trace.pool]
        for time, step in enumerate(self.steps[:-1]):
            self.chips.append(self._made_by(step, time))

    def _made_by(self, step: TraceStep, time: int) -> Chip:
        """What holds an unknown, and a statement, have no value to show."""
        entry = self.entries[self.pool_size(time)]
        chip = result_chip(entry, time)
        if step.operator in STATEMENTS:
            return chip._replace(label=t(f"steps.made_by_{_KINDS.get(step.operator, 'comparison')}"))
        return chip._replace(label=write_algebra(entry)) if has_unknown(entry) else chip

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
        return tag("span", self.written(), css="equation")

    def written(self) -> str:
        """`50－3×12＝14`, or each equation and then each answer."""
        if not self.formulation.outputs:
            return t("steps.no_answer")
        parts = [write_equation(*equation) for equation in self.formulation.equations]
        try:
            outputs = self.formulation.solved().outputs
        except SuanshuError:
            return "；".join([*parts, t("steps.unsolvable")])
        return "；".join([*parts, *map(_write_output, outputs)])

    def step_equation(self, time: int) -> Html:
        step = self.steps[time]
        front, sign = self.chips[step.front].html(), SCHOOL_SIGNS[step.operator]
        if step.back is None or step.operator == "answer":
            return tag("span", t("steps.answer"), " ＝ ", front, css="equation")
        back, result = self.chips[step.back].html(), self.chips[self.pool_size(time)].html()
        if step.operator in STATEMENTS:
            return tag(
                "span", front, " ＝ " if step.operator == "equals" else f" {sign} ", back, css="equation"
            )
        return tag("span", front, f" {sign} ", back, " ＝ ", result, css="equation")

    def tree(self) -> graphviz.Digraph:
        return draw_forest(self._stated(len(self.steps)), self._chip_of)

    def tree_after(self, time: int) -> graphviz.Digraph:
        """Every tree begun so far, with the newest node or, at the end, the answer marked."""
        step = self.steps[time]
        used = {position for each in self.steps[: time + 1] for position in (each.front, each.back)}
        made = (
            self.pool_size(at) for at, each in enumerate(self.steps[: time + 1]) if each.operator in APPLY
        )
        roots = self._stated(time + 1) + [self.entries[position] for position in made if position not in used]
        if step.operator in APPLY:
            return draw_forest(roots, self._chip_of, self.entries[self.pool_size(time)], t("steps.new"))
        is_answer = step.operator in ("answer", "=") and self._is_amount(step.front)
        return draw_forest(
            roots, self._chip_of, self.entries[step.front] if is_answer else None, t("steps.answer")
        )

    def _stated(self, count: int) -> list[Expression]:
        """The trees that the first steps' statements and answers are about."""
        steps = (step for step in self.steps[:count] if step.operator not in APPLY)
        positions = dict.fromkeys(p for step in steps for p in (step.front, step.back) if p is not None)
        return [self.entries[position] for position in positions if self._is_amount(position)]

    def _is_amount(self, position: int) -> bool:
        time = position - len(self.trace.pool)
        return time < 0 or self.steps[time].operator in APPLY

    def _chip_of(self, node: Expression) -> Chip:
        # By identity, because two entries may be equal and still be different entries.
        return next(chip for entry, chip in zip(self.entries, self.chips, strict=True) if entry is node)


def _write_output(output: Expression | Comparison) -> str:
    if not isinstance(output, Comparison):
        write = write_algebra if has_unknown(output) else write_school
        return f"{write(output)}＝{result_chip(output, 0).label}"
    sides, sign = [write_school(side) for side in output.sides], SCHOOL_SIGNS[output.relation]
    if output.relation in ("max", "min"):
        return f"{sign}({', '.join(sides)})"
    return f"{sign.join(sides)} {'√' if output.verdict else '×'}"

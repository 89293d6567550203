"""One candidate of a trace, ready to draw."""

import re
from functools import cached_property

import graphviz

from solver.core.expression import Expression
from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.printer import SCHOOL_SIGNS, write_school
from solver.language.constants import implied_constants
from solver.models.formulation import Comparison, Formulation, has_unknown
from solver.models.trace import STATEMENTS, Trace, TraceStep
from solver.solving.working.equations import write_algebra, write_equation
from solver.ui.chips import Chip, number_chip, result_chip
from solver.ui.language import current_language, t
from solver.ui.markup import Html, tag
from solver.ui.tree import Node, Statement, draw_forest

_FEW_CONSTANTS = 4
_NOTICEABLE = 0.01
_NUMBER_AND_UNIT = re.compile(r"([0-9./]+)[^0-9%折成（]*")
_KINDS = {"equals": "equation", "answer": "answer"}


class DecodeView:
    def __init__(self, trace: Trace, candidate: int | None = None, finished: str = "") -> None:
        """`finished` is the candidate's answer in the question's form."""
        candidate = trace.chosen if candidate is None else candidate
        self.trace, self.finished = trace, finished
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
        return tag("span", self.written(), self._finishing(), css="equation")

    def written(self) -> str:
        """`50－3×12＝14`, or each equation and then each answer."""
        if not self.formulation.outputs:
            return t("steps.no_answer")
        parts = [write_equation(*equation) for equation in self.formulation.equations]
        if self.solved is None:
            return "；".join([*parts, t("steps.unsolvable")])
        return "；".join([*parts, *map(_write_output, self.solved.outputs)])

    @cached_property
    def solved(self) -> Formulation | None:
        try:
            return self.formulation.solved()
        except SuanshuError:
            return None

    @property
    def is_reworked(self) -> bool:
        """Whether the finished answer is more than the equation's value and a unit: 23本……2本 for 163/7."""
        plain, number = self.formulation.plain, _NUMBER_AND_UNIT.fullmatch(self.finished)
        return bool(self.finished) and not (plain and number and number[1] == write_exact(plain.value))

    def _finishing(self) -> str:
        return f" → {self.finished}" if self.is_reworked else ""

    def step_equation(self, time: int) -> Html:
        step = self.steps[time]
        front, sign = self.chips[step.front].html(), SCHOOL_SIGNS[step.operator]
        if not self.formulation.outputs and step.back is None:
            return tag("span", front, " ", t("steps.no_answer"), css="equation")
        if step.back is None or step.operator == "answer":
            finishing = self._finishing() if len(self.formulation.outputs) == 1 else ""
            return tag("span", t("steps.answer"), " ＝ ", front, self._value(time), finishing, css="equation")
        back, result = self.chips[step.back].html(), self.chips[self.pool_size(time)].html()
        if step.operator in STATEMENTS:
            return tag(
                "span", front, " ＝ " if step.operator == "equals" else f" {sign} ", back, css="equation"
            )
        return tag("span", front, f" {sign} ", back, " ＝ ", result, css="equation")

    def _value(self, time: int) -> str:
        """What the equations make of an answer that holds an unknown."""
        place = sum(step.operator == "answer" for step in self.steps[:time])
        output = self.solved.outputs[place] if self.solved else None
        if output is None or isinstance(output, Comparison) or not has_unknown(output):
            return ""
        return f" ＝ {result_chip(output, 0).label}"

    def tree(self) -> graphviz.Digraph:
        return draw_forest(self._roots(len(self.steps), with_unused=False), self._chip_of)

    def tree_after(self, time: int) -> graphviz.Digraph:
        """Every tree begun so far, with the newest node or, at the end, the answer marked."""
        step, roots = self.steps[time], self._roots(time + 1, with_unused=True)
        if step.operator not in ("answer", "="):
            return draw_forest(roots, self._chip_of, self._nodes[self.pool_size(time)], t("steps.new"))
        caption = t("steps.answer" if self.formulation.outputs else "steps.no_answer")
        return draw_forest(roots, self._chip_of, self._nodes[step.front], caption)

    @cached_property
    def _nodes(self) -> list[Node]:
        """The pool's entries as they are drawn."""
        nodes: list[Node] = list(self.entries)
        for place, step in enumerate(self.steps[:-1], len(self.trace.pool)):
            if step.operator in STATEMENTS and step.operator != "answer":
                sign = "＝" if step.operator == "equals" else SCHOOL_SIGNS[step.operator]
                nodes[place] = Statement(sign, self.chips[place], nodes[step.front], nodes[step.back or 0])
        return nodes

    def _roots(self, count: int, *, with_unused: bool) -> list[Node]:
        """After the first steps: the equations and the answers and, if wanted, what nothing has used yet."""
        steps = self.steps[:count]
        used = {position for step in steps for position in (step.front, step.back)}
        positions = []
        for place, step in enumerate(steps, len(self.trace.pool)):
            if step.operator in ("answer", "="):
                positions.append(step.front)
            elif step.operator == "equals" or (with_unused and place not in used):
                positions.append(place)
        return [self._nodes[position] for position in dict.fromkeys(positions)]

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

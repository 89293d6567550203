"""One case in words and trees, for the page and for the file that it exports."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation, post_order
from solver.core.printer import SCHOOL_SIGNS, write_school
from solver.core.problem import Problem
from solver.core.solution import Status
from solver.language.reader import read_problem
from solver.research.data.rows import write_answers
from solver.research.failures.analysis import Case
from solver.research.failures.classes import FAULTY_ROWS
from solver.research.failures.divergence import Divergence
from solver.research.failures.study import Study
from solver.ui.chips import Chip, result_chip, text_with_chips
from solver.ui.failures.words import name_group, write_probability
from solver.ui.language import current_language, t
from solver.ui.markup import Html, tag
from solver.ui.tree import chips_for


class Drawing(NamedTuple):
    tree: Expression
    chip_of: Callable[[Expression], Chip]
    marked: Expression | None = None


class Side(NamedTuple):
    """One of two equations that stand side by side."""

    heading: Html
    drawing: Drawing | None


def side(title: str, drawing: Drawing | None, answer: str, *remarks: str, written: str | None = None) -> Side:
    """`written` stands in for a solution that is no single tree."""
    equation = written or t("failures.no_equation_here")
    if drawing:
        equation = f"{write_school(drawing.tree)}＝{result_chip(drawing.tree, 0).label}"
    heading = tag(
        "div",
        tag("div", title, css="caption"),
        tag("div", equation, css="equation"),
        tag("div", t("failures.answer", answer=answer or "–"), " ", remarks),
        css="side",
    )
    return Side(heading, drawing)


def status_mark(status: Status, confidence: float) -> Html:
    odds = "" if status == "unsolved" else f" {write_probability(confidence)}"
    return tag("span", t(f"status.{status}") + odds, css=f"status {status}")


class CaseView:
    def __init__(self, study: Study, case: Case) -> None:
        self.study, self.case, self.row, self.finding = study, case, case.row, case.finding

    @cached_property
    def problem(self) -> Problem | None:
        return None if self.finding.decoded_text is None else read_problem(self.finding.decoded_text)

    def heading(self) -> Html:
        name, facts = self.finding.failure_class, [t("failures.row", id=self.row.id)]
        if example := self.study.example(self.case):
            facts += [t(f"failures.split_{example.split}"), t("failures.figure", number=example.figure)]
        tone = "check" if name == "lucky" else "" if self.finding.result.answer_is_right else "unsolved"
        is_as_written = self.problem is not None and self.problem.text == self.row.text
        text = text_with_chips(self.problem, False) if self.problem and is_as_written else [self.row.text]
        return tag(
            "div",
            tag("span", name_group("class", name), css=f"status {tone}"),
            tag("span", " · ".join(facts), css="quiet"),
            tag("p", text, css="question"),
            tag("ul", (tag("li", remark) for remark in self._remarks()), css="quiet"),
            css="case-heading",
        )

    def sides(self) -> tuple[Side, Side]:
        gold = self._drawings[0]
        answer = (
            self.row.written_answer
            if self.row.answer is None
            else result_chip(Number(self.row.answer), 0).label
        )
        return side(t("failures.gold"), gold, answer, written=self.row.written_program), self.model_side(
            self.study.model
        )

    def model_side(self, title: str) -> Side:
        result = self.finding.result
        mark = status_mark(result.status, result.confidence)
        return side(title, self._drawings[1], self.finding.written_answer, mark, written=result.expression)

    def parting(self) -> Html | None:
        """The first step where the two differ, and the probability of each choice there."""
        divergence, (gold, ours) = self.finding.divergence, self._drawings
        if divergence is None or gold is None or ours is None:
            return None
        lines = [
            (t("failures.gold"), _step(gold, divergence.wanted), divergence.wanted_probability),
            (self.study.model, _step(ours, divergence.taken), divergence.taken_probability),
        ]
        rows = [
            tag("tr", tag("th", title), tag("td", step), tag("td", _bar(probability)))
            for title, step, probability in lines
        ]
        return tag("div", *_say(divergence), tag("table", tag("tbody", rows), css="bars"), css="narration")

    @cached_property
    def _drawings(self) -> tuple[Drawing | None, Drawing | None]:
        finding, divergence = self.finding, self.finding.divergence

        def draw(tree: Expression, step: Operation | None, times: tuple[int, ...] = ()) -> Drawing:
            marked = next((node for node in post_order(tree) if node == step), tree) if divergence else None
            return Drawing(tree, chips_for(tree, self.problem, times), marked)

        wanted, taken = (divergence.wanted, divergence.taken) if divergence else (None, None)
        return (
            draw(finding.gold, wanted) if finding.gold else None,
            draw(finding.predicted, taken, finding.step_times) if finding.predicted else None,
        )

    def _remarks(self) -> list[str]:
        finding, language = self.finding, current_language()
        remarks = [t(f"failures.rule_{finding.failure_class}")]
        if self.row.fault:
            remarks.append(self.row.fault.render(language))
        elif finding.result.status == "unsolved":
            remarks += [doubt.render(language) for doubt in finding.doubts]
        if finding.is_by_rule:
            remarks.append(t("failures.by_rule"))
        is_sound_row = finding.failure_class not in FAULTY_ROWS
        if finding.obstacle and self.row.program and is_sound_row:
            remarks.append(t(f"failures.obstacle_{finding.obstacle}"))
        if finding.is_restated and self.row.equation:
            remarks.append(t("failures.written_as", equation=write_school(self.row.equation)))
        if finding.decoded_text not in (None, self.row.text):
            remarks.append(t("failures.read_as", text=finding.decoded_text))
        if finding.decoded_text and not finding.result.answer_is_right and is_sound_row:
            rank = finding.gold_rank
            remarks.append(t("failures.rank", rank=rank) if rank else t("failures.no_rank"))
        if rival := self.study.rival:
            theirs = rival.results[self.case.place]
            mark = "✓" if theirs.answer_is_right else "✗"
            gave = " → ".join(filter(None, [theirs.expression, write_answers(theirs.answers)])) or t(
                "failures.nothing"
            )
            remarks.append(t("failures.rival_gave", rival=rival.name, gave=f"{gave} {mark}"))
        return remarks


def _say(divergence: Divergence) -> tuple[Html, Html]:
    heading = t(f"failures.parts_on_{divergence.part}", step=divergence.step + 1)
    odds = t("failures.gold_odds", odds=write_probability(divergence.wanted_probability))
    return tag("b", heading), tag("p", odds)


def _step(drawing: Drawing, step: Operation | None) -> Html:
    if step is None:
        return tag("span", f"{t('steps.answer')} ＝ ", drawing.chip_of(drawing.tree).html(), css="equation")
    front, back = (drawing.chip_of(operand).html() for operand in (step.front, step.back))
    return tag("span", front, f" {SCHOOL_SIGNS[step.operator]} ", back, css="equation")


def _bar(probability: float) -> Html:
    return tag("div", write_probability(probability), css="bar", style=f"--weight:{probability:.3f}")

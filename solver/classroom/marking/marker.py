"""Marking what pupils wrote for one item."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from solver.classroom.key import Entry
from solver.classroom.marking.mistakes import Mistake, Mistakes
from solver.classroom.marking.mistakes.naming import name_false_step
from solver.core.answers import Answer
from solver.core.expression import Expression, Number, Operation, amounts, map_operands, post_order
from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.answers import (
    before_checking,
    compare,
    cut_sentence,
    final_part,
    keeps_form,
    read_answers,
)
from solver.language.calculations import false_steps, result_of, split_steps
from solver.language.folding import visible
from solver.language.script import fold
from solver.solving.matching import agrees
from solver.solving.story.text import Story
from solver.solving.typed import read_typed

Mark = Literal["right", "wrong", "check", "blank"]
Reason = Literal["unconfirmed", "undecided", "form", "method", "another"]

_NOTHING = regex(r"[-—–/_()\s]*|\(?(?:空白?|跳过|未作?答|未填写?|没[做写]|缺[考席]?|n/a)\)?")
_FORM_LETTER = regex(r"[a-h][.、] ?(?=[^a-z])")
_FOREIGN_NUMBER = regex(r"-?(?:[0-9.]+[eE][-+]?[0-9]+|0,[0-9]+|[0-9]{1,3}(?:\s[0-9]{3})+(?:[.,][0-9]+)?)")
"""As a spreadsheet may spell one: 3.00E-02, 0,03, 2 250."""
_PRECISE = regex("保留|精确|四舍五入|省略|概数")
_ORDERED = regex("[从由][大小]到|排|顺序|依次")
_ROUGHLY = Fraction(1, 4)


class Judgement(NamedTuple):
    mark: Mark
    mistake: Mistake | None = None
    reason: Reason | None = None
    """Why it is `check`."""


class Marker:
    """Pupils write much the same, so each text is judged once."""

    def __init__(self, entry: Entry) -> None:
        self._solution, self._item = entry.solution, entry.solution.question
        self._is_sure = bool(entry.solution.answers) and not entry.needs_review
        self._mistakes = Mistakes(entry.solution)
        self._judged: dict[str, Judgement] = {}

    def judge(self, given: str) -> Judgement:
        if given not in self._judged:
            self._judged[given] = self._judge(visible(given).replace("┋", "；").strip())
        return self._judged[given]

    def _judge(self, given: str) -> Judgement:
        ours, item = self._solution.answers, self._item
        if _NOTHING.fullmatch(fold(given)) and fold(given) not in (fold(each.plain) for each in ours):
            return Judgement("blank")
        # Against an answer that may be wrong, a match is worth no more than a difference.
        if not self._is_sure:
            return Judgement("check", reason="unconfirmed")
        if not item.choices and (letter := _FORM_LETTER.match(fold(given))):
            given = given[letter.end() :]  # A form has lettered the options that the teacher made up.
        verdict = compare(ours, given, item)
        is_foreign = not verdict and len(ours) == 1 and _FOREIGN_NUMBER.fullmatch(given)
        if verdict is None or is_foreign:
            return Judgement("check", reason="undecided")
        steps = split_steps(cut_sentence(given)[0])
        if step := next(false_steps(steps), None):
            return Judgement("wrong", name_false_step(step))
        theirs = read_answers(final_part(given), item, ours[0].kind)
        if verdict:
            if not (has_form := keeps_form(ours, theirs, item)):
                return (
                    Judgement("check", reason="form")
                    if has_form is None
                    else Judgement("wrong", Mistake("form"))
                )
            return (
                Judgement("right")
                if self._is_a_method(self._working(steps))
                else Judgement("check", reason="method")
            )
        if agrees(item, ours, self._solution.program, given):
            return Judgement("check", reason="form")
        if self._may_also_do(theirs):
            return Judgement("check", reason="another")
        return Judgement("wrong", self._mistakes.name(theirs, self._working(steps)))

    def _may_also_do(self, theirs: Sequence[Answer]) -> bool:
        """Another estimate, or a list in another order."""
        ours, item = self._solution.answers, self._item
        wording = fold("".join([*item.instructions, item.text]))
        if len(ours) == len(theirs) == 1:
            own, hers = ours[0].number, theirs[0].number
            is_estimate = "estimate" in item.methods or re.search("≈|估[算计]", fold(item.text))
            is_near = own and hers and 0 < abs(hers / own - 1) <= _ROUGHLY
            return bool(is_estimate and is_near and not item.choices and not _PRECISE.search(wording))
        listed = [part for each in ours for part in fold(each.plain).split("、")]
        is_a_list = (len(ours) == 1 or "分别" in wording) and not _ORDERED.search(wording)
        return is_a_list and sorted(listed) == sorted(fold(each.plain) for each in theirs)

    @cached_property
    def _story(self) -> Story | None:
        return Story(self._solution.problem, self._item.script) if self._solution.problem else None

    def _working(self, steps: list[str]) -> Expression | None:
        """Her steps as one tree, where she gave any and they can be read."""
        if self._story and any(map(result_of, steps)):
            with suppress(SuanshuError, ZeroDivisionError):
                return read_typed(self._story, "\n".join(before_checking(steps)))[-1]
        return None

    def _is_a_method(self, working: Expression | None) -> bool:
        """Any method will do, but not one that is right by luck, or whose numbers come from nowhere."""
        program, problem = self._solution.program, self._solution.problem
        if not (
            isinstance(working, Operation)
            and program
            and problem
            and program.outputs
            and not program.equations
        ):
            return True
        stated = {value for each in problem.quantities for value in (each.value, each.working_value)}
        hers, tree = {leaf.value for leaf in amounts(working)}, program.outputs[-1]
        if not isinstance(tree, Operation) or tree.value != working.value:
            return True
        known = {node.value for node in post_order(tree)} | stated
        if hers.isdisjoint(known):
            return False
        own = {leaf.value for leaf in amounts(tree)}
        constants = {leaf.value for leaf in amounts(tree) if leaf.quantity is None}
        if not hers <= stated or not (own - constants) <= hers or not constants.isdisjoint(stated):
            return True  # Part of it was done in her head, or a number has two roles.
        moved = {value: value * Fraction(11 + 2 * at, 7) for at, value in enumerate(sorted(stated - {1}))}
        with suppress(ZeroDivisionError):
            return _with_numbers(tree, moved).value == _with_numbers(working, moved).value
        return True


def _with_numbers(node: Expression, moved: dict[Fraction, Fraction]) -> Expression:
    """With plain divisions, since either side may have rounded in a step of its own."""
    if isinstance(node, Number):
        return Number(moved.get(node.value, node.value))
    step = Operation("/", node.front, node.back) if node.operator in ("floor", "ceil") else node
    return map_operands(step, lambda operand: _with_numbers(operand, moved))

"""The order of operations: what is worked first, and several steps written as one sum."""

import re
from collections.abc import Callable

from solver.core.answers import Answer
from solver.core.expression import Number, Operation, leaves, operations
from solver.core.patterns import regex
from solver.language.script import fold
from solver.language.terms import TERM, Term, read_term, symbols, value, write_term
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.statements import holds, read_chain

_NAMES = {"+": "加", "-": "减", "*": "乘", "/": "除"}
_SUM = regex(rf"在?(?:计算|算式)?(?P<sum>{TERM})(?:时|中|的运算顺序是)?[,:]?")
_TURN = regex(
    r"(?:应该?|要)?(?P<turn>先|再|然后再?|最后|第[一二三]步)(?:一步)?[应要]?计?算的?是?_(?P<suffix>法)?"
)
_RESULT = regex("(?:最后的?)?(?:结果|得数)?(?:是|得|等于)_")
_COMBINE = regex(
    r"[把将根据]*(?:算式)?(?P<steps>[^_]+?),?(?:这[两三]个算式)?(?:合并|改写|组|写|列|合)[成出]?(?:一[个道])?的?综合算式[是为:]*_?"
)


def first_step(query: Query) -> Finding | None:
    """Only where each step has to wait for the one before."""
    start = _SUM.match(query.text)
    term = read_term(start["sum"]) if start else None
    if not start or not isinstance(term, Operation) or symbols(term) or value(term) is None:
        return None
    steps = operations(term)
    answers: list[Answer] = []
    if any(step.operator not in _NAMES or _has_two_branches(step) for step in steps) or len(steps) < 2:
        return None
    place = -1
    for clause in query.text[start.end() :].split(","):
        if _RESULT.fullmatch(clause) and answers:
            answers.append(Answer(value=term.value))
            continue
        if not (turn := _TURN.fullmatch(clause)):
            return None
        place = {"先": 0, "第一步": 0, "第二步": 1, "第三步": 2, "最后": len(steps) - 1}.get(
            turn["turn"], place + 1
        )
        if place >= len(steps):
            return None
        name = _NAMES[steps[place].operator] + "法" * (not turn["suffix"])
        answers.append(Answer(kind="text", value=name.replace("减", "減") if query.is_traditional else name))
    if len(answers) == 1 and (chosen := _option(query, lambda option: option == steps[place])):
        answers = [chosen]
    return found(answers, in_one_line(term))


def combine(query: Query) -> Finding | None:
    if not (asked := _COMBINE.fullmatch(query.text)):
        return None
    waiting: list[Term] = []
    for step in re.split("[,、;和与 ]", asked["steps"]):
        chain = read_chain(step)
        if (
            not chain
            or chain[1] != ["="]
            or not holds(step)
            or not isinstance(term := chain[0][0], Operation)
        ):
            return None
        if len(leaves(term)) > 2 or (term.front == term.back and waiting):
            return None
        front, back = (_take(waiting, operand) for operand in (term.front, term.back))
        waiting.append(Operation(term.operator, front, back))
    if len(waiting) > 1:
        return None
    written = write_term(waiting[0])
    answer = _option(query, lambda option: option == waiting[0]) or Answer(
        kind="text", value=f"{written}＝{write_term(Number(waiting[0].value))}"
    )
    return found([answer], in_one_line(waiting[0]))


def _take(waiting: list[Term], operand: Term) -> Term:
    """The earlier step that gave this number, if any."""
    place = next((place for place, step in enumerate(waiting) if step.value == operand.value), None)
    return operand if place is None else waiting.pop(place)


def _has_two_branches(step: Operation) -> bool:
    return isinstance(step.front, Operation) and isinstance(step.back, Operation)


def _option(query: Query, is_wanted: Callable[[Term | None], bool]) -> Answer | None:
    for place, option in enumerate(query.item.choices, 1):
        if is_wanted(read_term(fold(option.text).replace(" ", "").partition("=")[0])):
            return Answer(kind="text", value=option.text, choice=place)
    return None

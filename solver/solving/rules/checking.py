"""Which option checks a sum: 验算356+278=634时,不可以用_."""

from solver.core.expression import Operation
from solver.core.patterns import regex
from solver.language.terms import TERM, read_term, value
from solver.solving.rules.options import choose
from solver.solving.rules.phrases.discourse import Outcome
from solver.solving.rules.rule import Finding, Query

_ASKED = regex(
    r"(?:下[面列](?:算式中?)?,?)?(?P<head>不?(?:可以|能)用?来?)?要?验算(?P<sum>[-+×÷0-9.]+)(?:=[0-9.]+)?"
    r"(?P<tail>(?:时|是否正确|的?(?:结果|方法|算式)|[,的是用]|不?(?:可以|能|正确)|错误)*)_(?:来?验算)?"
)
_OPTION = regex(rf"({TERM})(?:=[0-9.]+)?")


def solve(query: Query) -> Finding | None:
    if not query.is_whole or not query.item.choices or not (asked := _ASKED.fullmatch(query.text)):
        return None
    given = read_term(asked["sum"])
    if not isinstance(given, Operation) or (result := value(given)) is None:
        return None
    front, back = given.front.value, given.back.value
    # With a remainder, the check has two steps.
    if given.operator == "/" and result.denominator > 1:
        return None
    joins, parts = ("+", "-") if given.operator in "+-" else ("*", "/")
    one, other, whole = (front, back, result) if given.operator == joins else (result, back, front)
    family = {(one, joins, other), (other, joins, one), (whole, parts, one), (whole, parts, other)}
    family.discard((front, given.operator, back))
    outcomes = []
    for option in query.item.choices:
        written = _OPTION.fullmatch(query.about(option.text).text)
        if not isinstance(term := written and read_term(written[1]), Operation):
            return None
        outcomes.append(Outcome(is_true=(value(term.front), term.operator, value(term.back)) in family))
    words = (asked["head"] or "") + asked["tail"]
    return choose(query, outcomes, wanted="不" not in words and "错误" not in words)

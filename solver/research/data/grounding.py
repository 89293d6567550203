"""What a problem's wording allows an equation to use, and how near its answer the equation must come."""

import re
from fractions import Fraction

from solver.core.expression import Expression, Operator, amounts
from solver.core.numbers import decimal_places, round_half_up
from solver.core.problem import SHARE_KINDS, Problem
from solver.language.constants import grounded_constants
from solver.language.lexicon import HOW_MANY
from solver.language.script import fold
from solver.research.data.rows import ASKS_TO_ROUND, TOLERANCE

_ONE = Fraction(1)
_EVENLY = "(?:剩余|[正刚恰]好|相同|同样|相等|整)"
_HOW_MANY = rf"[^,。]*(?:{HOW_MANY}|\()"
_OPERATOR_CUES: dict[Operator, re.Pattern[str]] = {
    "floor": re.compile(f"[最至]多|(?:可以?|能|够){_HOW_MANY}|[剩余]|送|赠|满|商"),
    "ceil": re.compile(f"[至最]少|起码|才[能够可]|不[足满]|第几|(?:要|需){_HOW_MANY}|几[次天趟]"),
    "mod": re.compile(f"余|剩{_HOW_MANY}|最后一|星期几|[至最]少[^,。]*(?:拿|再|[添增]|去掉)"),
    "gcd": re.compile(f"公[因约]数|最[大长多].*{_EVENLY}|{_EVENLY}.*最[大长多]"),
    "lcm": re.compile("公倍数|[至最]少|最小|下一?次|再次|又同时"),
    "^": re.compile("圆(?![珠满规])|[半直]径|正方|立方体|[边棱]长|方[砖阵]|的[平立]方"),
}
_STATED_PLACES = re.compile("(?:保留|精确到|小数点?后?第)([一二两三123])位")
_PLACES = {"一": 1, "二": 2, "两": 2, "三": 3, "1": 1, "2": 2, "3": 3}
_ASKS_A_PERCENTAGE = re.compile(f"百分之{HOW_MANY}|率")


def is_grounded(expression: Expression, problem: Problem) -> bool:
    """False where the expression brings a number from nowhere, as one worked out in the head does."""
    outside = {
        leaf.value for leaf in amounts(expression) if leaf.quantity is None and not leaf.is_unknown
    } - {_ONE}
    # A third may be taken by dividing by 3.
    parts = {1 / each.value for each in problem.quantities if each.kind in SHARE_KINDS and each.value}
    return not outside or outside <= grounded_constants(problem) | parts


def allowed_operators(text: str) -> set[Operator]:
    """Those, besides + − × ÷, for which the wording gives a reason."""
    folded = fold(text)
    return {operator for operator, cue in _OPERATOR_CUES.items() if cue.search(folded)}


def reaches(value: Fraction, answer: Fraction, text: str) -> bool:
    """Whether `value` is the answer, before any rounding to a precision that the text asks for."""
    # The tolerance shrinks with the answer, or any two map scales would be equal.
    if value == answer or abs(value - answer) < TOLERANCE * min(_ONE, 20 * abs(answer)):
        return True
    places = rounded_places(answer, text)
    return places is not None and round_half_up(value, places) == answer


def rounded_places(answer: Fraction, text: str) -> int | None:
    """The decimal places to which the answer may have been rounded; None where it is exact."""
    places, folded = decimal_places(answer), fold(text)
    if places is None or answer == 0:
        return None
    if ASKS_TO_ROUND.search(folded):
        stated = _STATED_PLACES.search(folded)
        return max(places, _PLACES[stated[1]] if stated else 0)
    # A percentage that doesn't end is given to one place, whether or not the problem says so.
    return places if places == 3 and _ASKS_A_PERCENTAGE.search(folded) else None

"""A paper's grade: the teacher's word, then its title's, then what its sums suggest."""

from collections.abc import Sequence
from fractions import Fraction

from solver.core.numbers import decimal_places
from solver.core.paper import Item, Paper
from solver.core.patterns import regex
from solver.language.lexicon import DOTS
from solver.language.script import fold

_FIRST_TAUGHT = {
    6: regex(r"%|百分[之数比]|比例|圆[柱锥]|倒数|÷[0-9]{1,9}/[0-9]"),
    5: regex(
        r"\.[0-9]{1,9}÷|÷[0-9]{1,9}\.[0-9]|\.[0-9]{1,9}×[0-9]{1,9}\.[0-9]|方程|公[因倍]数|体积|循环小数"
    ),
}
_WHOLE_DIVISION = regex(r"(?<![0-9./])([1-9][0-9]{0,8})÷([1-9][0-9]{0,8})(?![0-9./])")
_SPEAKS_OF_REMAINDERS = regex(rf"余数|=[^=]{{1,12}}{DOTS}")
_BEYOND_REMAINDERS = regex(r"(?:用|成|位)[带假]?[小分]数|保留|[×÷][0-9]{1,9}[./][0-9]|[./][0-9]{1,9}[×÷]")
_FEWEST_ITEMS = 4
_A_WHOLE_TEST = 12


def with_grade(paper: Paper, grade: int | None = None) -> Paper:
    """With the grade on the paper and on each of its items, where there is one to be had."""
    if grade is None and (paper.grade or not (grade := _grade_of_content(paper.items))):
        return paper
    items = tuple(item.model_copy(update={"grade": grade}) for item in paper.items)
    return paper.model_copy(update={"grade": grade, "items": items})


def _grade_of_content(items: Sequence[Item]) -> int | None:
    """A rough guess, made only on firm signs: what matters is whether 527÷4 leaves a remainder."""
    if len(items) < _FEWEST_ITEMS:
        return None
    texts = [fold(item.body + (item.section or "")).replace(" ", "") for item in items]
    for grade, topics in _FIRST_TAUGHT.items():
        if sum(topics.search(text) is not None for text in texts) >= 2:
            return grade
    text = "\n".join(texts)
    divisions = [(int(each[1]), int(each[2])) for each in _WHOLE_DIVISION.finditer(text)]
    inexact = [quotient for pair in divisions if (quotient := Fraction(*pair)).denominator > 1]
    is_higher = _BEYOND_REMAINDERS.search(text) or any(
        topics.search(text) for topics in _FIRST_TAUGHT.values()
    )
    if not divisions or is_higher or any(quotient < 1 for quotient in inexact):
        return None
    # Sums for decimals are chosen to come out, so one that never ends was meant to leave a remainder.
    runs_on = any(decimal_places(quotient) is None for quotient in inexact)
    is_mixed_test = len(items) >= _A_WHOLE_TEST and 2 * len(inexact) < len(items)
    if not (runs_on or is_mixed_test or _SPEAKS_OF_REMAINDERS.search(text)):
        return None
    if any(divisor > 10 for _, divisor in divisions):
        return 4
    return 3 if any(dividend >= 10 * divisor for dividend, divisor in divisions) else 2

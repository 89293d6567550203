"""Small changes that bring an expression to the form in which a teacher would work it."""

import re
from fractions import Fraction

from solver.core.expression import WHOLE_DIVISIONS, Expression, Number, Operation, map_operands
from solver.core.patterns import regex
from solver.solving.story.text import Story, per_story

_PI_STATEMENT = regex(
    r"(?:π|圆周率|∏|兀)\)?(?:的?(?:近似)?值)?(?:[取≈=为是用按以约]|大约|等于|近似值?){1,3}"
    r"\(?(3(?:\.1[0-9]{0,9})?|22/7)(?![0-9]|\.[0-9])"
)


@per_story
def find_stated_pi(story: Story) -> re.Match[str] | None:
    """Its first group is the value."""
    return _PI_STATEMENT.search(story.plain)


def tidy(story: Story, expression: Expression) -> Expression:
    """Give π the value that the story states, and drop the rounding from a division that comes out even."""
    stated_pi = find_stated_pi(story)

    def visit(node: Expression) -> Expression:
        if isinstance(node, Number):
            return Number(Fraction(stated_pi[1]), "π") if stated_pi and node.written == "π" else node
        step = map_operands(node, visit)
        if step.operator in ("floor", "ceil") and step.front.value % step.back.value == 0:
            return Operation("/", step.front, step.back)
        return step

    return visit(expression)


def open_last_division(expression: Expression) -> tuple[Expression, Operation | None]:
    """A last `floor`, `ceil` or `mod` as a plain division, for one set of rules to finish; and itself."""
    if isinstance(expression, Operation) and expression.operator in WHOLE_DIVISIONS:
        return Operation("/", expression.front, expression.back), expression
    return expression, None


def spelt_out_remainder(expression: Expression) -> Operation | None:
    """The 26÷4 of 26－⌊26÷4⌋×4."""
    if not isinstance(expression, Operation) or expression.operator != "-":
        return None
    taken = expression.back
    if not isinstance(taken, Operation) or taken.operator != "*":
        return None
    for groups, size in ((taken.front, taken.back), (taken.back, taken.front)):
        if groups == Operation("floor", expression.front, size):
            return Operation("/", expression.front, size)
    return None

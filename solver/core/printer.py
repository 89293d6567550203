"""Expression trees as text, for programs and for pupils."""

from collections.abc import Callable

from solver.core.expression import (
    PRECEDENCE,
    WHOLE_DIVISIONS,
    Expression,
    Number,
    Operation,
    Operator,
    chained,
)
from solver.core.numbers import write_exact

SCHOOL_SIGNS = {"+": "＋", "-": "－", "*": "×", "/": "÷", "=": "＝"}
SCHOOL_SIGNS |= {"floor": "÷↓", "ceil": "÷↑", "mod": "÷…", "^": "^", "gcd": "GCD", "lcm": "LCM"}
SCHOOL_SIGNS |= {"equals": "≡", "answer": "＝…", "<=": "≤", "<": "＜", "max": "MAX", "min": "MIN"}
"""A short sign for each operator, the same in every language, for trees and charts."""
_WHOLE_DIVISION_SYMBOLS = {"floor": "⌊{}÷{}⌋", "ceil": "⌈{}÷{}⌉", "mod": "{} mod {}"}
_LIST_BRACKETS = {"gcd": ("(", ")"), "lcm": ("[", "]")}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SCHOOL_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))


def write_plain(expression: Expression) -> str:
    """`50-3*12`: digits, `+ - * / ^`, round brackets, and calls such as `ceil(26/4)` and `gcd(4,6)`."""
    if isinstance(expression, Number):
        return expression.written if expression.is_unknown else write_exact(expression.value)
    if expression.operator in ("floor", "ceil"):
        return f"{expression.operator}({write_plain(Operation('/', expression.front, expression.back))})"
    if expression.operator not in PRECEDENCE:
        return f"{expression.operator}({write_plain(expression.front)},{write_plain(expression.back)})"

    def operand(child: Expression, is_back: bool) -> str:
        text = write_plain(child)
        is_compound_leaf = isinstance(child, Number) and (child.value < 0 or "/" in text)
        return f"({text})" if is_compound_leaf or _needs_brackets(expression, child, is_back) else text

    return operand(expression.front, False) + expression.operator + operand(expression.back, True)


def spell(number: Number) -> str:
    return number.written or write_exact(number.value)


def write_school(
    expression: Expression,
    spell_number: Callable[[Number], str] = spell,
    *,
    in_words: Callable[[Operator, str], str] | None = None,
) -> str:
    """`[50－(3＋2)×4]÷6`: brackets grow from round to square to curly, and `/` is only a fraction bar.

    A power is `5²`, a greatest common divisor `(12, 18)` and a least common multiple `[4, 6]`. A whole
    division is `⌊26÷4⌋`, `⌈26÷4⌉` or `26 mod 4`, or what `in_words` makes of its operator and `26÷4`.
    """

    def operand(parent: Operation, child: Expression, is_back: bool) -> tuple[str, int]:
        text, depth = write(child)
        if isinstance(child, Number):
            is_enclosed = child.value < 0 or (parent.operator == "^" and any(sign in text for sign in "/%"))
        else:
            is_phrase = child.operator == "mod" or (
                in_words is not None and child.operator in WHOLE_DIVISIONS
            )
            is_enclosed = is_phrase or _needs_brackets(parent, child, is_back)
        if not is_enclosed:
            return text, depth
        opening, closing = _SCHOOL_BRACKETS[min(depth, len(_SCHOOL_BRACKETS) - 1)]
        return opening + text + closing, depth + 1

    def write(node: Expression) -> tuple[str, int]:
        if isinstance(node, Number):
            return spell_number(node), 0
        if node.operator in _LIST_BRACKETS:
            opening, closing = _LIST_BRACKETS[node.operator]
            return opening + ", ".join(write(each)[0] for each in chained(node)) + closing, 0
        if node.operator == "^":
            base, depth = operand(node, node.front, False)
            return base + str(node.back.value).translate(_RAISED), depth
        infix = Operation("/", node.front, node.back) if node.operator in WHOLE_DIVISIONS else node
        (front, front_depth), (back, back_depth) = (
            operand(infix, node.front, False),
            operand(infix, node.back, True),
        )
        text, depth = front + SCHOOL_SIGNS[infix.operator] + back, max(front_depth, back_depth)
        if infix is node:
            return text, depth
        if in_words:
            return in_words(node.operator, text), depth
        return _WHOLE_DIVISION_SYMBOLS[node.operator].format(front, back), depth

    return write(expression)[0]


def _needs_brackets(parent: Operation, child: Expression, is_back: bool) -> bool:
    if isinstance(child, Number) or child.operator not in PRECEDENCE:
        return False
    inner, outer = PRECEDENCE[child.operator], PRECEDENCE[parent.operator]
    # a+(b+c) keeps its brackets: the text shows the order in which the steps were taken.
    return inner < outer or (inner == outer and (is_back or parent.operator == "^"))

"""Expression trees as text, for programs and for pupils."""

from collections.abc import Callable

from solver.arithmetic.expression import PRECEDENCE, Expression, Number, Operation
from solver.arithmetic.numbers import write_exact

SCHOOL_SIGNS = {"+": "＋", "-": "－", "*": "×", "/": "÷", "=": "＝"}
_SCHOOL_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))


def write_plain(expression: Expression) -> str:
    """`50-3*12`: digits, `+ - * / ^`, round brackets, and calls such as `ceil(26/4)` and `gcd(4,6)`."""
    if isinstance(expression, Number):
        return write_exact(expression.value)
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


def write_school(expression: Expression, spell_number: Callable[[Number], str] = spell) -> str:
    """`[50－(3＋2)×4]÷6`: brackets grow from round to square to curly, and `/` is only a fraction bar."""

    def write(node: Expression) -> tuple[str, int]:
        if isinstance(node, Number):
            return spell_number(node), 0
        parts, depths = [], []
        for child, is_back in ((node.front, False), (node.back, True)):
            text, depth = write(child)
            if _needs_brackets(node, child, is_back) or (isinstance(child, Number) and child.value < 0):
                opening, closing = _SCHOOL_BRACKETS[min(depth, len(_SCHOOL_BRACKETS) - 1)]
                text, depth = opening + text + closing, depth + 1
            parts.append(text)
            depths.append(depth)
        return SCHOOL_SIGNS[node.operator].join(parts), max(depths)

    return write(expression)[0]


def _needs_brackets(parent: Operation, child: Expression, is_back: bool) -> bool:
    if isinstance(child, Number) or child.operator not in PRECEDENCE:
        return False
    inner, outer = PRECEDENCE[child.operator], PRECEDENCE[parent.operator]
    # a+(b+c) keeps its brackets: the text shows the order in which the steps were taken.
    return inner < outer or (inner == outer and (is_back or parent.operator == "^"))

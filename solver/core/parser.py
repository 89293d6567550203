"""Text to expression trees: data set equations, school notation and what teachers type."""

import re
import unicodedata
from fractions import Fraction
from typing import cast

from solver.core.expression import EXPONENTS, Expression, Number, Operation, Operator, joined, size
from solver.core.messages import SuanshuError
from solver.core.numbers import MAX_BITS, PI, bits

MAX_LENGTH = 400
MAX_LEAVES = 100
_MAX_NESTING = 40
_MAX_EXPONENT = 10

_LOOKALIKES = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "⁄": "/", "∕": "/", "²": "^2", "³": "^3"}
    | dict.fromkeys("✕✖xX·⋅", "×")
    | dict.fromkeys("【〔", "[")
    | dict.fromkeys("】〕", "]")
)
_SIGNS = {"×": "*", "÷": "/"}
CLOSING = {"(": ")", "[": "]", "{": "}"}
_MIXED = r"(?P<whole>[0-9]+)(?:\s*又\s*|\s+|(?P<open>\())(?P<top>[0-9]+)/(?P<bottom>[0-9]+)(?(open)\))"
_FRACTION = r"(?<![/^])(?P<fraction>[0-9]+/[0-9]+)(?![0-9./%^])"
_CALLS = ("floor", "ceil", "mod", "gcd", "lcm")
_REST = rf"(?P<decimal>[0-9]+(?:\.[0-9]+)?%?)|{'|'.join(_CALLS)}|\S"
_TOKENS = {False: re.compile(f"{_MIXED}|{_REST}"), True: re.compile(f"{_MIXED}|{_FRACTION}|{_REST}")}


def parse(text: str, *, fractions: bool = False) -> Expression:
    """Read an expression, or raise SuanshuError.

    With `fractions`, `3/4` is one number, as on a worksheet; without, it is a division. A power above
    the third becomes repeated multiplication. The tree may still divide by zero.
    """
    if len(text) > MAX_LENGTH:
        raise SuanshuError("arithmetic.too_long")
    tokens = [_token(match) for match in _TOKENS[fractions].finditer(_fold(text))]
    parser = _Parser(tokens)
    expression = parser.sum()
    if parser.peek() is not None:
        raise parser.unexpected()
    return _within_size(expression)


def _fold(text: str) -> str:
    # A space keeps the 3 of 3½ apart from the 1/2 that the glyph unfolds to.
    spaced = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text.translate(_LOOKALIKES))
    return unicodedata.normalize("NFKC", spaced).translate(_LOOKALIKES)


def _token(match: re.Match[str]) -> Number | str:
    written = match[0]
    try:
        if match["whole"]:
            part = f"{match['top']}/{match['bottom']}"
            return Number(int(match["whole"]) + Fraction(part), f"{match['whole']}又{part}")
        if match.lastgroup in ("fraction", "decimal"):
            return Number(Fraction(written.rstrip("%")) / (100 if written.endswith("%") else 1), written)
    except ZeroDivisionError:
        raise SuanshuError("arithmetic.division_by_zero") from None
    return Number(PI, "π") if written == "π" else _SIGNS.get(written, written)


def _within_size(expression: Expression) -> Expression:
    if size(expression) > MAX_LEAVES:
        raise SuanshuError("arithmetic.too_long")
    if _most_bits(expression) > MAX_BITS:
        raise SuanshuError("arithmetic.too_large")
    return expression


def _most_bits(expression: Expression) -> int:
    """A bound on the size of the value and of every step to it, found without working any out."""
    if isinstance(expression, Number):
        return bits(expression.value)
    if expression.operator == "^":
        return _most_bits(expression.front) * int(expression.back.value)
    return _most_bits(expression.front) + _most_bits(expression.back) + 1


def _as_division(tree: Expression) -> tuple[Expression, Expression] | None:
    """Dividend and divisor, also where the last `3/20` of `43*3/20` was read as a fraction."""
    if isinstance(tree, Number):
        if not re.fullmatch("[0-9]+/[0-9]+", tree.written):
            return None
        top, bottom = (Number(Fraction(part), part) for part in tree.written.split("/"))
        return top, bottom
    if tree.operator == "*" and isinstance(tree.back, Number) and (parts := _as_division(tree.back)):
        return Operation("*", tree.front, parts[0]), parts[1]
    return (tree.front, tree.back) if tree.operator == "/" else None


class _Parser:
    def __init__(self, tokens: list[Number | str]) -> None:
        self._remaining = tokens[::-1]
        self._nesting = 0

    def peek(self) -> Number | str | None:
        return self._remaining[-1] if self._remaining else None

    def unexpected(self) -> SuanshuError:
        token = self.peek()
        if token is None:
            return SuanshuError("arithmetic.unfinished")
        return SuanshuError("arithmetic.unexpected", found=token if isinstance(token, str) else token.written)

    def sum(self) -> Expression:
        tree = self._product()
        while self.peek() in ("+", "-"):
            tree = Operation(cast(Operator, self._remaining.pop()), tree, self._product())
        return tree

    def _product(self) -> Expression:
        tree = self._power()
        while self.peek() in ("*", "/"):
            tree = Operation(cast(Operator, self._remaining.pop()), tree, self._power())
        return tree

    def _power(self) -> Expression:
        is_negative = self._take("-")
        tree = self._operand()
        if self._take("^"):
            exponent = self._operand()
            is_small = isinstance(exponent, Number) and exponent.value in range(1, _MAX_EXPONENT + 1)
            if not is_small or self.peek() == "^":
                raise SuanshuError("arithmetic.power", limit=_MAX_EXPONENT)
            if exponent.value in EXPONENTS:
                tree = _within_size(Operation("^", tree, exponent))
            else:
                tree = _within_size(joined("*", [tree] * int(exponent.value)))
        if not is_negative:
            return tree
        if isinstance(tree, Number):
            return Number(-tree.value, f"-{tree.written}" if tree.value > 0 and tree.written else "")
        return Operation("-", Number(Fraction(0)), tree)

    def _operand(self) -> Expression:
        token = self.peek()
        if isinstance(token, Number):
            self._remaining.pop()
            return token
        if token in _CALLS:
            return self._call(cast(Operator, self._remaining.pop()))
        return self._bracketed(most=1)[0]

    def _call(self, name: Operator) -> Expression:
        """`floor(a/b)`, `ceil(a/b)`, `mod(a,b)`, and `gcd` or `lcm` of two or more."""
        if name in ("floor", "ceil"):
            [inner] = self._bracketed(most=1)
            if parts := _as_division(inner):
                return Operation(name, *parts)
        elif len(operands := self._bracketed(most=2 if name == "mod" else MAX_LEAVES)) > 1:
            return joined(name, operands)
        raise SuanshuError("arithmetic.unexpected", found=name)

    def _bracketed(self, most: int) -> list[Expression]:
        token = self.peek()
        if not isinstance(token, str) or token not in CLOSING:
            raise self.unexpected()
        self._remaining.pop()
        self._nesting += 1
        if self._nesting > _MAX_NESTING:
            raise SuanshuError("arithmetic.too_long")
        trees = [self.sum()]
        while len(trees) < most and self._take(","):
            trees.append(self.sum())
        if not self._take(CLOSING[token]):
            raise self.unexpected()
        self._nesting -= 1
        return trees

    def _take(self, sign: str) -> bool:
        found = self.peek() == sign
        if found:
            self._remaining.pop()
        return found

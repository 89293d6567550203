"""Arithmetic with letters, shapes and blanks in it: `3(x+1.5)`, `x:12`, `□×8`, `_/20`.

A term is an expression tree whose unknown leaves have no value yet, so ask `value`, not `term.value`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

from solver.core.expression import APPLY, PRECEDENCE, Expression, Number, Operation, Operator, leaves
from solver.core.messages import SuanshuError
from solver.core.numbers import MAX_BITS, bits, decimal_places, recurring_value, write_exact
from solver.core.parser import CLOSING, MAX_LENGTH, parse
from solver.core.patterns import regex
from solver.core.polynomials import Polynomial, write_monomial
from solver.core.printer import SCHOOL_SIGNS, spell
from solver.language.units import meanings

Term = Expression
Sides = tuple[Term, Term]
SHAPES = "□△○☆◇▽■▲●★◆♡♥甲乙丙ㄅㄆㄇ"
TERM = rf"[-+×÷*·/:^²³%π又.()\[\]{{}}0-9\u0307¼-¾⅐-⅞a-z_{SHAPES} ]+"
"""A pattern for the characters of a term, in folded text."""

_NUMBER = r"[0-9]+(?:[又 ][0-9]+/[0-9]+|\([0-9]+/[0-9]+\)|/[0-9]+(?![0-9.%])|(?:\.[0-9]+)?%|\.[0-9]+)?"
_RECURRING = r"([0-9]+)\.([0-9]*?)([0-9]\u0307(?:[0-9]*\u0307)?)"
_TOKEN = regex(rf"{_RECURRING}|(?P<number>[0-9]*[¼-¾⅐-⅞]|{_NUMBER}|π)|\S")
_SIGNS: dict[str, Operator] = {"+": "+", "-": "-", "×": "*", "*": "*", "·": "*", "÷": "/"}
_RAISED = {"²": 2, "³": 3}
_DEEPEST = 20
_TIGHT = 2.5


@dataclass(frozen=True)
class Joined(Operation):
    """A product or quotient that isn't written with × or ÷."""

    sign: str = ""
    """Empty for `3x`; or `/` or `:`."""


@dataclass(frozen=True)
class Bracketed(Operation):
    """A step whose brackets show a grouping, though the order of operations may not need them."""


def symbol(name: str) -> Number:
    return Number(Fraction(1), name, is_unknown=True)


def read_term(folded: str, first_blank: int = 1) -> Term | None:
    """None for anything else. Each `_` is a symbol of its own: `_1`, `_2` and so on."""
    words = re.findall("[a-z]{2,}", folded)
    if len(folded) > MAX_LENGTH or any(len(word) > 3 or meanings(word) for word in words):
        return None
    blanks = count(first_blank)
    try:
        parser = _Parser([_token(found, lambda: f"_{next(blanks)}") for found in _TOKEN.finditer(folded)])
        term = parser.ratio()
    except SuanshuError:
        return None
    return None if parser.tokens else term


def symbols(*terms: Term) -> list[str]:
    return list(dict.fromkeys(leaf.written for term in terms for leaf in leaves(term) if leaf.is_unknown))


def value(term: Term, values: Mapping[str, Fraction] = {}) -> Fraction | None:
    """None where a symbol has no value, or the term divides by zero or grows out of bounds."""
    if isinstance(term, Number):
        return values.get(term.written) if term.is_unknown else term.value
    front, back = value(term.front, values), value(term.back, values)
    if front is None or back is None or (term.operator == "/" and not back):
        return None
    result = APPLY[term.operator](front, back)
    return result if bits(result) <= MAX_BITS else None


def substituted(term: Term, values: Mapping[str, Term]) -> Term:
    """`3x` becomes `3×2`."""
    if isinstance(term, Number):
        return values.get(term.written, term) if term.is_unknown else term
    front, back = substituted(term.front, values), substituted(term.back, values)
    if isinstance(term, Joined) and term.sign != ":" and (front, back) != (term.front, term.back):
        return Operation(term.operator, front, back)
    return replace(term, front=front, back=back)


def without_times(term: Term) -> Term:
    """`x×4` as `4x`."""
    if isinstance(term, Number):
        return term
    front, back = without_times(term.front), without_times(term.back)
    if term.operator == "*" and isinstance(front, Number) and isinstance(back, Number):
        number, letter = (back, front) if front.is_unknown and not back.is_unknown else (front, back)
        if letter.is_unknown and letter.written.isascii() and letter.written.isalpha():
            return Joined("*", number, letter)
    return replace(term, front=front, back=back)


def as_solved(term: Term, values: Mapping[str, Fraction]) -> Expression:
    """As a `Program` keeps it: in the ordinary signs, and with each unknown carrying its value."""
    if isinstance(term, Number):
        return replace(term, value=values[term.written]) if term.is_unknown else term
    return Operation(term.operator, as_solved(term.front, values), as_solved(term.back, values))


def as_quotient(term: Term) -> tuple[Polynomial, Polynomial]:
    """A numerator and a denominator, not in lowest terms."""
    one = Polynomial.of(1)
    if isinstance(term, Number):
        return Polynomial.of(term.written if term.is_unknown else term.value), one
    (top, bottom), (other_top, other_bottom) = as_quotient(term.front), as_quotient(term.back)
    if term.operator == "^":
        is_cube = term.back.value == 3
        top, bottom = top * top * (top if is_cube else one), bottom * bottom * (bottom if is_cube else one)
    elif term.operator == "*":
        top, bottom = top * other_top, bottom * other_bottom
    elif term.operator == "/":
        top, bottom = top * other_bottom, bottom * other_top
    else:
        first, second = top * other_bottom, other_top * bottom
        top, bottom = first + second if term.operator == "+" else first - second, bottom * other_bottom
    return (top, bottom) if bottom.degree else (top * Polynomial.of(1 / bottom.coefficient()), one)


def polynomial(term: Term) -> Polynomial | None:
    """None where it divides by a symbol. Raises ZeroDivisionError where it divides by zero."""
    top, bottom = as_quotient(term)
    return None if bottom.degree else top


def number_like(amount: Fraction, terms: Iterable[Term]) -> Number:
    """Written as a fraction where the terms have fractions and no decimals, or where no decimal will do."""
    spellings = [spell(leaf) for term in terms for leaf in leaves(term) if not leaf.is_unknown]
    has_fractions = any("/" in each for each in spellings) and not any("." in each for each in spellings)
    is_fraction = has_fractions or decimal_places(amount) is None
    return Number(amount, str(amount) if is_fraction else write_exact(amount))


def write_polynomial(form: Polynomial, like: Iterable[Term] = ()) -> str:
    """`m－8a`, `2x＋3`: what is added comes first, and among that the higher powers."""
    text, models = "", list(like)
    for monomial, factor in sorted(form.terms.items(), key=lambda each: (each[1] < 0, -len(each[0]))):
        number = "" if monomial and abs(factor) == 1 else spell(number_like(abs(factor), models))
        number = f"({number})" if monomial and "/" in number else number
        text += ("－" if factor < 0 else "＋" * bool(text)) + number + write_monomial(monomial)
    return text or "0"


def write_term(term: Term) -> str:
    """In school signs, with only the brackets that it needs."""
    return _write(term)[0]


def _rank(term: Term) -> float:
    if isinstance(term, Number):
        return 0.5 if term.value < 0 else 4
    if isinstance(term, Joined):
        return 0 if term.sign == ":" else _TIGHT
    return PRECEDENCE[term.operator]


def _write(term: Term) -> tuple[str, int]:
    """The text, and how deep its brackets go."""
    if isinstance(term, Number):
        return "（ ）" if term.written.startswith("_") else spell(term), 0
    sign = term.sign if isinstance(term, Joined) else SCHOOL_SIGNS[term.operator]
    parts = []
    for child, is_back in ((term.front, False), (term.back, True)):
        text, depth = _write(child)
        is_enclosed = _rank(child) < _rank(term) or (_rank(child) == _rank(term) and (is_back or sign == "^"))
        is_enclosed |= _rank(term) >= _TIGHT and isinstance(child, Number) and "/" in text
        is_enclosed |= isinstance(child, Bracketed) or (sign == "^" and text.endswith("%"))
        opening, closing = ("()", "[]", "{}")[min(depth, 2)]
        parts.append((opening + text + closing, depth + 1) if is_enclosed else (text, depth))
    (front, front_depth), (back, back_depth) = parts
    text = front + "²³"[back == "3"] if sign == "^" else front + sign + back
    return text, max(front_depth, back_depth)


def _token(found: re.Match[str], next_blank: Callable[[], str]) -> Term | str:
    if found[1]:
        return Number(recurring_value(found[1], found[2], found[3].replace("\u0307", "")), found[0])
    if found["number"]:
        return parse(found[0], fractions=True)
    if found[0] == "_":
        return symbol(next_blank())
    return symbol(found[0]) if found[0] in SHAPES or "a" <= found[0] <= "z" else found[0]


class _Parser:
    def __init__(self, tokens: list[Term | str]) -> None:
        self.tokens = tokens[::-1]
        self._depth = 0

    def ratio(self) -> Term:
        term = self._chain("+-", lambda: self._chain("×*·÷", self._tight))
        if self._take(":"):
            return Joined("/", term, self._chain("+-", lambda: self._chain("×*·÷", self._tight)), ":")
        return term

    def _chain(self, signs: str, operand: Callable[[], Term]) -> Term:
        term = operand()
        while sign := self._take(signs):
            term = Operation(_SIGNS[sign], term, operand())
        return term

    def _tight(self) -> Term:
        """`12÷3x` divides by 3x, and `6÷x/2` by x/2."""
        term = self._power()
        while self.tokens:
            if self._take("/"):
                term = Joined("/", term, self._power(), "/")
            elif self._starts_factor():
                term = Joined("*", term, self._power())
                if not symbols(term) and "π" not in map(spell, leaves(term)):
                    raise SuanshuError("arithmetic.unfinished")
            else:
                break
        return term

    def _starts_factor(self) -> bool:
        """A shape or a blank after a number is one of its digits."""
        token = self.tokens[-1]
        return token in ("(", "[") or (isinstance(token, Number) and token.written.isalpha())

    def _power(self) -> Term:
        term = self._operand()
        if raised := self._take("²³"):
            return Operation("^", term, Number(Fraction(_RAISED[raised])))
        if not self._take("^"):
            return term
        if not isinstance(exponent := self._operand(), Number) or spell(exponent) not in ("2", "3"):
            raise SuanshuError("arithmetic.unfinished")
        return Operation("^", term, exponent)

    def _operand(self) -> Term:
        token = self.tokens.pop() if self.tokens else ""
        if not isinstance(token, str):
            return token
        if token == "-" and self.tokens and isinstance(number := self.tokens[-1], Number):
            self.tokens.pop()
            if not number.is_unknown and (not self.tokens or self.tokens[-1] not in ("²", "³", "^")):
                return Number(-number.value, f"-{spell(number)}")
        self._depth += 1
        if token not in CLOSING or self._depth > _DEEPEST:
            raise SuanshuError("arithmetic.unfinished")
        term = self.ratio()
        if not self._take(CLOSING[token]):
            raise SuanshuError("arithmetic.unfinished")
        self._depth -= 1
        return term

    def _take(self, signs: str) -> str:
        token = self.tokens[-1] if self.tokens else None
        if isinstance(token, str) and token in signs:
            self.tokens.pop()
            return token
        return ""

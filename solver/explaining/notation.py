"""Numbers in the question's own form: a percentage, a fraction, a decimal, 八五折."""

from fractions import Fraction
from math import trunc

from solver.arithmetic.expression import Expression, Number, leaves
from solver.arithmetic.numbers import decimal_places, write_decimal, write_exact
from solver.arithmetic.printer import spell
from solver.explaining.asking import Form
from solver.explaining.dimensions import PURE
from solver.explaining.outcome import Outcome

_DIGITS = "零一二三四五六七八九"
_LONGEST_DECIMAL = 6
_APPROXIMATE_PLACES = 2


def write_fraction(value: Fraction, *, mixed: bool = False) -> str:
    whole = trunc(value)
    return f"{whole}又{abs(value - whole)}" if mixed and whole and value != whole else str(value)


def ends_soon(value: Fraction) -> bool:
    places = decimal_places(value)
    return places is not None and places <= _LONGEST_DECIMAL


def write_unrounded(value: Fraction, places: int) -> str:
    """`23.33…`: enough digits to show which way it rounds."""
    if ends_soon(value):
        return write_exact(value)
    shown = max(places + 1, _APPROXIMATE_PLACES)
    return write_decimal(Fraction(trunc(value * 10**shown), 10**shown), shown) + "…"


class Notation:
    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        story = outcome.story
        self._mixed = story.has("带分数") or any("又" in leaf.written for leaf in leaves(outcome.expression))
        self._mixed &= not story.has("假分数")
        self._wants_decimal = story.has("[用以成]小数")
        self._wants_fraction = story.has("[用以成](?:最简|带|假)?分数") or outcome.ask.form in (
            "fraction",
            "ratio",
        )

    def step(self, node: Expression) -> str:
        """A number on the way to the answer, written like the numbers that it came from."""
        if isinstance(node, Number):
            return spell(node)
        if node is self._outcome.expression:
            return self._result()
        spellings = [leaf.written for leaf in leaves(node)]
        is_share = self._outcome.dimensions.of(node) == PURE and "π" not in spellings
        if is_share and any("%" in written for written in spellings) and ends_soon(node.value):
            return write_exact(node.value * 100) + "%"
        return self._plain(node.value, node)

    def _result(self) -> str:
        outcome = self._outcome
        value = outcome.expression.value
        if outcome.rounding and not outcome.unit_change:
            return self.unrounded()
        if outcome.ask.form in ("percent", "discount", "tenths") and ends_soon(value):
            return write_exact(value * 100) + "%"
        return self._plain(value, outcome.expression)

    def unrounded(self) -> str:
        rounding = self._outcome.rounding
        assert rounding is not None
        if self._outcome.ask.form == "percent":
            return write_unrounded(rounding.before * 100, rounding.places - 2) + "%"
        return write_unrounded(rounding.before, rounding.places)

    def _plain(self, value: Fraction, source: Expression) -> str:
        if (not ends_soon(value) and decimal_places(value) is None) or self._keeps_fractions(source):
            return write_fraction(value, mixed=self._mixed)
        return write_exact(value)

    def _keeps_fractions(self, source: Expression) -> bool:
        if self._wants_decimal or self._wants_fraction:
            return not self._wants_decimal
        spellings = [spell(leaf) for leaf in leaves(source)]
        has_decimals = any("." in written or written == "π" for written in spellings)
        return not has_decimals and any("/" in written for written in spellings)

    def number(self, value: Fraction) -> str:
        """A final value, without its unit."""
        outcome = self._outcome
        if outcome.rounding and outcome.ask.form == "percent":
            return write_decimal(value * 100, outcome.rounding.places - 2) + "%"
        if outcome.rounding:
            return write_decimal(value, outcome.rounding.places)
        if (
            isinstance(outcome.expression, Number)
            and outcome.ask.form == "number"
            and value == outcome.expression.value
        ):
            return spell(outcome.expression)
        return self._in_form(value, outcome.ask.form) or self._plain(value, outcome.expression)

    def _in_form(self, value: Fraction, form: Form) -> str | None:
        hundredths = value * 100
        if form == "ratio":
            return f"{value.numerator}:{value.denominator}"
        if form in ("discount", "tenths") and hundredths.denominator == 1 and 10 <= hundredths < 100:
            tens, ones = divmod(int(hundredths), 10)
            if form == "tenths":
                return f"{_DIGITS[tens]}成{_DIGITS[ones] if ones else ''}"
            digits = "0123456789" if self._outcome.story.script == "zh-Hant" else _DIGITS
            return f"{digits[tens]}{digits[ones] if ones else ''}折"
        if form not in ("percent", "discount", "tenths"):
            return None
        if ends_soon(value):
            return write_exact(hundredths) + "%"
        return self._outcome.story.say("explaining.about", amount=write_decimal(hundredths, 1) + "%")

    def approximation(self) -> str:
        """`23.33` or `33.3%` for an answer that never ends, in a problem that has no fractions of its own."""
        outcome = self._outcome
        if decimal_places(outcome.value) is not None:
            return ""
        if outcome.ask.form in ("percent", "discount", "tenths"):
            return write_decimal(outcome.value * 100, 1) + "%"
        if self._keeps_fractions(outcome.expression) or isinstance(outcome.expression, Number):
            return ""
        return write_decimal(outcome.value, _APPROXIMATE_PLACES)

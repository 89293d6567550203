"""Numbers in the question's own form: a percentage, a fraction, a decimal, 八五折."""

from fractions import Fraction
from math import trunc

from solver.core.expression import Expression, Number, Operation, amounts, operations
from solver.core.numbers import decimal_places, write_decimal, write_exact
from solver.core.printer import spell
from solver.language.lexicon import ZERO_TO_NINE
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.stated import PURE
from solver.solving.story.wanted import Form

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


def _divides_one(step: Operation) -> bool:
    return step.operator == "/" and step.front.value == 1


class Notation:
    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        story = outcome.story
        self._mixed = story.has("带分数") or any("又" in leaf.written for leaf in amounts(outcome.expression))
        self._mixed &= not story.has("假分数")
        self._wants_decimal = story.has("[用以成为]小数")
        self._wants_fraction = story.has("[用以成为](?:带|假)?分数|最简分数|约分") or outcome.ask.form in (
            "fraction",
            "ratio",
        )

    @property
    def is_percentage(self) -> bool:
        ask = self._outcome.ask
        if ask.form == "number" and not ask.unit and not self._wants_fraction and not self._wants_decimal:
            # Beside a fraction, a percentage is only another way to write a number: 4/5÷80% is 1.
            expression = self._outcome.expression
            has_fraction = any("/" in leaf.written for leaf in amounts(expression))
            return self._is_share_in_percent(expression) and not has_fraction
        return ask.form in ("percent", "discount", "tenths")

    def _is_share_in_percent(self, node: Expression) -> bool:
        """1＋40% is 140%."""
        if self._outcome.dimensions.of(node) != PURE:
            return False
        others = [leaf for leaf in amounts(node) if "%" not in leaf.written]
        return others != amounts(node) and all(leaf.value == 1 or "/" in leaf.written for leaf in others)

    def step(self, node: Expression) -> str:
        """A number on the way to the answer, written like the numbers that it came from."""
        if isinstance(node, Number):
            return spell(node)
        if node is self._outcome.expression:
            return self._result()
        if self._is_share_in_percent(node) and ends_soon(node.value):
            return write_exact(node.value * 100) + "%"
        return self._plain(node.value, node)

    def _result(self) -> str:
        outcome = self._outcome
        value = outcome.expression.value
        if outcome.rounding and not outcome.unit_change:
            return self.unrounded()
        if self.is_percentage and ends_soon(value):
            return write_exact(value * 100) + "%"
        return self._plain(value, outcome.expression)

    def unrounded(self) -> str:
        rounding = self._outcome.rounding
        assert rounding is not None
        if self._outcome.ask.form == "percent":
            return write_unrounded(rounding.before * 100, rounding.places - 2) + "%"
        return write_unrounded(rounding.before, rounding.places)

    def _plain(self, value: Fraction, source: Expression) -> str:
        if decimal_places(value) is None or self._keeps_fractions(source):
            return write_fraction(value, mixed=self._mixed)
        return write_exact(value)

    def _keeps_fractions(self, source: Expression) -> bool:
        if self._wants_decimal or self._wants_fraction:
            return not self._wants_decimal
        spellings = [spell(leaf) for leaf in amounts(source)]
        has_decimals = any("." in written or written == "π" for written in spellings)
        unit = self._outcome.ask.unit
        # Three cakes among four children is 3/4 of a cake each.
        cuts_things = source is self._outcome.expression and unit is not None and unit.counts
        cuts_things &= self._outcome.value < 1
        # 1÷4 and 1÷6 are a day's share of the work: 1/4＋1/6, not 0.25＋1/6.
        is_share = source is not self._outcome.expression and any(map(_divides_one, operations(source)))
        return not has_decimals and (cuts_things or is_share or any("/" in written for written in spellings))

    def number(self, value: Fraction) -> str:
        """A final value, without its unit."""
        outcome = self._outcome
        if outcome.rounding and outcome.ask.form == "percent":
            return write_decimal(value * 100, outcome.rounding.places - 2) + "%"
        if outcome.rounding:
            return write_decimal(value, outcome.rounding.places)
        changes_form = self._wants_decimal or self._wants_fraction or outcome.ask.form != "number"
        if isinstance(outcome.expression, Number) and value == outcome.expression.value and not changes_form:
            return spell(outcome.expression)
        return self._in_form(value, outcome.ask.form) or self._plain(value, outcome.expression)

    def _in_form(self, value: Fraction, form: Form) -> str | None:
        hundredths = value * 100
        if form == "ratio":
            return f"{value.numerator}:{value.denominator}"
        if form in ("discount", "tenths") and hundredths.denominator == 1 and 10 <= hundredths < 100:
            tens, ones = divmod(int(hundredths), 10)
            if form == "tenths":
                return f"{ZERO_TO_NINE[tens]}成{ZERO_TO_NINE[ones] if ones else ''}"
            digits = "0123456789" if self._outcome.story.script == "zh-Hant" else ZERO_TO_NINE
            return f"{digits[tens]}{digits[ones] if ones else ''}折"
        if not self.is_percentage:
            return None
        if ends_soon(value):
            return write_exact(hundredths) + "%"
        return self._outcome.story.say("explaining.about", amount=write_decimal(hundredths, 1) + "%")

    def approximation(self) -> str:
        """`23.33` or `33.3%` for an answer that never ends, in a problem that has no fractions of its own."""
        outcome = self._outcome
        if decimal_places(outcome.value) is not None:
            return ""
        if self.is_percentage:
            return write_decimal(outcome.value * 100, 1) + "%"
        if self._keeps_fractions(outcome.expression) or isinstance(outcome.expression, Number):
            return ""
        return write_decimal(outcome.value, _APPROXIMATE_PLACES)

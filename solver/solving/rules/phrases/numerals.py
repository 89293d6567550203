"""A number as it is written: `3/8`, `0.4545…`, `三万五千`, `八五折`."""

import re
from fractions import Fraction

from solver.language import terms
from solver.language.calculations import with_dots
from solver.language.lexicon import NUMERALS, ONE_TO_NINE
from solver.language.quantities.numerals import DIGITS, numeral_value
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.values import Value
from solver.solving.rules.phrases.writing import RECURS

FIGURE = r"[0-9]+(?:\.[0-9]+)?(?:[又 ][0-9]+)?(?:/[0-9]+)?"


@phrase("figure", rf"<:[-+]?{FIGURE}%?>")
def _figure(at: Context, written: str) -> Value | None:
    term = terms.read_term(written.removeprefix("+"))
    return Value(term.value, written.removeprefix("+")) if term and not re.match("0[0-9]", written) else None


@phrase("figure", rf"<:[0-9]+\.[0-9{RECURS}]+[{RECURS}…⋯.]+>")
def _recurring(at: Context, written: str) -> Value | None:
    term = terms.read_term(with_dots(written))
    return Value(term.value, written) if term else None


@phrase("figure", rf"<:[{NUMERALS}点]+|[0-9.]+[万亿]|[0-9]+[万亿][0-9万千]+>")
def _numeral(at: Context, written: str) -> Value | None:
    number = None if written.endswith("点") else numeral_value(written)
    return None if number is None else Value(number, written * (written[:-1].isascii() and len(written) > 1))


@phrase("figure", "<count>分之<figure>")
def _spoken_fraction(at: Context, below: int, above: Value) -> Value:
    return Value(above.number / below, f"{above.printed}%" if below == 100 else f"{above.whole}/{below}")


@phrase("figure", "负<figure>")
def _negative(at: Context, value: Value) -> Value:
    return Value(-value.number, f"-{value.printed}")


@phrase("figure", rf"打?<:[1-9{ONE_TO_NINE}两]>\.?<:[1-9{ONE_TO_NINE}]?>折")
@phrase("figure", f"<:[1-9{ONE_TO_NINE}两]>成<:[1-9{ONE_TO_NINE}]?>")
def _tenths(at: Context, tens: str, ones: str) -> Value:
    return Value(Fraction(int("".join(str(DIGITS.get(each, each or 0)) for each in (tens, ones))), 100))


@phrase("figure", "<:[1-9][0-9]>折")
def _hundredths(at: Context, digits: str) -> Value:
    return Value(Fraction(int(digits), 100))


@phrase("count", f"<:[0-9]+|[{NUMERALS}]+>")
def _count(at: Context, written: str) -> int | None:
    number = numeral_value(written[:20])
    return None if number is None or len(written) > 20 else int(number)

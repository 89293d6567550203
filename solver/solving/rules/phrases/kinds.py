"""Kinds of number: `质数`, `24的因数`, `最大的三位数`."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt, lcm

from solver.core.numbers import decimal_places, write_decimal
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.values import Kind, Value

ONE = Fraction(1)
_LARGEST_FACTORED = 10**8
_FRACTIONS = tuple(Value(Fraction(a, b), f"{a}/{b}") for b in (2, 3, 4, 9) for a in (1, 2, 3, 4, 8, 9, 20))
_MIXED = tuple(Value(w + Fraction(1, b), f"{w}又1/{b}") for w in (1, 2, 9) for b in (2, 7))
_DECIMALS = tuple(
    Value(Fraction(each), each)
    for each in ["0.01", "0.25", "0.5", "0.9", "1.05", "1.5", "2.4", "12.5", "99.9"]
)
_DECIMALS += (Value(Fraction(4, 3), "1.3\u0307"),)
_ANY = (*map(Value.of, (0, 1, 2, 3, 4, 6, 9, 15, 100)), *_DECIMALS, *_FRACTIONS)


@lru_cache(maxsize=4096)
def factors(number: int) -> tuple[int, ...]:
    if not 0 < number <= _LARGEST_FACTORED:
        raise ValueError("its factors can't be listed")
    small = [each for each in range(1, isqrt(number) + 1) if number % each == 0]
    return tuple(sorted({*small, *(number // each for each in small)}))


def prime_factors(number: int) -> list[int]:
    return [] if number == 1 else [factors(number)[1], *prime_factors(number // factors(number)[1])]


def whole(test: Callable[[int], bool], low: int = 0, high: int | None = None, step: int = 1) -> Kind:
    def passes(value: Value) -> bool:
        return value.is_whole and value.number >= 0 and test(value.whole)

    return Kind(passes, Fraction(low), None if high is None else Fraction(high), Fraction(step))


def _fractions(test: Callable[[int, int], bool]) -> Kind:
    def passes(value: Value) -> bool:
        return bool(re.fullmatch("[0-9]+/[0-9]+", value.written)) and test(*value.parts)

    return Kind(passes, examples=_FRACTIONS)


_NOUNS = {
    "数|算式|式子|一个|数字": Kind(examples=_ANY),
    "整数": Kind(lambda each: each.is_whole, step=ONE),
    "自然数": whole(lambda _: True),
    "正整数": whole(bool, 1),
    "奇数": whole(lambda number: number % 2 == 1),
    "偶数": whole(lambda number: number % 2 == 0),
    "质数": whole(lambda number: number > 1 and len(factors(number)) == 2),
    "合数": whole(lambda number: number > 1 and len(factors(number)) > 2),
    "(完全)?平方数": whole(lambda number: isqrt(number) ** 2 == number, 1),
    "整十数": whole(lambda number: number % 10 == 0, 10, step=10),
    "整百数": whole(lambda number: number % 100 == 0, 100, step=100),
    "正数": Kind(lambda each: each.number > 0, examples=_ANY),
    "负数": Kind(lambda each: each.number < 0, examples=tuple(Value(-each.number) for each in _ANY)),
    "小数": Kind(lambda each: "." in each.printed and "%" not in each.printed, examples=_DECIMALS),
    "分数": Kind(lambda each: "/" in each.written, examples=_FRACTIONS, write=str),
    "真分数": replace(_fractions(lambda above, below: above < below), high=ONE),
    "假分数": replace(_fractions(lambda above, below: above >= below), low=ONE),
    "带分数": Kind(lambda each: bool(re.search("[又 ]", each.written)), low=ONE, examples=_MIXED),
    "最简分数": _fractions(lambda above, below: gcd(above, below) == 1),
    "有限小数": Kind(lambda each: decimal_places(each.number) is not None),
    "(无限)?循环小数|无限小数": Kind(lambda each: decimal_places(each.number) is None),
}
for _words, _kind in _NOUNS.items():
    phrase("noun", _words)(lambda at, kind=_kind: kind)


@phrase("noun", "<count>位(整|自然)?数")
def _of_digits(at: Context, digits: int) -> Kind | None:
    return whole(lambda n: len(str(n)) == digits, 10 ** (digits - 1), 10**digits - 1) if digits < 17 else None


@phrase("noun", "<count>位<:[奇偶质合]数>")
def _of_digits_and_kind(at: Context, digits: int, noun: str) -> Kind | None:
    sized = _of_digits(at, digits)
    return sized and sized & _NOUNS[noun]


@phrase("noun", "<count>位小数")
def _of_places(at: Context, places: int) -> Kind | None:
    if not 0 < places < 9:
        return None
    step = Fraction(1, 10**places)

    def passes(value: Value) -> bool:
        front, sign, back = value.operands or (value, "", value)
        own, *others = (len(each.printed.partition(".")[2]) for each in (value, front, back))
        if sign == "*" and own != sum(others):
            raise ValueError("books differ on whether a product's final 0 counts")
        return own == places and "%" not in value.printed

    return Kind(passes, step, None, step, lambda number: write_decimal(number, places))


@phrase("noun", "最简<:[真假]分数>")
def _in_lowest_terms(at: Context, noun: str) -> Kind:
    return _NOUNS["最简分数"] & _NOUNS[noun]


@phrase("noun", "<it>的(所有|全部)?的<:质?>因数")
def factors_of(at: Context, value: Value, prime: str) -> Kind:
    kind = Kind.among(map(Value.of, factors(value.whole)))
    return replace(kind & _NOUNS["质数"] if prime else kind, of=value)


@phrase("noun", "<it>的倍数")
def multiples(at: Context, value: Value) -> Kind | None:
    kind = whole(lambda number: number % value.whole == 0, value.whole, step=value.whole)
    return replace(kind, of=value, rare=value.whole > 10 or None) if value.whole else None


@phrase("noun", "<them>的(所有|全部)?的公<:因|倍>数", "<them>的<:倍>数")
def common(at: Context, values: tuple[Value, ...], word: str) -> Kind | None:
    # After the factors of two numbers, 它们 are those two, and not the last list.
    if values is at.found:
        return None
    numbers = [each.whole for each in values]
    kind = (
        factors_of(at, Value.of(gcd(*numbers)), "")
        if word == "因"
        else multiples(at, Value.of(lcm(*numbers)))
    )
    return kind and replace(kind, of=values)


@phrase("kind", "<noun>", "(所有|任何|任意|全部|每)的(一个)?<kind>", "一个<noun>", "<relative>[的]")
@phrase("is", "(同时|也)?是<kind>", "(能|可以)化成<:有限小数>的?")
@phrase("relative", "<is>")
def _same(at: Context, kind: Kind | str) -> Kind:
    return _NOUNS[kind] if isinstance(kind, str) else kind


@phrase("kind", "(一个)?<relative>[的]<kind>", "<extreme>的<noun>", "<kind>(中|里|里面|之中)的<kind>")
@phrase("kind", "(一个)?<:(?:非|不是)[0零]>的<noun>", r"<kind>\(<:[0零]除外|不是[0零]>\)")
@phrase("kind", "<range>的<kind>")
@phrase("is", "既?<is>(又|且|而且|并且|而|也|但|同时)<is>", "既<is><is>")
@phrase("relative", "既?<relative>(又|且|而且|并且|而|也|但|同时|)<relative>")
def _both(at: Context, *kinds: Kind | str) -> Kind:
    first, second = (Kind(lambda each: each.number != 0) if isinstance(k, str) else k for k in kinds)
    return replace(first & second, of=first if second.rank else None)


@phrase("kind", "<it>的<extreme>的<:因数|倍数|质因数>")
def _extreme_of_one(at: Context, value: Value, extreme: Kind, noun: str) -> Kind | None:
    kind = multiples(at, value) if noun == "倍数" else factors_of(at, value, noun[:-2])
    return kind and replace(kind & extreme, of=value)


@phrase("kind", "<them>的<extreme>的公<:因|倍>数")
def _extreme_of_several(at: Context, values: tuple[Value, ...], extreme: Kind, word: str) -> Kind | None:
    return (kind := common(at, values, word)) and replace(kind & extreme, of=values)


@phrase("kind", "<kind>或者?<kind>")
@phrase("is", "<is>或者?<is>", "不[是]<kind>就[是]<kind>")
def _either(at: Context, first: Kind, second: Kind) -> Kind | None:
    return None if first.rank or second.rank else Kind(lambda each: first.has(each) or second.has(each))


@phrase("is", "不<is>")
@phrase("relative", "不<relative>")
def _not(at: Context, kind: Kind) -> Kind | None:
    return (
        None
        if kind.rank
        else Kind(lambda each: not kind.has(each), rare=None if kind.rare is None else not kind.rare)
    )


@phrase("extreme", "最<:[大小多少长短重轻]>")
def _extreme(at: Context, word: str) -> Kind:
    end = 1 if word in "大多长重" else -1
    return Kind(rank=lambda each: -end * each.size, end=end)

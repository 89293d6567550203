"""Arithmetic in words, such as 135与45的和除以9, as terms. A phrase may have several readings."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

from solver.core.expression import Number, Operation, Operator
from solver.core.patterns import regex
from solver.language.lexicon import NUMERALS
from solver.language.quantities.numerals import numeral_value
from solver.language.terms import Term, read_term, symbol, write_term

UNKNOWN, ASKED = "x", "_1"
VERBS: dict[str, Operator] = {
    "加上": "+",
    "加": "+",
    "减去": "-",
    "减": "-",
    "乘以": "*",
    "乘上": "*",
    "乘": "*",
}
VERBS |= {"除以": "/", "去除": "/", "除": "/"}
RESULTS: dict[str, Operator] = {"和": "+", "差": "-", "积": "*", "乘积": "*", "商": "/"}
VERB = "|".join(VERBS).removesuffix("除") + "除(?!以)"

_NAMES = dict.fromkeys(("一个数", "这个数", "某数", "某个数", "该数", "此数"), UNKNOWN)
_NAMES |= {"甲数": "甲", "甲": "甲", "乙数": "乙", "乙": "乙", "丙数": "丙", "另一个数": "乙"}
_NAMES |= dict.fromkeys(("_", "多少", "几", "什么数", "哪个数"), ASKED)
_NAMED_NUMBER = regex("最[大小]的[^的与和加减乘除]{1,5}数")
_ONE, _TWO = Number(Fraction(1)), Number(Fraction(2))
_SUFFIXES: dict[str, Callable[[Term], Term]] = {
    "一半": lambda term: Operation("/", term, _TWO),
    "倒数": lambda term: Operation("/", _ONE, term),
    "平方": lambda term: Operation("^", term, _TWO),
    "立方": lambda term: Operation("^", term, Number(Fraction(3))),
}
_MOST_READINGS = 6


def applied(verb: str, front: Term, back: Term) -> Term:
    """3除12 is 12÷3."""
    return Operation("/", back, front) if verb in ("除", "去除") else Operation(VERBS[verb], front, back)


class Phrases:
    """An operand is closed, as 3与4的和 is; only the whole phrase may be open, as 3加4 is."""

    def __init__(self, sentence: str, named_number: Callable[[str], Fraction | None]) -> None:
        self._named_number = named_number
        pair = re.search(r"([0-9./%]+)[与和]([0-9./%]+)的", sentence)
        self._pair = f"{pair[1]}与{pair[2]}" if pair else "它们"
        first = re.match("[0-9./]+(?=的)", sentence)
        self._it = first[0] if first and not re.search("[个某]数", sentence) else "这个数"
        self.closed = cache(lambda text: _distinct(self._closed(text)))

    def whole(self, text: str) -> list[Term]:
        return self.closed(text) or _distinct(term for _, term in self._open(text))

    def number(self, text: str) -> Term | None:
        text = self._it if text == "它" else text
        if text in _NAMES:
            return symbol(_NAMES[text])
        if re.fullmatch(f"[{NUMERALS}]+", text) or _NAMED_NUMBER.fullmatch(text):
            amount = self._named_number(text) if text.startswith("最") else numeral_value(text)
            return None if amount is None else Number(amount)
        return None if re.search("[_□:]", text) else read_term(text)

    def _closed(self, text: str) -> Iterator[Term]:
        if (number := self.number(text)) is not None:
            yield number
        if times := re.fullmatch("([^个]+)个([^个的]+?)(?:相?[连相]?加)?(?:的和)?", text):
            count, each = self.number(times[1]), self.number(times[2])
            yield from [Operation("*", each, count)] if count and each and times[2] != "数" else []
        head, _, last = text.rpartition("的")
        head = self._pair if head in ("它们", "这两个数") else head.removesuffix("所得").removesuffix(",")
        if last in RESULTS:
            yield from (term for operator, term in self._open(head) if operator == RESULTS[last])
            yield from (_of_two(RESULTS[last], *pair) for _, pair in self._split(head, "[与和跟]"))
        elif last == "数" and head.startswith("比"):
            for word, (base, gap) in self._split(head[1:], "[多少大小]"):
                yield from changed(base, word, gap)
        elif head and (scale := self._scale(last)):
            yield from map(scale, self.closed(head))

    def _scale(self, text: str) -> Callable[[Term], Term] | None:
        if text in _SUFFIXES:
            return _SUFFIXES[text]
        factor = (
            self.number(text.removesuffix("倍")) if re.search("倍$|^[0-9./又]+[/%][0-9]*$", text) else None
        )
        return None if factor is None else lambda term: Operation("*", term, factor)

    def _open(self, text: str) -> Iterator[tuple[Operator, Term]]:
        for verb, pair in self._split(text.removeprefix("用"), VERB):
            yield VERBS[verb], applied(verb, *pair)

    def _split(self, text: str, word: str) -> Iterator[tuple[str, tuple[Term, Term]]]:
        for found in re.finditer(word, text):
            for front in self.closed(text[: found.start()]) if found.start() else ():
                for back in self.closed(text[found.end() :]):
                    yield found[0], (front, back)


def changed(base: Term, word: str, gap: Term) -> Iterator[Term]:
    """比20多25% is 25. 比5/6多1/3 may mean either."""
    sign: Operator = "+" if word in "多大" else "-"
    written = gap.written if isinstance(gap, Number) else ""
    if not written.endswith("%"):
        yield Operation(sign, base, gap)
    if written.endswith("%") or "/" in written:
        yield Operation("*", base, Operation(sign, _ONE, gap))


def _of_two(operator: Operator, front: Term, back: Term) -> Term:
    """The difference of two numbers is the larger less the smaller."""
    is_reversed = operator == "-" and isinstance(front, Number) and isinstance(back, Number)
    is_reversed = is_reversed and not re.search("[^0-9./%又]", write_term(front) + write_term(back))
    return Operation(
        operator, *((back, front) if is_reversed and front.value < back.value else (front, back))
    )


def _distinct(terms: Iterator[Term]) -> list[Term]:
    return list({write_term(term): term for term in terms}.values())[:_MOST_READINGS]

"""The digits or numbers that fit, found by trying them: `_×7<50`, `要使□28÷5的商是三位数,□里最小填_`."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise, product
from math import floor

from solver.core.answers import Answer
from solver.core.expression import Operation
from solver.core.numbers import round_half_up, write_exact
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.language.quantities.numerals import numeral_value
from solver.language.terms import TERM, as_quotient, read_term, symbols, value
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.statements import holds, read_chain
from solver.solving.rules.unknowns import OPEN

Test = Callable[[str], bool]
"""Of the subject, with its boxes filled."""

_ARITHMETIC = TERM.replace("a-z", "<>=≤≥")
_SUBJECT = regex(
    rf"(?:要使|要想|如果|若|已知|使)?在?(?:算式|一个)?(?:[{COUNTS_TO_TEN}]位数)?(?=[^,]*□)(?P<subject>{_ARITHMETIC})"
    "(?:这个数|中|成立)*"
)
_LEAD_IN = regex("^(?:要使|要想|如果|若|当|使|并且|且|那么|则|它|这个数|的)+|时$")
_ASK = regex(
    r"(?:(?:□|_|方框|方格|括号)[里中内]?的?(?:数字?)?)?"
    rf"(?:(?P<extreme>最[大小])?(?P<may>可以?|能)?(?:应该?|要|只能)?(?:填写?|是|为){OPEN}|一?共?有{OPEN}种(?P<ways>填法))"
)
_EXTREME = regex("(最[大小])(?:可以?|能|应该?)?(?:填|是)")
_RESULT = "(?:所得的)?(?:商|乘?积|和|差|结果|得数)"
_LENGTH = regex(rf"{_RESULT}[是为](?:一个)?([{COUNTS_TO_TEN}1-9])位数")
_ZERO = regex(rf"{_RESULT}?的?(中间|末尾)(没?)(?:有|是)(?:([一两二三1-3])个)?0")
_SOME_TENS = regex(rf"{_RESULT}是([{COUNTS_TO_TEN}]?[十百千])多")
_ABOUT = regex("(?:≈|约等于|的?近似数是)([0-9]+(?:[.][0-9]+)?)([万亿]?)")
_DIVISORS = "[0-9]+(?:[、和与][0-9]+)*"
_MULTIPLE = regex(
    rf"(?:同时|既|又|也)?(?:是({_DIVISORS})的公?倍数|能被({_DIVISORS})整除|有因数({_DIVISORS}))"
)
_MOST_BOXES = 3
_FAR = 10**9


def solve(query: Query) -> Finding | None:
    text = re.sub(r"(?<=[0-9])口|口(?=[0-9里×÷+-])|_(?=[0-9×÷+<>-])|(?<=[0-9×÷+<>-])_", "□", query.text)
    text = (
        re.sub(r"^(.*最[大小].{0,3}填[几_])[?:。,]*(.*□.*)$", r"\2,\1", text)
        if "?" in text or ":" in text
        else text
    )
    if not (start := _SUBJECT.match(text)) or not 0 < start["subject"].count("□") <= _MOST_BOXES:
        return None
    subject = start["subject"].replace("/", "÷") if "商" in text else start["subject"]
    tests: list[Test] = [lambda filled: holds(filled) is True] if re.search("[<>=≤≥]", subject) else []
    given, answers, lines, is_fresh = len(tests), [], [], False
    pieces = [_LEAD_IN.sub("", each) for each in re.split("[,;。]|(?=[又且])", text[start.end() :])]
    if not any(map(_ASK.fullmatch, pieces)):
        extremes = set(_EXTREME.findall(query.context))
        pieces.append(f"{extremes.pop()}填_" if len(extremes) == 1 else "填_")
    for piece in filter(None, pieces):
        if ask := _ASK.fullmatch(piece):
            chosen = _choose(list(_fitting(subject, tests)), ask) if tests else None
            if chosen is None:
                return None
            answers += chosen[0]
            lines += [_shown(_filled(subject, each)) for each in chosen[1]]
            is_fresh = True
        elif test := _read_test(piece):
            tests, is_fresh = [*tests[: given if is_fresh else None], test], False
        else:
            return None
    return found(answers, *dict.fromkeys(lines)) if is_fresh else None


def _filled(subject: str, numbers: tuple[int, ...]) -> str:
    waiting = iter(numbers)
    return re.sub("□", lambda _: str(next(waiting)), subject)


def _shown(filled: str) -> str:
    term = read_term(filled)
    if isinstance(term, Operation):
        result = _result(filled) or Fraction(0)
        left = (term.value - result) * term.back.value
        filled += f"={write_exact(result)}" + f"……{left}" * bool(left)
    return filled.translate(str.maketrans("+-=<>", "＋－＝＜＞"))


def _fitting(subject: str, tests: list[Test]) -> Iterator[tuple[int, ...]]:
    """A box beside a digit holds a digit. One by itself holds any whole number."""
    boxes = [found.start() for found in re.finditer("□", subject)]
    if all(re.search("[0-9.□]□|□[0-9.□]", subject[max(box - 1, 0) : box + 2]) for box in boxes):
        leads = [not re.search("[0-9.□]$", subject[:box]) and subject[box + 1] != "." for box in boxes]
        candidates = list(product(*(range(is_first, 10) for is_first in leads)))
    else:
        candidates = [(number,) for number in _near_the_bounds(subject)] if len(boxes) == 1 else []
    return (each for each in candidates if all(test(_filled(subject, each)) for test in tests))


def _near_the_bounds(subject: str) -> list[int]:
    """The truth of a chain changes only where two of its terms are equal."""
    terms = (read_chain(subject) or ([], []))[0]
    numbers = {*range(20), _FAR} if terms else set()
    for front, back in pairwise(terms):
        roots = as_quotient(Operation("-", front, back))[0].roots()
        if roots is None and symbols(front, back):
            return []
        numbers |= {floor(root) + step for root in roots or [] for step in range(-20, 21)}
    # No fraction on a worksheet has 0 on top.
    return sorted(number for number in numbers if number >= ("□/" in subject))


def _choose(
    fitting: list[tuple[int, ...]], ask: re.Match[str]
) -> tuple[list[Answer], list[tuple[int, ...]]] | None:
    """The answers, and the fillings that show them."""
    if not fitting or ((_FAR,) in fitting and ask["extreme"] != "最小"):
        return None
    if len(fitting) == 1 and not ask["ways"]:
        return [Answer(value=Fraction(number)) for number in fitting[0]], fitting
    if len(fitting[0]) > 1:
        return None
    if ask["extreme"]:
        best = fitting[-1 if ask["extreme"] == "最大" else 0]
        return [Answer(value=Fraction(best[0]))], [best]
    if len(fitting) > 10:
        return None
    if ask["ways"]:
        return [Answer(value=Fraction(len(fitting)))], fitting
    listed = "、".join(str(number) for (number,) in fitting)
    return ([Answer(kind="text", value=listed)], fitting) if ask["may"] else None


def _result(filled: str) -> Fraction | None:
    """Of a division, the whole quotient."""
    term = read_term(filled)
    amount = None if term is None else value(term)
    is_division = isinstance(term, Operation) and term.operator == "/" and "." not in filled
    return Fraction(floor(amount)) if amount is not None and is_division else amount


def _of_result(test: Callable[[Fraction], bool]) -> Test:
    return lambda filled: (result := _result(filled)) is not None and result >= 0 and test(result)


def _read_test(text: str) -> Test | None:
    if length := _LENGTH.fullmatch(text):
        return _of_result(lambda result: len(str(result)) == numeral_value(length[1]))
    if zero := _ZERO.fullmatch(text):
        return _of_result(lambda result: _has_zeros(str(result), zero[1], zero[3]) != bool(zero[2]))
    if (tens := _SOME_TENS.fullmatch(text)) and (least := numeral_value(tens[1])):
        return _of_result(lambda result: least < result < least + 10 ** (len(str(least)) - 1))
    if about := _ABOUT.fullmatch(text):
        scale, places = {"万": 10**4, "亿": 10**8, "": 1}[about[2]], len(about[1].partition(".")[2])
        if not about[2] and not places:
            places = len(about[1].rstrip("0")) - len(about[1])
        return _of_result(lambda result: round_half_up(result / scale, places) == Fraction(about[1]))
    if multiple := _MULTIPLE.fullmatch(text):
        divisors = [int(each) for each in re.findall("[0-9]+", multiple[0])]
        return _of_result(lambda result: all(result % each == 0 for each in divisors))
    if text in ("没有余数", "能整除", "正好除尽"):
        return lambda filled: (term := read_term(filled)) is not None and value(term) == _result(filled)
    return None


def _has_zeros(digits: str, where: str, count: str | None) -> bool:
    zeros = len(digits) - len(digits.rstrip("0")) if where == "末尾" else digits[1:-1].count("0")
    return zeros == numeral_value(count) if count else zeros > 0

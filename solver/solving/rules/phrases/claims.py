"""A clause's `<a>` slots: blanks to fill, or answers to judge. One template does for both."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from solver.core.answers import Answer
from solver.core.messages import Message, translate
from solver.core.numbers import decimal_places, write_exact
from solver.language.lexicon import COUNTS_TO_TEN, MULTIPLIERS
from solver.language.script import traditionalise
from solver.language.units import COUNT, meanings
from solver.solving.rules.phrases.grammar import Context, Meaning, Reading, know, phrase
from solver.solving.rules.phrases.values import Kind, Subject, Value, Words
from solver.solving.rules.phrases.writing import read_aloud

Expected = Value | Words | list[Value] | int
ENDLESS = Words("无数", "无数多?|无[限穷]多?|很多|许多", f"[0-9{COUNTS_TO_TEN}]+|有限")
know(ENDLESS.also)
_SCALES = {name: Fraction(size) for name, size in MULTIPLIERS.items()}
_SCALES |= {"%": Fraction(1, 100), "折": Fraction(1, 10), "成": Fraction(1, 10)}


@dataclass(frozen=True)
class Said:
    """What a clause asks or claims, and what it leaves for the next."""

    answers: tuple[Answer, ...] = ()
    is_true: bool | None = None
    """None where it claims nothing."""
    subject: Subject | None = field(default=None, compare=False)
    given: tuple[Value, ...] = field(default=(), compare=False)
    listed: tuple[Value, ...] = field(default=(), compare=False)
    names: Mapping[str, Value | Kind] = field(default_factory=dict, compare=False)
    lead: str = field(default="", compare=False)
    doubts: tuple[Message, ...] = field(default=(), compare=False)


class Slot(NamedTuple):
    words: str


@phrase("a", "<:.+>")
def _slot(at: Context, words: str) -> Slot:
    return Slot(words)


def asks(*templates: str, category: str = "clause") -> Callable[[Meaning], Meaning]:
    """The function is given the other slots, and returns what belongs in each `<a>`: a tuple for several."""

    def register(expect: Meaning) -> Meaning:
        def meaning(at: Context, *slots: Any) -> Reading | None:
            others = [each for each in slots if not isinstance(each, Slot)]
            expected, steps = result if isinstance(result := expect(at, *others), Reading) else (result, ())
            if expected is None:
                return None
            pairs = zip(
                [each for each in slots if isinstance(each, Slot)],
                expected if type(expected) is tuple else [expected],
                strict=True,
            )
            subject = next((each for each in others if type(each) in (Value, Kind, tuple)), None)
            return settle(at, list(pairs), subject, *steps)

        phrase(category, *templates)(meaning)
        return expect

    return register


def settle(at: Context, pairs: list[tuple[Slot, Expected]], subject: Subject | None, *steps: str) -> Reading:
    """Raises ValueError where a slot can be neither filled nor judged."""
    answers, verdicts = [], []
    for (words,), each in pairs:
        expected = Value.of(each) if isinstance(each, int) else each
        if "_" in words:
            answers += _fill(at, words, expected)
        else:
            verdicts.append(_judge(at, words, expected))
            if not verdicts[-1]:
                steps += (say(at, "should_be", answer=_printed(at, expected)),)
    return Reading(Said(tuple(answers), all(verdicts) if verdicts else None, subject), steps)


def say(at: Context, key: str, /, **details: object) -> str:
    return translate(f"phrases.{key}", "zh-Hant" if at.is_traditional else "zh-Hans", **details)


def in_script(at: Context, words: str) -> str:
    return traditionalise(words) if at.is_traditional else words


def in_words(number: int) -> Value:
    """The 三 of 三位数."""
    return Value.of(number, "两" if number == 2 else read_aloud(str(number)))


def listing(values: list[Value] | tuple[Value, ...]) -> str:
    return "、".join(each.printed + (each.unit.name if each.unit else "") for each in values)


def _printed(at: Context, expected: Value | Words | list[Value]) -> str:
    if isinstance(expected, Words):
        return in_script(at, expected.right)
    return in_script(at, listing(expected if isinstance(expected, list) else [expected]))


def _fill(at: Context, words: str, expected: Value | Words | list[Value]) -> list[Answer]:
    if isinstance(expected, Value):
        return _fill_number(at, words, expected)
    if isinstance(expected, list) and expected and re.fullmatch("_([、和与及或]?_)*", words):
        if words.count("_") == len(expected):
            return [answer for each in expected for answer in _fill_number(at, "_", each)]
    elif isinstance(expected, list):
        raise ValueError("nothing to list")
    if words != "_":
        raise ValueError("the blanks don't fit the answer")
    return [Answer(kind="text", value=_printed(at, expected))]


def _fill_number(at: Context, words: str, value: Value) -> list[Answer]:
    if value.unit:
        return _fill_measure(at, words, value)
    if words == "_:_" and value.written.count(":") == 1:
        return [Answer(value=Fraction(term)) for term in value.written.split(":")]
    if words == "_" and ":" in value.written:
        return [Answer(kind="ratio", value=value.written)]
    if words in ("_", "_/_"):
        written = str(value.number) if words == "_/_" and "/" not in value.written else value.written
        return [Answer(value=value.number, written=in_script(at, written))]
    scale = words[1:2]
    if words[0] != "_" or scale not in _SCALES or (words[2:] and not meanings(words[2:])):
        raise ValueError("the blanks don't fit the answer")
    shown = value.number / _SCALES[scale]
    written = value.written[:-1] if value.written.endswith(scale) else write_exact(shown)
    if decimal_places(shown) is None:
        raise ValueError("it would have to be rounded")
    if scale in MULTIPLIERS:
        return [Answer(value=shown, written=written, unit=in_script(at, scale))]
    if scale != "%":
        written = discount_words(value.number, scale)[:-1]
    return [Answer(value=value.number, written=written + scale)]


def discount_words(share: Fraction, sign: str) -> str:
    """八五折, 三成五"""
    if not 0 < share < 1 or (share * 100).denominator > 1:
        raise ValueError("no such discount")
    tens, ones = (read_aloud(str(digit)) * bool(digit) for digit in divmod(int(share * 100), 10))
    if not tens:
        raise ValueError("no such discount")
    return tens + ones + sign if sign == "折" else tens + sign + ones


def _fill_measure(at: Context, words: str, value: Value) -> list[Answer]:
    """`_时_分`: each unit but the last takes a whole number."""
    assert value.unit
    first, *spellings = re.split("[零又]?_", words.replace("_/_", "_"))
    if words == "_":
        return [Answer(value=value.number, written=value.written, unit=in_script(at, value.unit.name))]
    units = [u for each in spellings for u in meanings(each) if u.dimension == value.unit.dimension != COUNT]
    sizes = [unit.size for unit in units]
    if first or len(units) != len(spellings) or sizes != sorted(set(sizes), reverse=True) or value.size < 0:
        raise ValueError("not its units")
    answers, rest = [], value.size
    for spelling, size in zip(spellings, sizes, strict=True):
        number = rest / size if size == sizes[-1] else Fraction(rest // size)
        rest -= number * size
        is_fraction = "_/_" in words or ("/" in value.written and number.denominator > 1)
        written = str(number) if is_fraction else value.written * (value.is_strict and number == value.number)
        name = in_script(at, spelling).replace("l", "L")  # The grammar reads in lower case.
        answers.append(Answer(value=number, written=written, unit=name))
    return answers


def _judge(at: Context, words: str, expected: Value | Words | list[Value]) -> bool:
    if isinstance(expected, Words):
        if words == expected.right or re.fullmatch(expected.also, words):
            return True
        if not re.fullmatch(expected.wrong, words):
            raise ValueError("it may be another way to say it")
        return False
    if isinstance(expected, list):
        theirs = at.sole("list", words) or (at.sole("n", words),)
        if None in theirs:
            raise ValueError("no numbers")
        return sorted(each.size for each in theirs) == sorted(each.size for each in expected)
    verdicts = set()
    for other, _ in at.read("n", words):
        if (other.unit and other.unit.dimension) == (expected.unit and expected.unit.dimension):
            # A ratio is no number.
            is_ratio = ":" in other.written and ":" not in expected.written
            verdicts.add(not is_ratio and not expected.compared(other) and _is_written_alike(expected, other))
    (verdict,) = verdicts
    return verdict


def _is_written_alike(expected: Value, other: Value) -> bool:
    """3.0 is not 3 where one place was to be kept, and 8:6 is not the simplest ratio."""
    if not expected.is_strict:
        return True
    ours, theirs = (re.sub(r"^[0-9]+(?![0-9/:])|[万亿]$", "", each.printed) for each in (expected, other))
    return ours == theirs


def about(value: Value, topic: Subject) -> Value:
    return replace(value, topic=topic)

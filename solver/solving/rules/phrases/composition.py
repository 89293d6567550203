"""What a number is made of: `5080是由_个千和_个十组成的`, `十位上是7的两位数`."""

from dataclasses import replace
from fractions import Fraction

from solver.solving.rules.phrases.amounts import AND
from solver.solving.rules.phrases.claims import Said, Slot, asks, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.places import DIGIT, counting_unit, digit_at, digits_of
from solver.solving.rules.phrases.values import Kind, Value

_HOLDS = "(里面?|中)?(是由|是|由|有|含有|包含|等于)"
_MADE = "(所?(组|合|构)成|合起来)?的"


@phrase("clause", f"<it>{_HOLDS}<:_个[^_]+(?:_个[^_]+)*|(?:_个_[、和与]?)+>{_MADE}")
def _made_of(at: Context, value: Value, words: str) -> Reading | None:
    """Each unit takes as many as it can, the largest first."""
    spellings = [each.rstrip("、和与及") for each in words.split("_个")[1:]]
    if set(spellings) == {"_"}:
        digits = digits_of(value)
        powers = [p for p in range(len(digits), -len(digits), -1) if digit_at(value, p)]
        pairs = [
            (Slot("_"), each) for p in powers for each in (Value.of(digit_at(value, p)), counting_unit(p))
        ]
        return settle(at, list(pairs), value) if len(powers) == len(spellings) else None
    units, counts, rest = [at.sole("n", each) for each in spellings], {}, value.size
    if not all(units):
        return None
    for unit in sorted(units, key=lambda each: -each.size):
        value.compared(unit)
        counts[unit], rest = divmod(rest, unit.size)
    if rest or len(counts) < len(units):
        return None
    return settle(at, [(Slot("_"), counts[unit]) for unit in units], value)


@phrase("clause", "<it>(里面?|中)?(有|含有)<count>个<n>")
def _contains(at: Context, value: Value, count: int, unit: Value) -> Said | None:
    """320 has 32 tens, and in another sense 2."""
    excess = value.compared(replace(unit, number=count * unit.number))
    return None if excess > 0 and "/" not in unit.written else Said(is_true=not excess)


@asks("<a>个<n>(合起来)?是<n>")
def _how_many_make(at: Context, unit: Value, total: Value) -> Value | None:
    total.compared(unit)
    return Value(count) if (count := total.size / unit.size).denominator == 1 else None


def _with_digits(powers: list[int], kind: Kind) -> Kind:
    digits = [each.whole for each in kind.members(map(Value.of, range(10))) or ()]
    if kind.rank and kind.is_countable:
        digits = [kind.sole().whole]
    return Kind(lambda each: all(digit_at(each, power) in digits for power in powers))


@phrase("is", f"<place>{DIGIT}<relative>")
def _with_digit(at: Context, power: int, kind: Kind) -> Kind:
    return _with_digits([power], kind)


@phrase("is", f"<place>{AND}<place>{DIGIT}都<relative>")
def _with_two_digits(at: Context, first: int, second: int, kind: Kind) -> Kind:
    return _with_digits([first, second], kind)


@phrase("is", f"<place>{DIGIT}比<place>{DIGIT}<:[大多小少]><count>")
def _with_digits_apart(at: Context, first: int, second: int, word: str, gap: int) -> Kind:
    return Kind(
        lambda each: digit_at(each, first) - digit_at(each, second) == (gap if word in "大多" else -gap)
    )


@phrase("digits", f"<place>{DIGIT}是<n>")
def _one_digit(at: Context, power: int, digit: Value) -> dict[int, int] | None:
    return {power: digit.whole} if digit.whole < 10 else None


@phrase("digits", f"<place>(上)?{AND}<place>{DIGIT}都是<n>")
def _two_digits(at: Context, first: int, second: int, digit: Value) -> dict[int, int] | None:
    return dict.fromkeys((first, second), digit.whole) if digit.whole < 10 else None


@phrase("digits", "<:.+?位.*?是[^位]+?>、?<digits>")
def _more_digits(at: Context, first: str, others: dict[int, int]) -> dict[int, int] | None:
    one = at.sole("digits", first)
    return one | others if one and not one.keys() & others.keys() else None


@phrase("n", "(一个数|它)?的<digits><:(?:其[余他它]各?个?数?位上?的数?字?都?是[0零])?>(的|这个)小?数")
def _from_digits(at: Context, digits: dict[int, int], rest: str) -> Value | None:
    """Every place between the highest and the units must be accounted for."""
    if len(digits) < 2 or not (rest or set(digits) == set(range(min(*digits, 0), max(*digits, 0) + 1))):
        return None
    return Value(sum((digit * Fraction(10) ** power for power, digit in digits.items()), Fraction(0)))


@phrase("digits", f"最高位{DIGIT}是<n>")
def _highest_digit(at: Context, digit: Value) -> dict[int, int] | None:
    high = at.subject.high if isinstance(at.subject, Kind) and at.subject.step == 1 else None
    return _one_digit(at, len(str(high)) - 1, digit) if high else None

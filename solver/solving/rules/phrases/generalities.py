"""Claims about all numbers of a kind, decided by looking for a counterexample."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import product

from solver.solving.rules.phrases.amounts import AND, RESULT, SPELT, combine
from solver.solving.rules.phrases.claims import Said, Slot, asks, say, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.values import Kind, Value, Words

_ALL = "(一定|都|必定|肯定|总|一定都|都一定|还|仍然?)"


def _results(pairs: list[tuple[Value, Value]], word: str) -> Kind:
    sign = SPELT[word[0]]
    fit = [(a, b) for a, b in pairs if (sign != "/" or b.number) and (sign != "-" or a.number >= b.number)]
    return Kind(examples=tuple(combine(front, sign, back).meaning for front, back in fit))


def _some(kind: Kind | Value) -> list[Value]:
    return [kind] if isinstance(kind, Value) else kind.sample(18)[:40]


@phrase("any", "<kind>")
def _any(at: Context, kind: Kind) -> Kind | None:
    return None if kind.rank else kind


@phrase("any", "(任意|任何)?两个<:不同的|不相同的|><noun>(的|之|相[加乘]的?)<:和|差|积|商>")
def _of_two(at: Context, different: str, kind: Kind, word: str) -> Kind:
    return _results([(a, b) for a, b in product(_some(kind), repeat=2) if a != b or not different], word)


@phrase("any", f"<any><:加|减|乘|除以>[上去]?<any>(的{RESULT})?")
@phrase("any", f"<any><:加|减|乘|除以>[上去]?<figure>(的{RESULT})?")
@phrase("any", f"<figure><:加|减|乘|除以>[上去]?<any>(的{RESULT})?")
def _of_pairs(at: Context, front: Kind | Value, word: str, back: Kind | Value) -> Kind | None:
    if any(isinstance(each, Kind) and any(v.operands for v in each.examples) for each in (front, back)):
        return None
    kind = _results(list(product(_some(front), _some(back))), word)
    if word == "除以" and isinstance(back, Kind) and isinstance(front, Value):
        # 0除以任何数都得0 fails for the one divisor that isn't allowed.
        kind = replace(kind, of=Value.of(0) if back.has(Value.of(0)) else None)
    is_of_digits = all(isinstance(each, Kind) and each.high and each.step == 1 for each in (front, back))
    if word == "除以" and is_of_digits:
        return Kind(examples=tuple(replace(v, number=Fraction(int(v.number))) for v in kind.examples))
    return kind


@phrase("any", f"<any>{AND}<any>(的|之|相[加乘]的?)<:和|差|积>")
def _of_both(at: Context, front: Kind, back: Kind, word: str) -> Kind | None:
    return _of_pairs(at, front, word, back)


@phrase("any", f"<figure>{AND}<any>相<:加|乘>(的{RESULT})?", f"<any>{AND}<figure>相<:加|乘>(的{RESULT})?")
def _with_number(at: Context, front: Kind | Value, back: Kind | Value, word: str) -> Kind | None:
    return _of_pairs(at, front, word, back)


@phrase("clause", f"<any>{_ALL}?(是|得)(原数|原来的数|这个数|它?本身)")
def _unchanged(at: Context, results: Kind) -> Said | None:
    """任何数乘1都得原数: the number meant is the one that varies."""
    sums = [(each, *each.operands) for each in results.examples if each.operands and each.operands[1]]
    varying = [side for side in (1, 3) if len({each[side] for each in sums}) > 1]
    if len(varying) != 1 or results.of:
        return None
    return Said(is_true=all(each[0] == each[varying[0]] for each in sums))


@phrase("any", "<any>的倒数")
def _reciprocals(at: Context, kind: Kind) -> Kind:
    turned = (Value(1 / v.number, str(1 / v.number), operands=(v, "", v)) for v in kind.sample() if v.number)
    return Kind(examples=tuple(turned))


@phrase("any", "(任意|任何)?(连续的?)?<count>个(连续|相邻)的<noun>(的|之|相[加乘]的?)<:和|积>")
def _of_runs(at: Context, length: int, kind: Kind, word: str) -> Kind | None:
    members, totals = kind.sample(), []
    for start in range(min(40, len(members) - length) if kind.is_countable and length < 10 else 0):
        total = members[start]
        for member in members[start + 1 : start + length]:
            total = combine(total, SPELT[word], member).meaning
        totals.append(total)
    return Kind(examples=tuple(totals))


def _near_bounds(subject: Kind, kind: Kind) -> list[Value]:
    """A claim such as 都小于1000 fails, if at all, beside its bound, which no sample need reach."""
    steps = (*map(Fraction, range(40)), Fraction(1, 2), Fraction(1, 10**6))
    bounds = [each for each in (kind.low, kind.high) if each is not None]
    numbers = [bound + side * step for bound in bounds for step in steps for side in (1, -1)]
    spelt = (Value(each, written) for each in numbers if each > 0 for written in (str(each), ""))
    return [each for each in spelt if subject.has(each) and (each.is_whole or not subject.is_countable)]


def _oddness(result: Value) -> tuple[bool, int]:
    """A teacher's counterexample is short, and has no 0 or 1 in it where another will do."""
    front, _, back = result.operands or (result, "", result)
    return bool({front.number, back.number} & {0, 1}), len(front.printed + back.printed + result.printed)


def _quantified(
    at: Context, subject: Kind, kind: Kind, holds: Callable[[list[bool]], bool]
) -> Reading | None:
    sample = subject.sample()
    if not sample or kind.rank:
        return None
    # 商是两位数的是315÷5 picks one out, and says nothing of them all.
    if kind.rare and not kind.step and not sample[0].operands:
        return None
    if not subject.is_countable and subject.of == Value.of(0):
        return Reading(Said(is_true=holds([False])), (say(at, "zero_divisor"),))
    if not sample[0].operands and not subject.listed and not subject.rank:
        sample += _near_bounds(subject, kind)
    if sample[0].operands:
        sample.sort(key=_oddness)
    verdicts = [kind.has(each) for each in sample]
    if kind.rare is not None and holds(verdicts) != holds([*verdicts, kind.rare]):
        return None
    against = next((each for each, verdict in zip(sample, verdicts, strict=True) if not verdict), None)
    steps: tuple[str, ...] = ()
    if against and holds(verdicts) != holds([True]):
        front, sign, back = against.operands or (against, "", against)
        signs = [each for each in SPELT.values() if each == sign]
        shown = combine(front, signs[0], back).steps[0] if signs else front.printed
        steps = (say(at, "counterexample", example=shown),)
    return Reading(Said(is_true=holds(verdicts)), steps)


_QUANTIFIERS: dict[str, Callable[[list[bool]], bool]] = {
    f"{_ALL}?": all,
    "(不一定|不都|不全|未必)": lambda verdicts: not all(verdicts),
    "(有?可能|可以)": any,
    "不可能": lambda verdicts: not any(verdicts),
}
for _words, _holds in _QUANTIFIERS.items():
    phrase("clause", f"<any>{_words}<relative>")(
        lambda at, subject, kind, holds=_holds: _quantified(at, subject, kind, holds)
    )


@asks(f"<any>{_ALL}?是<a>数")
def _parity(at: Context, subject: Kind) -> Words | None:
    sample = subject.sample()
    rests = {each.whole % 2 for each in sample}
    return Words("偶奇"[rests.pop()]) if len(rests) == 1 and all(each.operands for each in sample) else None


@phrase("clause", "(一个数|某数)除以<count>(如果)?(有余数)?(那么)?的余数<:最大|最小|可能|不可能>是<a>")
@phrase("clause", "(在有余数的除法[中里])?(如果)?除数是<count>(它的|那么)?余数<:最大|最小|可能|不可能>是<a>")
def _remainders(at: Context, divisor: int, word: str, slot: Slot) -> Reading | None:
    if not 1 < divisor <= 1000:
        return None
    rests = [Value.of(each) for each in range(1, divisor)]
    if word.endswith("可能") and (one := at.sole("n", slot.words)) and one.number:
        return Reading(Said(is_true=(one in rests) == (word == "可能")))
    expected = {"最大": rests[-1:], "最小": rests[:1], "可能": rests}.get(word)
    return settle(at, [(slot, expected)], None, say(at, "remainder")) if expected else None


@phrase("clause", "<any>可能<relative>[也还]有?可能<relative>")
def _either(at: Context, subject: Kind, first: Kind, second: Kind) -> Said | None:
    readings = [_quantified(at, subject, kind, any) for kind in (first, second)]
    verdicts = [each.meaning.is_true for each in readings if each]
    return Said(is_true=all(verdicts)) if len(verdicts) == 2 else None

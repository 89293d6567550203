"""Changes to a number: 扩大到原来的10倍, 增加5, a moved point."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.numbers import write_exact
from solver.solving.rules.phrases.claims import Said, Slot, settle
from solver.solving.rules.phrases.grammar import Context, Reading, know, phrase
from solver.solving.rules.phrases.values import Value, Words

Pairs = Sequence[tuple[Fraction, Fraction]]
"""Values before and after, in cases that have nothing else in common."""
know("变大增减少了")
_OLD = "(到|[为]|成|至)(它)?(原来|原数|原来的数)?的"
THEN = "(那么|则|这时|此时|现在)?(它|它们|这两个数|所得|其)?的"
WILL = "(就|也|会|将|就会|一定|应该?|要|反而|随着|比原来)*"
TRIALS = ((120, 70, 90), (530, 110, 170))


class Change(NamedTuple):
    scale: Fraction = Fraction(1)
    shift: Fraction = Fraction(0)

    def of(self, number: Fraction) -> Fraction:
        return number * self.scale + self.shift


@phrase("change", "(的大小)?(保持|仍然?)?(不变|不会改变|没有变化)")
def _none(at: Context) -> Change:
    return Change()


@phrase(
    "change",
    f"(扩大|放大|变)({_OLD})?<figure>倍",
    "[乘×]<figure>",
    f"(缩小|变){_OLD}<figure>",
    "是原[来数]的<figure>倍?",
)
def _times(at: Context, factor: Value) -> Change | None:
    return Change(factor.number) if factor.number else None


@phrase("change", f"缩小({_OLD})?<count>倍", "(除以|÷)<figure>")
def _divided(at: Context, divisor: Value | int) -> Change:
    return Change(Fraction(1) / (divisor if isinstance(divisor, int) else divisor.number))


@phrase("change", "<:增加|加上?|减少|减去?>了?<figure>(厘米|分米|米)?")
def _shifted(at: Context, verb: str, by: Value) -> Change | None:
    return None if re.search("[/%]", by.written) else Change(shift=by.number * (1 if "加" in verb else -1))


@phrase("change", "增加了?<count>倍")
def _grown(at: Context, times: int) -> Change:
    return Change(Fraction(times + 1))


@phrase("change", "的(小数点)?先?[向往]<:左|右>移动?了?<count>位")
def _moved(at: Context, side: str, places: int) -> Change | None:
    return Change(Fraction(10) ** (places if side == "右" else -places)) if places < 10 else None


@phrase("change", "的(后面|末尾)?(添|加)上?(一个)?(%|百分号)")
def _made_percent(at: Context) -> Change:
    return Change(Fraction(1, 100))


@phrase("change", "先?<change>(再|然后|后再|又)<change>")
def _in_turn(at: Context, first: Change, second: Change) -> Change:
    return Change(first.scale * second.scale, second.of(first.shift))


def _is_so(at: Context, words: str, pairs: Pairs) -> bool:
    if direction := re.fullmatch("(变大|增大|增加|扩大)了?|(?:变小|减小|减少|缩小)了?", words):
        return all(after > before if direction[1] else after < before for before, after in pairs)
    changes = [at.sole("change", each) for each in words.split("或")]
    if None in changes:
        raise ValueError("no change that we know")
    # 扩大到原来的1/2 is no growth.
    is_apt = not any(re.match("缩小" if after > before else "扩大", words) for before, after in pairs)
    return is_apt and all(change.of(before) == after for change in changes for before, after in pairs)


def settle_change(at: Context, slot: Slot, pairs: Pairs) -> Reading | None:
    if "_" not in slot.words:
        return Reading(Said(is_true=_is_so(at, slot.words, pairs)))
    before, after = pairs[0]
    ratio, gap = after / before, after - before
    if slot.words == "_":
        scaled = f"扩大到原来的{write_exact(ratio)}倍" if ratio > 1 else f"缩小到原来的{ratio}"
        shifted = f"{'增加' if gap > 0 else '减少'}{write_exact(abs(gap))}"
        words = next((each for each in ("不变", scaled, shifted) if _is_so(at, each, pairs)), None)
        return settle(at, [(slot, Words(words))], None) if words else None
    for number in (ratio, 1 / ratio, abs(gap), ratio - 1, *map(Fraction, range(1, 7))):
        written = str(number) if "缩小" in slot.words else write_exact(number)
        filled = re.sub("_/_|_", written, slot.words, count=1)
        if at.sole("change", filled) and _is_so(at, filled, pairs):
            return settle(at, [(Slot("_"), Value(number, written))], None)
    return None


_ANY = "(一个|某|一个不是0的|一个非[0零]的?|一个不等于0的)(小|自然)?数"
_IT = "后?(那么)?(这个小?数|原数|它|所得的数|得到的数|就是把这个数|相当于把这个数|[0-9.]+就)"


@phrase("clause", f"若?(把|将|在|给)?<figure><change>{_IT}?{WILL}<a>")
def _of_number(at: Context, value: Value, change: Change, slot: Slot) -> Reading | None:
    return settle_change(at, slot, [(value.number, change.of(value.number))]) if slot.words != "_" else None


@phrase("clause", f"(把|将|在|给)?{_ANY}<change>{_IT}{WILL}<a>")
@phrase("clause", f"(把|将|在|给)?<:[0-9.]+><change>{_IT}{WILL}<:_>")
def _of_any(at: Context, *slots: str | Change | Slot) -> Reading | None:
    *_, change, slot = slots
    assert isinstance(change, Change)
    pairs = [(Fraction(each), change.of(Fraction(each))) for each in TRIALS[0]]
    return settle_change(at, slot if isinstance(slot, Slot) else Slot("_"), pairs)


@phrase("clause", "(把|将)?<it><:[扩缩的小向先].+?>后?(这个数|所得的数|得到的数|结果)?就?(是|得到?|变成)<a>")
def _changed(at: Context, value: Value, words: str, slot: Slot) -> Reading | None:
    change = at.sole("change", words) or Change()
    if change.shift or change.scale == 1 or value.unit or value.operands:
        return None
    result = Value(change.of(value.number))
    step = f"×{write_exact(change.scale)}" if change.scale > 1 else f"÷{write_exact(1 / change.scale)}"
    return settle(at, [(slot, result)], value, f"{value.printed}{step}＝{result.printed}")


@phrase("clause", f"(把|将)?<figure><change>后?就?(是|得到?|变成)_{_IT}{WILL}<a>")
def _changed_and_how(at: Context, value: Value, change: Change, slot: Slot) -> Reading | None:
    after = change.of(value.number)
    how = settle_change(at, slot, [(value.number, after)]) if "_" in slot.words else None
    return how and Reading(Said((Answer(value=after), *how.meaning.answers)))


@phrase("clause", "(把|将)?<figure><:[扩缩][^_]*_倍?|的?小数点向[左右]移动_位>后?就?(是|得到?|变成)<figure>")
def _change_between(at: Context, before: Value, words: str, after: Value) -> Reading | None:
    return settle_change(at, Slot(words), [(before.number, after.number)])


@phrase(
    "clause",
    f"(把|将)?{_ANY}<change>后?(结果)?(是|得到?)<figure>(这个小?数原来|原来的?(这个)?小?数|原数|这个小?数)是<a>",
)
def _undone(at: Context, change: Change, after: Value, slot: Slot) -> Reading:
    return settle(at, [(slot, Value((after.number - change.shift) / change.scale))], None)


@phrase("clause", "在?计算<figure>÷<figure>时(需要|要|应|可以)?把?被除数和除数(应|要)?(同时|都)<a>")
def _to_whole_divisor(at: Context, dividend: Value, divisor: Value, slot: Slot) -> Reading | None:
    places = len(divisor.written.partition(".")[2])
    return settle_change(at, slot, [(divisor.number, divisor.number * 10**places)]) if places else None


@phrase("clause", f"(把|将)?<figure>的小数点去掉{_IT}{WILL}<a>", f"去掉<figure>的小数点{_IT}{WILL}<a>")
def _without_point(at: Context, value: Value, slot: Slot) -> Reading | None:
    return settle_change(at, slot, [(value.number, Fraction(int(value.written.replace(".", ""))))])

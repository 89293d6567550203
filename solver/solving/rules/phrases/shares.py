"""Unknown numbers of which only the ratio is given: `甲数的2/3等于乙数的3/4`, `a÷b=5`."""

import re
from dataclasses import replace
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import Number
from solver.core.messages import message
from solver.language.terms import TERM, substituted, symbols, value
from solver.solving.methods.balancing import isolated
from solver.solving.rules.phrases.amounts import AND
from solver.solving.rules.phrases.claims import Said, Slot, asks
from solver.solving.rules.phrases.forms import simplest_ratio
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.values import Value, Words
from solver.solving.rules.statements import read_chain

Share = tuple[str, Fraction]
"""A name, and what it is multiplied by."""
_NAME = "<:[a-z甲乙丙]>数?"
_NAMES = "([a-z甲乙丙]数?[、和与]?)+([两三]个?数)?"
_POSITIVE = (
    f"{_NAMES}(都|均)?(大于0|不(是|为|等于)[0零]|是(不是0的|非[0零]的?|大于0的)(自然|整)?数|是正整?数)"
)
_SIGNS = {1: ("大于", ">"), 0: ("等于", "="), -1: ("小于", "<")}


@phrase("share", _NAME)
def _named(at: Context, name: str) -> Share:
    return name, Fraction(1)


@phrase("share", f"{_NAME}<:[乘×的]|除以|÷><figure>倍?")
def _scaled(at: Context, name: str, sign: str, by: Value) -> Share:
    return name, 1 / by.number if sign in ("除以", "÷") else by.number


@phrase("share", f"<figure>[乘×]?{_NAME}")
def _multiplied(at: Context, by: Value, name: str) -> Share:
    return name, by.number


def _bound(*shares: Share) -> Said | None:
    """Stored apart from the names of known numbers, since only their ratios mean anything."""
    if len({name for name, _ in shares}) < len(shares) or any(factor <= 0 for _, factor in shares):
        return None
    return Said(names={f"share {name}": Value(1 / factor) for name, factor in shares})


@phrase("relation", "<share>是<share>", f"<share>{AND}<share>相等", "<share>是<share>是<share>")
def _equal(at: Context, *shares: Share) -> Said | None:
    return _bound(*shares)


@phrase("relation", f"{_NAME}(÷|除以|:|/){_NAME}是<n>", f"{_NAME}{AND}?{_NAME}(两数)?(的|之)比是<n>")
def _quotient(at: Context, first: str, second: str, ratio: Value) -> Said | None:
    return _bound((first, Fraction(1)), (second, ratio.number))


@phrase("relation", f"{_NAME}比{_NAME}<:[多少]><:[0-9]+/[0-9]+|[0-9.]+%>")
def _more(at: Context, first: str, second: str, word: str, written: str) -> Said | None:
    share = at.sole("figure", written)
    return share and _quotient(at, first, second, Value(1 + share.number * (1 if word == "多" else -1)))


@phrase("clause", _POSITIVE)
def _positive(at: Context) -> Said:
    return Said(names={"positive": Value.of(1)})


@phrase("clause", f"{_NAMES}都是(自然|整)数")
def _whole(at: Context) -> Said:
    return Said()


@phrase("clause", f"<:{TERM}={TERM}>")
def _follows(at: Context, written: str) -> Said | None:
    """It must hold at any scale."""
    names = [name[-1] for name in at.names if name.startswith("share")]
    if not names or not (chain := read_chain(written)):
        return None
    scaled = (
        {name: 7 * times * size for name, size in zip(names, _sizes(at, *names), strict=True)}
        for times in (1, 3)
    )
    sides = [[value(term, each) for term in chain[0]] for each in scaled]
    return None if None in sides[0] else Said(is_true=all(front == back for front, back in sides))


@phrase("clause", "<relation><:>", rf"<relation><:\(?{_POSITIVE}\)?>")
def _related(at: Context, said: Said, positive: str) -> Said | None:
    if any(name.startswith("share") for name in at.names):
        return None
    return replace(said, names={**said.names, **(_positive(at).names if positive else {})})


def _sizes(at: Context, *names: str) -> list[Fraction]:
    values = [at.names.get(f"share {name}") for name in names]
    if None in values:
        raise ValueError("nothing is known of it")
    return [each.number for each in values if isinstance(each, Value)]


@phrase("clause", f"{_NAME}(一定)?<:_|○|[大小等]于|=>{_NAME}")
def _compared(at: Context, first: str, words: str, second: str) -> Said:
    one, other = _sizes(at, first, second)
    name, sign = _SIGNS[(one > other) - (one < other)]
    doubts = () if "positive" in at.names else (message("phrases.may_be_zero"),)
    if words in "_○":
        return Said((Answer(kind="sign", value=sign),), doubts=doubts)
    return Said(is_true=words in (name, sign), doubts=doubts)


@phrase("clause", f"{_NAME}(一定)?比{_NAME}<:[大小]>")
def _larger(at: Context, first: str, second: str, word: str) -> Said:
    return _compared(at, first, f"{word}于", second)


@asks(f"{_NAME}:{_NAME}是<a>", f"{_NAME}{AND}?{_NAME}(两数)?的(最简整?数?)?比是<a>")
def _ratio(at: Context, first: str, second: str) -> Value:
    return replace(simplest_ratio(tuple(map(Value, _sizes(at, first, second)))), is_strict=False)


@asks(f"{_NAME}是{_NAME}[的]<a>倍?")
def _part(at: Context, first: str, second: str) -> Value:
    one, other = _sizes(at, first, second)
    return Value(one / other, str(one / other))


@asks(f"{_NAME}就?比{_NAME}<:[多少]><a>")
def _excess(at: Context, first: str, second: str, word: str) -> Value | None:
    one, other = _sizes(at, first, second)
    share = (one / other - 1) * (1 if word == "多" else -1)
    return Value(share, str(share)) if share > 0 else None


@phrase("clause", f"({_NAMES}|它们)?的<:最大公因数|最小公倍数>是<a>")
def _common(at: Context, which: str, slot: Slot) -> Said | None:
    names = [name[-1] for name in at.names if name.startswith("share")]
    (small, least), (large, most) = sorted(
        zip(names, _sizes(at, *names), strict=True), key=lambda each: each[1]
    )
    if (most / least).denominator > 1 or not re.fullmatch("_|[a-z0-9]+", slot.words):
        return None
    name = small if "因" in which else large
    return (
        Said((Answer(kind="expression", value=name),))
        if slot.words == "_"
        else Said(is_true=slot.words == name)
    )


_VARYING = rf"<:{TERM}={TERM}>(\(?{_POSITIVE}\)?)?(那么|则)?<:[a-z]>[和与]<:[a-z]>"


@asks(f"{_VARYING}成<a>比例?(关系)?", category="fact")
def _varies(at: Context, written: str, first: str, second: str) -> Words | None:
    """By solving for the second letter at several values of the first."""
    if not (chain := read_chain(written)) or sorted(symbols(*chain[0])) != sorted((first, second)):
        return None
    pairs = []
    for number in map(Fraction, (3, 7, 19)):
        term = isolated(*(substituted(side, {first: Number(number)}) for side in chain[0]))
        if term is None or not (other := value(term)):
            return None
        pairs.append((number, other))
    is_direct, is_inverse = len({y / x for x, y in pairs}) == 1, len({x * y for x, y in pairs}) == 1
    return Words("正" if is_direct else "反" if is_inverse else "不成", wrong="[正反]|不成")


@phrase("fact", f"{_VARYING}<:_|不成比例>")
def _varies_or_not(at: Context, written: str, first: str, second: str, words: str) -> Said | None:
    if not (way := _varies(at, written, first, second)):
        return None
    right = "不成比例" if way.right == "不成" else f"成{way.right}比例"
    return Said((Answer(kind="text", value=right),)) if words == "_" else Said(is_true=words == right)

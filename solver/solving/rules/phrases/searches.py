"""Numbers found by trying them: the first few of a kind, the least step to one, a pair with a given sum."""

from fractions import Fraction

from solver.solving.rules.phrases.claims import asks
from solver.solving.rules.phrases.grammar import Context
from solver.solving.rules.phrases.kinds import factors
from solver.solving.rules.phrases.values import Kind, Value

_FURTHEST = 200


@asks("<n>的(首|前|最小的)<count>个倍数是<a>")
def _first_multiples(at: Context, value: Value, count: int) -> list[Value] | None:
    return [Value.of(value.whole * times) for times in range(1, count + 1)] if count <= 20 else None


@asks("从?<it>[中里]?(至少|最少)要?再?<:加上?|增加|减去?|减少><a>后?(就|才)能?<is>")
def _least_step(at: Context, value: Value, verb: str, kind: Kind) -> int | None:
    way = 1 if "加" in verb else -1
    steps = (step for step in range(_FURTHEST) if kind.has(Value.of(value.whole + way * step)))
    return None if kind.rank else next(steps, None) or None


@asks("两个<noun>的和是<count>(它们的)?积是<count>这两个.?数(分别)?是<a>")
def _with_sum_and_product(at: Context, kind: Kind, total: int, product: int) -> list[Value] | None:
    pairs = ([Value.of(each), Value(Fraction(product, each))] for each in factors(product))
    fitting = (
        pair for pair in pairs if sum(each.number for each in pair) == total and all(map(kind.has, pair))
    )
    return next(fitting, None)

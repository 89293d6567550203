"""What may be said of a number: `能被3整除`, `比600大`, `最接近8000`."""

from fractions import Fraction
from math import gcd

from solver.solving.rules.phrases.amounts import AND, RESULT
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.kinds import common, factors, factors_of, multiples, whole
from solver.solving.rules.phrases.values import Kind, Value

_COMPARISONS = {"大于": {1}, "小于": {-1}, "超过": {1}, "大于或等于": {0, 1}, "小于或等于": {0, -1}}
_COMPARISONS |= {"大": {1}, "多": {1}, "小": {-1}, "少": {-1}}


@phrase("is", "<extreme>", f"(它的|其|两数之)?{RESULT}(一定)?<relative>")
def _of_result(at: Context, kind: Kind) -> Kind:
    return kind


@phrase("is", "最接近于?<n>", f"{AND}<n>最接近", "最靠近<n>")
def _nearest(at: Context, target: Value) -> Kind:
    return Kind(rank=lambda each: abs(each.compared(target) * (each.size - target.size)))


@phrase("relative", "(是|得)<n>")
@phrase("is", f"{AND}<n>(的大小|大小|的{RESULT})?(相等|相同|一样大?|同样大)")
def _equal(at: Context, value: Value) -> Kind | None:
    return None if isinstance(value.topic, Kind) else Kind(lambda each: not each.compared(value), rare=True)


@phrase("is", f"{AND}<n>(的大小|大小|的{RESULT})?不(相等|相同|一样大?|同|等)")
def _unequal(at: Context, value: Value) -> Kind:
    return Kind(lambda each: bool(each.compared(value)))


@phrase("is", "<:大于|小于|超过|[大小]于或等于><n>")
def _beyond(at: Context, word: str, bound: Value) -> Kind:
    signs = _COMPARISONS[word]
    low, high = (bound.number, None) if 1 in signs else (None, bound.number)
    return Kind(lambda each: each.compared(bound) in signs, low, high)


@phrase("is", "比<n><:[大小多少]>")
def _compared(at: Context, bound: Value, word: str) -> Kind:
    return _beyond(at, word, bound)


_OWN = "被除数|被乘数|第一个[因乘]数|这个数|原来的数|原数|它本身|本身"


@phrase("is", f"<:[大小]于|等于>({_OWN})", f"比({_OWN})<:[大小]>")
def _against_operand(at: Context, word: str) -> Kind:
    def passes(value: Value) -> bool:
        if not value.operands:
            raise ValueError("no calculation")
        return value.compared(value.operands[0]) in _COMPARISONS.get(word, {0})

    return Kind(passes)


@phrase("is", f"(在|介于)<n>({AND}|~|到|至)<n>之间")
def _between(at: Context, low: Value, high: Value) -> Kind:
    return _beyond(at, "大于", low) & _beyond(at, "小于", high)


@phrase("range", "<figure>以内", "不(大于|超过)<figure>")
def _up_to(at: Context, high: Value) -> Kind:
    return _beyond(at, "小于或等于", high)


@phrase("range", "(从|自然数)?<figure>(~|到|至|-|—)<figure>(中|各数中|这些数中)?")
def _from_to(at: Context, low: Value, high: Value) -> Kind:
    return whole(lambda number: low.whole <= number <= high.whole, low.whole, high.whole)


@phrase("is", "(能够?|可以)?(同时)?被<n>整除", "含?有因数<n>", "的因数中?有<n>")
def _divisible(at: Context, divisor: Value) -> Kind | None:
    return multiples(at, divisor)


@phrase("is", "(同时)?(能够?|可以)?(同时)?被<list>整除", "(同时)?含?有因数<list>")
def _divisible_by_all(at: Context, divisors: tuple[Value, ...]) -> Kind | None:
    return common(at, divisors, "倍")


@phrase("is", "(能够?|可以)整除<n>")
def _divides(at: Context, value: Value) -> Kind:
    return factors_of(at, value, "")


@phrase("is", "<:只?有|至少有><count>个因数")
def _with_factors(at: Context, word: str, count: int) -> Kind:
    return whole(
        lambda n: n > 0 and (len(factors(n)) >= count if "少" in word else len(factors(n)) == count), 1
    )


@phrase("is", f"{AND}<n>互质")
def _coprime(at: Context, value: Value) -> Kind:
    return whole(lambda number: gcd(number, value.whole) == 1, 1)


@phrase("is", f"{AND}<n>相邻")
def _adjacent(at: Context, value: Value) -> Kind:
    return Kind.among(Value.of(value.whole + side) for side in (-1, 1))


@phrase("kind", "<n>的相邻数", f"{AND}<n>相邻的两个(自然|整)?数")
def _neighbours(at: Context, value: Value) -> Kind:
    return _adjacent(at, value)


@phrase("is", "除以<count>余数?(是)?<count>", "被<count>除余数?(是)?<count>")
def _leaving(at: Context, divisor: int, rest: int) -> Kind:
    return whole(lambda number: number % divisor == rest, divisor)


@phrase("is", "<:有|没有>余数", "余数是<count>")
def _with_remainder(at: Context, rest: int | str) -> Kind:
    def passes(value: Value) -> bool:
        front, sign, back = value.operands or (value, "", value)
        if sign != "/":
            raise ValueError("no division")
        left = front.whole % back.whole
        return left == rest if isinstance(rest, int) else bool(left) == (rest == "有")

    return Kind(passes)


@phrase("is", "分母是<count>", "分数单位是1/<count>")
def _over(at: Context, below: int) -> Kind:
    step = Fraction(1, below)
    return Kind(
        lambda each: "/" in each.written and each.parts[1] == below,
        step,
        step=step,
        write=lambda number: f"{number * below}/{below}",
    )


@phrase("is", "有倒数")
def _invertible(at: Context) -> Kind:
    return Kind(lambda each: each.number != 0)


@phrase("is", "的最<:大因|小倍>数是<count>")
def _itself(at: Context, word: str, number: int) -> Kind:
    return Kind.among([Value.of(number)])

"""One number in its other forms: fraction, decimal, percentage, ratio; and putting numbers in order."""

import re
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from solver.core.numbers import decimal_places, write_exact
from solver.solving.rules.phrases.amounts import AND, combine
from solver.solving.rules.phrases.claims import Said, Slot, asks, discount_words, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.rounding import Rounding, rounded
from solver.solving.rules.phrases.values import Kind, Value, Words
from solver.solving.rules.phrases.writing import cycle_of, write_recurring

_FORM = "最简分数|假分数|带分数|分数|循环小数|小数|百分数|百分率|折扣|折数|成数|整数"
_INTO = "(化成|化[为]|化作|改写成|写成|换成|换算成|约成|约分成|约至|转化成|表示成)"
_THEN = "(后)?(是|得|记作|写作|:)"


def _in_form(value: Value, form: str) -> Value | None:
    number = value.number
    whole, rest = divmod(number, 1)
    match form:
        case "带分数":
            above, below = value.parts if "/" in value.written else (number.numerator, number.denominator)
            written = f"{whole}又{above % below}/{below}" if whole > 0 and rest else ""
        case "假分数" if "/" in value.written:
            written = "{}/{}".format(*value.parts)
        case "最简分数" | "假分数" | "分数":
            written = str(number)
        case "循环小数" | "小数":
            written = write_recurring(number)
        case "百分数" | "百分率":
            written = f"{write_exact(number * 100)}%" * (decimal_places(number) is not None)
        case "整数":
            written = str(whole) * (not rest)
        case _:
            written = discount_words(number, form[0])
    return Value(number, written, value.unit, is_strict=form == "最简分数") if written else None


@asks(f"(把|将)?<it>{_INTO}<:{_FORM}>(的形式)?{_THEN}<a>", f"<it>[用以]<:{_FORM}>(表示|记|来表示){_THEN}<a>")
def _rewritten(at: Context, value: Value, form: str) -> Value | None:
    return _in_form(value, form)


@asks(f"(把|将)?<it>(约分|化简){_THEN}<a>", "(约分|化简):?<it>(是|:)<a>", "<it>的最简分数是<a>")
def _simplest(at: Context, value: Value) -> Value | None:
    return _in_form(value, "最简分数") if "/" in value.written and ":" not in value.written else None


@phrase("clause", f"(把|将)?<it>{_INTO}百分数<how>(是|≈)<a>")
def _rounded_percentage(at: Context, value: Value, how: Rounding, slot: Slot) -> Reading | None:
    if how.places is None:
        return None
    return settle(at, [(slot, rounded(at, value, how, "%").meaning)], value)


@asks("<it>(用)?(简便(记法|形式|方法|写法)(表示|写|记)?|可以简写|简写|可以简记|简记)(是|作|成|记作|写作)<a>")
def _with_dots(at: Context, value: Value) -> Value | None:
    return _in_form(value, "小数") if decimal_places(value.number) is None else None


@asks("<it>的循环节是<a>")
def _cycle(at: Context, value: Value) -> Words:
    return Words(cycle_of(value.number)[1], wrong="[0-9]+")


@asks(f"(把|将)?<it>化简{_THEN}<a>")
def _without_zeros(at: Context, value: Value) -> Value | None:
    return Value(value.number, is_strict=True) if re.fullmatch(r"[0-9]+\.[0-9]*0", value.written) else None


@asks(f"(不改变数?的大小)?(把|将)?<it>{_INTO}<count>位小数{_THEN}<a>")
def _padded(at: Context, value: Value, places: int) -> Value | None:
    fits = places < 9 and (value.number * 10**places).denominator == 1
    return rounded(at, value, Rounding(places=places)).meaning if fits else None


@phrase("n", "<it>的分数单位")
def _unit_fraction(at: Context, value: Value) -> Value:
    return Value(Fraction(1, value.parts[1]), f"1/{value.parts[1]}", topic=value)


@phrase("n", "<it>的<:分子|分母>")
def _term(at: Context, value: Value, word: str) -> Value | None:
    is_mixed = re.search("[又 ]", value.written)
    return None if is_mixed else Value(Fraction(value.parts[word == "分母"]), topic=value)


def _own_unit(value: Value) -> Fraction:
    if "/" in value.written:
        return Fraction(1, value.parts[1])
    if not re.fullmatch(r"[0-9]+\.[0-9]+", value.written):
        raise ValueError("it has no unit of its own")
    return Fraction(1, 10 ** len(value.written.partition(".")[2]))


_SUCH = "个(这样的)?(分数|计数)?单位"


@asks(f"<it>(里面?|中)?(一共|共)?含?有<a>{_SUCH}")
def _how_many_units(at: Context, value: Value) -> Value:
    return Value(value.number / _own_unit(value))


@asks(f"<it>(至少)?再?<:[加添增减去]>[上加去掉少]?<a>{_SUCH}后?(就|才|正好)?(是|能?成[为]|得到?)<n>")
def _units_to_go(at: Context, value: Value, verb: str, target: Value) -> Value | None:
    count = (target.number - value.number) / _own_unit(value) * (1 if verb in "加添增" else -1)
    return Value(count) if count > 0 and count.denominator == 1 else None


@phrase("ratio", "<:[^:]+(?::[^:]+)+>")
def _ratio(at: Context, written: str) -> tuple[Value, ...] | None:
    readings = [[each.meaning for each in at.read("n", term)] for term in written.split(":")]
    shared = set.intersection(*({v.unit and v.unit.dimension for v in each} for each in readings))
    terms = tuple(
        v for each in readings for v in each if (v.unit and v.unit.dimension) == min(shared, key=str)
    )
    return terms if len(terms) == len(readings) and all(each.number > 0 for each in terms) else None


@phrase("ratio", f"<n>{AND}<n>的比", "<n>比<n>")
def _ratio_of(at: Context, front: Value, back: Value) -> tuple[Value, ...]:
    front.compared(back)
    return front, back


@phrase("ratio", "(它|这个比|)")
def _that_ratio(at: Context) -> tuple[Value, ...] | None:
    return at.subject if isinstance(at.subject, tuple) else None


def simplest_ratio(terms: tuple[Value, ...]) -> Value:
    sizes = [each.size * lcm(*(term.size.denominator for term in terms)) for each in terms]
    divisor = gcd(*map(int, sizes))
    return Value(sizes[0] / sizes[1], ":".join(str(each / divisor) for each in sizes), is_strict=True)


@phrase("n", "<:[0-9./]+(?::[0-9./]+)+>")
def _written_ratio(at: Context, written: str) -> Value | None:
    terms = at.sole("ratio", written)
    return terms and Value(terms[0].number / terms[1].number, written)


_SIMPLEST = "最简单?的?(整数)?比"


@asks(f"(把|将)?<ratio>({_INTO}{_SIMPLEST}|化简比?|的{_SIMPLEST}){_THEN}<a>", "化简比?:?<ratio>是<a>")
def _simplified(at: Context, terms: tuple[Value, ...]) -> Value:
    return simplest_ratio(terms)


@asks(f"<n>{AND}<n>的(比|{_SIMPLEST})是<a>")
def _ratio_between(at: Context, front: Value, back: Value) -> Value:
    return replace(simplest_ratio(_ratio_of(at, front, back)), is_strict=False)


@asks("<ratio>的比值是<a>", "求?比值:?<ratio>是<a>")
def _ratio_value(at: Context, terms: tuple[Value, ...]) -> Reading:
    front, back = terms
    result, steps = combine(front, "/", back)
    return Reading(replace(result, operands=None), steps)


@phrase("is", f"(能|可以){AND}<ratio>组成比例", f"{AND}<ratio>(能|可以)组成比例")
def _proportional(at: Context, terms: tuple[Value, ...]) -> Kind:
    front, back = terms
    return Kind(lambda each: each.number == front.size / back.size)


@phrase("clause", f"<ratio>{AND}<ratio><:不?>(能|可以)组成比例")
def _in_proportion(at: Context, first: tuple[Value, ...], second: tuple[Value, ...], no: str) -> Said:
    return Said(is_true=(simplest_ratio(first).written == simplest_ratio(second).written) != bool(no))


@asks("图上(距离)?<n>(表示|代表)实际的?(距离)?<n>(这幅地?图)?的比例尺是<a>")
@asks("在?一[幅张]地?图上用?<n>(长的线段)?(表示|代表)(实际的?距离)?<n>(的距离)?(这[幅张]地?图)?的比例尺是<a>")
def _scale(at: Context, drawn: Value, real: Value) -> Value | None:
    return simplest_ratio(_ratio_of(at, drawn, real)) if drawn.unit else None


@phrase("clause", f"<n>{AND}<n>(这两个分数)?(相比)?的<:大小|分数单位|计数单位|意义><:不?>(相同|相等|一样|同)")
def _alike(at: Context, first: Value, second: Value, aspect: str, no: str) -> Said:
    is_same = not first.compared(second)
    if aspect != "大小":
        is_same = _own_unit(first) == _own_unit(second) and (is_same or aspect != "意义")
    return Said(is_true=is_same != bool(no), subject=(first, second))


@phrase("clause", "(它们的|但是?)?<:大小|分数单位|计数单位|意义>也?<:不?>(相同|相等|一样|同)")
def _also_alike(at: Context, aspect: str, no: str) -> Said | None:
    return (
        _alike(at, *at.subject, aspect, no)
        if isinstance(at.subject, tuple) and len(at.subject) == 2
        else None
    )


@phrase("clause", "(一?件商品)?(打)?<figure>(出售|销售)?(就是|表示|是指)(现价是|按)原价的<a>(出售|销售)?")
def _discount(at: Context, share: Value, slot: Slot) -> Reading | None:
    return (
        None if share.written else settle(at, [(slot, Value(share.number, f"{share.number * 100}%"))], share)
    )


@asks("<it>是<a>是<a>")
def _in_two_units(at: Context, value: Value) -> tuple[Value, Value] | None:
    return (value, value) if value.unit else None


@asks("<it>再?<:加上?|添上|减去|去掉><a>个<figure>后?(就|才|正好)?是<n>")
def _parts_to_go(at: Context, value: Value, verb: str, part: Value, target: Value) -> Value | None:
    count = (target.number - value.number) / part.number * (-1 if "去" in verb else 1)
    return Value(count) if count > 0 and count.denominator == 1 and not (value.unit or target.unit) else None

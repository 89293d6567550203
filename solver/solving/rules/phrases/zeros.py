"""Reading a number aloud, and its zeros."""

import re
from fractions import Fraction

from solver.core.numbers import write_exact
from solver.language.lexicon import NUMERALS
from solver.solving.rules.phrases.claims import Slot, asks, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.places import digits_of
from solver.solving.rules.phrases.values import Kind, Value, Words
from solver.solving.rules.phrases.writing import read_aloud

_ZEROS = "个[零0]"


@phrase("clause", "<it>(读作|读做|读成|读[为]|应读作):?<a>")
def _read(at: Context, value: Value, slot: Slot) -> Reading:
    written = value.written if re.fullmatch("[-0-9./%又 ]+", value.written) else write_exact(value.number)
    words = read_aloud(written, is_taiwanese=at.is_traditional)
    also = re.sub("二(?=[百千万亿])", "[二两]", re.sub("^十", "一?十", words))
    return settle(at, [(slot, Words(words, also, f"[{NUMERALS}点分之又负]+"))], value)


@asks("<figure>的(正确的?)?(数字)?[记写]法是<a>", "<figure>用(阿拉伯)?数字(表示|[记写])(是|作|成)<a>")
def _in_digits(at: Context, value: Value) -> Value:
    return value


def _zeros_read(value: Value) -> int:
    return read_aloud(digits_of(value)).count("零")


@asks(f"读?<it>时?(要|只|能|应|需要)?读出?<a>{_ZEROS}")
def _how_many_read(at: Context, value: Value) -> int:
    return _zeros_read(value)


@phrase("is", f"(读数?时)?(要|只|能|只能|需要)?读出?<count>{_ZEROS}", f"<count>{_ZEROS}都要?读(出来?)?")
def _reading_zeros(at: Context, count: int) -> Kind:
    return Kind(lambda each: _zeros_read(each) == count)


@phrase("is", "(一个|所有的?)?[零0][都也]?不(用|需要)?读(出来?)?", "不(用|需要)?读出?[零0]")
def _reading_none(at: Context) -> Kind:
    return _reading_zeros(at, 0)


@phrase("is", "读出?的[零0]最<:多|少>")
def _reading_most(at: Context, word: str) -> Kind:
    return Kind(rank=lambda each: Fraction(_zeros_read(each) * (-1 if word == "多" else 1)))


def _zeros(value: Value, where: str) -> int:
    digits = digits_of(value)
    if "." in digits:
        raise ValueError("not a whole number")
    return digits.rstrip("0").count("0") if where == "中间" else len(digits) - len(digits.rstrip("0"))


@asks(f"<it>的<:末尾|中间>(一共|共)?有<a>{_ZEROS}")
def _how_many_zeros(at: Context, value: Value, where: str) -> int:
    return _zeros(value, where)


@phrase("is", "的<:末尾|中间><:没有|有>[零0]", f"的<:末尾|中间>只?有<count>{_ZEROS}")
def _with_zeros(at: Context, where: str, count: int | str) -> Kind:
    if isinstance(count, int):
        return Kind(lambda each: _zeros(each, where) == count)
    return Kind(lambda each: bool(_zeros(each, where)) == (count == "有"))


@phrase("is", "(去掉(所有的)?[零0]|把[零0]去掉)[后而]?大小不变")
def _without_zeros(at: Context) -> Kind:
    def passes(value: Value) -> bool:
        digits = digits_of(value)
        return "0" in digits and Fraction(f"0{digits.replace('0', '')}".rstrip(".")) == value.number

    return Kind(passes)

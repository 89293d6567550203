from fractions import Fraction

import pytest

from solver.language.units import Unit, conversion_fact, find_unit, unit_at


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("公釐", "毫米"),
        ("毫公升", "毫升"),
        ("公噸", "吨"),
        ("㎡", "平方米"),
        ("cm3", "立方厘米"),
        ("mL", "毫升"),
        ("ＫＧ", "千克"),
        ("蚊", "元"),
        ("呎", "英尺"),
        ("隻", "只"),
    ],
)
def test_a_unit_is_named_in_mainland_spelling(written, name):
    assert find_unit(written).name == name


def test_rates_and_myriads_are_built_from_their_parts():
    assert find_unit("公里/時") == Unit("千米/小时", "length/time", Fraction(5, 18))
    assert find_unit("萬元") == Unit("万元", "money", Fraction(10000))
    assert find_unit("苹果") is None


@pytest.mark.parametrize(
    ("written", "text", "dimension"),
    [
        ("分", "每分钟走60米，走了5分", "time"),
        ("分", "3角5分", "money"),
        ("分", "考了95分", "count"),
        ("块", "一本3块钱", "money"),
        ("块", "3块蛋糕15元", "count"),
        ("周", "车轮转了10周", "count"),
        ("周", "每天5页，看了2周", "time"),
        ("斤", "买了3斤", "mass"),
        ("斤", "買了3斤", "catty"),
    ],
)
def test_the_problem_decides_an_ambiguous_unit(written, text, dimension):
    assert find_unit(written, text).dimension == dimension


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("5平方公尺的", "平方公尺"),
        ("5千米/时", "千米/时"),
        ("5個月", "個月"),
        ("5分成3份", ""),
        ("5miles", ""),
        ("1m20cm", "m"),
        ("5", ""),
    ],
)
def test_the_longest_unit_at_a_place_is_found(text, unit):
    assert unit_at(text, 1) == unit


def test_a_fact_has_the_larger_unit_on_the_left():
    assert conversion_fact("分", "時") == conversion_fact("時", "分") == "1時＝60分"
    assert conversion_fact("公升", "立方公分") == "1公升＝1000立方公分"


def test_there_is_no_fact_between_units_without_a_fixed_rate():
    assert conversion_fact("米", "克") is None
    assert conversion_fact("公尺", "米") is None
    assert conversion_fact("斤", "公斤", "媽媽買菜") is None

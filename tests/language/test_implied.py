import re
from fractions import Fraction
from pathlib import Path

import pytest

from solver.core.messages import catalogue
from solver.language import constant_cues, constants
from solver.language.constants import implied_constants
from solver.language.reader import read_problem


def reasons(text, language="en"):
    return {value: why.render(language) for value, why in implied_constants(read_problem(text)).items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("有15个苹果，吃了6个，还剩几个？", []),
        ("家離公園450公尺，來回是幾公尺？", [2]),
        ("三角形的两个角是50度和60度，另一个角是多少度？", [180]),
        ("圆的半径是4厘米，面积是多少平方厘米？", [2, Fraction("3.14")]),
        ("9隻兔子有幾隻腳？", [4]),
        ("四次成绩是90分、85分、70分、95分，平均多少分？", [4]),
        ("长300米，宽200米的地是多少公顷？", [10000]),
        ("比例尺1:200000的图上长3厘米，实际是多少千米？", [100000]),
        ("每天省2元，一年省多少元？", [365]),
        ("上衣和裤子共260元，上衣比裤子贵40元，裤子多少元？", [2]),
        ("一桶油用去2/5，还剩18千克，原有多少千克？", [1]),
        ("每天工作8小时，做了5天，共多少小时？", []),
    ],
)
def test_only_the_constants_that_the_story_calls_for_are_proposed(text, expected):
    assert sorted(reasons(text)) == expected


def test_a_conversion_is_named_in_the_problems_own_script():
    text = "水箱長50公分，寬40公分，高30公分，容量是幾公升？"
    assert reasons(text) == {1000: "1公升＝1000立方公分"}


def test_a_reason_is_given_in_the_readers_language():
    assert reasons("5只蜘蛛有多少条腿？", "zh-Hant") == {8: "每隻有8隻腳"}


def test_the_reasons_and_their_translations_match():
    source = "".join(
        Path(module.__file__).read_text(encoding="utf-8") for module in (constant_cues, constants)
    )
    translated = {key for key in catalogue() if key.startswith("implied.")}
    assert set(re.findall(r'"(implied\.\w+)"', source)) == translated

"""The perimeters, areas and volumes of the plane figures and boxes that a story describes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from solver.classroom.new_questions.amounts import Amount
from solver.classroom.new_questions.stories import Told
from solver.classroom.new_questions.targets import HOW_MUCH, Target
from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.parser import parse
from solver.core.patterns import regex

_MEASURE = regex("(边长|棱长|半径|直径|周长|[上下]底|[长宽高底])(?:度|边)?[是为有约]?$")
# By the word that names the shape, and the measures that the story states: all of them, and no other length.
_FORMULAS = (
    ("^(?!.*(?:方体|[高深][是为]?[0-9]))", "长 宽", {"面积": "{0}*{1}", "周长": "({0}+{1})*2"}),
    ("", "长 宽 高", {"体积": "{0}*{1}*{2}", "表面积": "({0}*{1}+{0}*{2}+{1}*{2})*2"}),
    ("正方形", "边长", {"周长": "{0}*4", "面积": "{0}*{0}"}),
    ("正方形", "周长", {"边长": "{0}/4"}),
    ("围成一个正方形", "长", {"边长": "{0}/4"}),
    ("正方体", "棱长", {"体积": "{0}*{0}*{0}", "表面积": "{0}*{0}*6"}),
    ("三角形", "底 高", {"面积": "{0}*{1}/2"}),
    ("梯形", "上底 下底 高", {"面积": "({0}+{1})*{2}/2"}),
    ("平行四边形", "底 高", {"面积": "{0}*{1}"}),
    ("圆形|个圆(?![柱锥环])", "半径", {"周长": "2*π*{0}", "面积": "π*{0}*{0}"}),
    ("圆形|个圆(?![柱锥环])", "直径", {"半径": "{0}/2", "周长": "π*{0}"}),
)
_POWERS = {"面积": "平方", "表面积": "平方", "体积": "立方"}
_IS_NOT_WHOLE = "靠墙|无盖|没有盖|半圆|剪|截|切|挖"


def shape_targets(told: Told, stated: Sequence[Amount]) -> Iterator[Target]:
    lengths = [each for each in stated if each.unit and each.unit.kind == "length"]
    measures = {named[1]: each for each in lengths if (named := _MEASURE.search(each.lead))}
    if len(measures) != len(lengths) or told.story.has(_IS_NOT_WHOLE):
        return
    for shape, needs, formulas in _FORMULAS:
        if told.story.has(shape) and set(needs.split()) == set(measures):
            sizes = [f"({write_exact(measures[name].size)})" for name in needs.split()]
            for name, formula in formulas.items():
                unit = _POWERS.get(name, "") + lengths[0].unit_name
                wording = ("正方形" if name == "边长" else "它", "的", name, "是", HOW_MUCH, unit)
                with suppress(SuanshuError):
                    value = told.bind(parse(formula.format(*sizes)))
                    yield Target(value, told.story.unit(unit), (f"(?<!表){name}",), "比|共", (wording,))

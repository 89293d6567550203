"""The perimeters, areas and volumes of the plane figures and boxes that a story describes."""

import re
from collections.abc import Iterator
from contextlib import suppress

from solver.classroom.new_questions.stories import Told
from solver.core.expression import Expression
from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.parser import parse

_MEASURE = re.compile("(边长|棱长|半径|直径|周长|[长宽高底])(?:度|边)?[是为有约]?$")
# By the word that names the shape, and the measures that its formulas need.
_FORMULAS = (
    ("", "长 宽", ("{0}*{1}", "({0}+{1})*2")),
    ("", "长 宽 高", ("{0}*{1}*{2}", "({0}*{1}+{0}*{2}+{1}*{2})*2")),
    ("正方形", "边长", ("{0}*4", "{0}*{0}")),
    ("正方形", "周长", ("{0}/4",)),
    ("正方体", "棱长", ("{0}*{0}*{0}", "{0}*{0}*6")),
    ("三角形", "底 高", ("{0}*{1}/2",)),
    ("平行四边形", "底 高", ("{0}*{1}",)),
    ("圆", "半径", ("2*π*{0}", "π*{0}*{0}")),
    ("圆", "直径", ("{0}/2", "π*{0}")),
)


def shape_targets(told: Told) -> Iterator[Expression]:
    story, measures = told.story, dict[str, str]()
    for amount in told.amounts():
        unit = told.dimensions.unit_of(amount)
        if amount.quantity is not None and unit and unit.kind == "length":
            start = story.spans[amount.quantity].start
            if named := _MEASURE.search(story.plain, story.clause_at(start).start, start):
                measures.setdefault(named[1], f"({write_exact(amount.value)})")
    for shape, needs, formulas in _FORMULAS:
        if story.has(shape) and all(name in measures for name in needs.split()):
            for formula in formulas:
                with suppress(SuanshuError):
                    yield told.bind(parse(formula.format(*map(measures.get, needs.split()))))

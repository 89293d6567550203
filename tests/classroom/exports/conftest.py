from fractions import Fraction

import pytest

from solver.classroom.exports.handout import Handout, HandoutItem
from solver.core.messages import message
from solver.core.paper import Item
from solver.core.solution import Answer, Solution, Working
from solver.language.reader import read_problem

CHANGE = "一支笔3元，买12支，付50元，应找回多少元？"
WORKINGS = {
    "mainland": Working(
        notes=("1元＝10角",),
        steps=("3×12＝36（元）", "50－36＝14（元）"),
        combined=("50－3×12", "＝50－36", "＝14（元）"),
        sentence="答：应找回14元。",
    ),
    "taiwan": Working(steps=("3×12＝36", "50－36＝14"), sentence="答：14元"),
}


@pytest.fixture
def item():
    def build(text=CHANGE, *, answer="14元", working=None, doubtful=False, **question):
        solution = Solution(
            question=Item(text=text, body=text, **question),
            problem=read_problem(text),
            status="check" if doubtful else "confident",
            doubts=(message("arithmetic.division_by_zero"),) if doubtful else (),
            answers=(Answer(value=Fraction(14), unit="元"),) if answer else (),
            written_answer=answer,
            workings={"mainland": working} if working else WORKINGS if answer else {},
            included_answer_differs="included_answer" in question,
        )
        return HandoutItem(solution=solution, needs_review=doubtful)

    return build


@pytest.fixture
def handout():
    def build(*items, title="周练", layout="mainland", language="zh-Hans"):
        return Handout(title=title, items=items, layout=layout, language=language)

    return build

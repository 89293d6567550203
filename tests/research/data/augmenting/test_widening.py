from random import Random

import pytest

from solver.core.canonical import bind
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.research.data.augmenting.widening import ask_both, demand_an_equation, leave_out_a_fact


def variants(change, text, equation, *more):
    problem = read_problem(text)
    found = (change(problem, bind(parse(equation), problem.numbers()), *more, Random(n)) for n in range(30))
    return {variant.text: variant.row("") for variant in found if variant}


def test_a_fact_that_would_only_shorten_the_story_turns_vague_and_never_goes():
    rows = variants(leave_out_a_fact, "仓库有90箱货，运走25箱，又运来17箱，现在有多少箱？", "90-25+17")
    assert all("运走" in text and "运来" in text and not row.answers for text, row in rows.items())
    assert any("仓库" not in text for text in rows) and any("25" not in text for text in rows)


@pytest.mark.parametrize(
    ("text", "equation", "relation"),
    [
        ("梨有72个，比桃的2倍少16个，桃有多少个？", "(72+16)/2", "2*x-16=72"),
        ("要做400套，已做154套，剩下的6天做完，每天做多少套？", "(400-154)/6", "6*x+154=400"),
    ],
)
def test_an_equation_is_the_storys_own_relation(text, equation, relation):
    rows = variants(demand_an_equation, text, equation)
    assert {(row.program.plain, row.answer) for row in rows.values()} == {(relation, parse(equation).value)}


def test_two_questions_have_their_answers_in_their_order():
    rows = variants(
        ask_both, "每支3元，买12支，付50元，找回多少元？", "50-3*12", "用了多少元？", parse("3*12")
    )
    found = {
        (text.index("用了") < text.index("找回"), *(a.value for a in row.answers))
        for text, row in rows.items()
    }
    assert found == {(True, 36, 14), (False, 14, 36)}

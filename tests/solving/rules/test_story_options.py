from fractions import Fraction

import pytest

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.paper import Item, Option
from solver.core.solution import Solution
from solver.solving.rules.dispatch import Rules

STORY = "一桶油用去1/4，还剩18千克，这桶油原来有多少千克？"
SUMS = ["18×1/4", "18÷(1-1/4)", "18÷1/4"]


def chosen(text, options, doubts=()):
    """With a generator that always says 24."""

    def generator(item):
        status = "check" if doubts else "confident"
        return Solution(question=item, status=status, doubts=doubts, answers=[Answer(value=Fraction(24))])

    choices = [Option(letter=letter, text=option) for letter, option in zip("ABC", options, strict=True)]
    solution = Rules(generator).solve(Item(text=text, body=text, choices=choices))
    return solution and ([answer.choice for answer in solution.answers], solution.status, solution.source)


@pytest.mark.parametrize(
    ("question", "options", "choice"),
    [
        ("列式正确的是（ ）。", SUMS, 2),
        ("列式错误的是（ ）。", ["18÷3×4", "18÷(1-1/4)", "18÷1/4"], 3),
        ("设原来有x千克，下面方程正确的是（ ）。", ["x-1/4x=18", "x+1/4x=18", "1/4x=18"], 1),
    ],
)
def test_the_option_is_chosen_by_the_storys_answer(question, options, choice):
    assert chosen(STORY + question, options) == ([choice], "confident", "model")


def test_the_choice_is_no_surer_than_the_solution_behind_it():
    assert chosen(STORY + "列式正确的是（ ）。", SUMS, [message("phrases.pattern")])[1] == "check"


def test_nothing_is_chosen_where_no_option_gives_the_answer():
    assert chosen(STORY + "列式正确的是（ ）。", ["18×1/4", "18+1/4", "18÷1/4"]) is None


def test_a_story_may_ask_for_its_sum_as_well(solve):
    text = "把18个桃平均分给3只猴，每只分（ ）个，列式是（ ）。"
    solution = Rules(lambda item: solve(item.text, "18/3")).solve(Item(text=text, body=text))
    assert (solution.written_answer, solution.source) == ("6个；18÷3＝6", "model")


def test_two_sides_that_the_generator_works_out_are_compared_and_doubted(solve):
    text = "甲有9米，用去3米，乙有7米，用去2米，甲剩下的比乙（ ）。（填“多”或“少”）"
    rules = Rules(lambda item: solve(item.text, "9-3" if "甲剩下的是" in item.text else "7-2"))
    solution = rules.solve(Item(text=text, body=text))
    assert (solution.written_answer, solution.status) == ("多", "check")
    assert "6米＞5米" in solution.reason

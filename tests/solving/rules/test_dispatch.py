import subprocess
import sys

import pytest

from solver.core.paper import Item, Option
from solver.solving.pipeline import Pipeline


@pytest.fixture(scope="module")
def solve():
    pipeline = Pipeline(lazily=True)
    return lambda text, **fields: next(pipeline.solve([Item(text=text, body=text, **fields)])).solution


def options(*texts):
    return [Option(letter=letter, text=text) for letter, text in zip("ABCD", texts, strict=False)]


def test_each_clause_may_go_to_another_rule(solve):
    solution = solve("（ ）×8=56，2米=（ ）厘米，3/4○0.7")
    assert [answer.plain for answer in solution.answers] == ["7", "200", ">"]
    assert (solution.status, solution.source) == ("confident", "rule")


def test_an_item_that_is_answered_in_part_is_never_confident(solve):
    solution = solve("15的6倍是（ ），我最喜欢的图形是（ ）。")
    assert [answer.plain for answer in solution.answers] == ["90", "？"]
    assert solution.status == "check"


def test_the_model_takes_a_story_blank_by_blank(solve):
    solution = solve("一个长方形长8米，宽5米，周长是（ ）米，面积是（ ）平方米。")
    assert [answer.printed for answer in solution.answers] == ["26米", "40平方米"]
    assert solution.source == "model"


@pytest.mark.parametrize(
    ("choices", "choice", "status"), [(("x=8", "x=4"), 2, "confident"), (("x=8", "x=6"), None, "check")]
)
def test_a_rules_answer_has_to_be_among_the_options(solve, choices, choice, status):
    solution = solve("方程3x+6=18的解是（ ）。", choices=options(*choices))
    assert (solution.answers[0].choice, solution.status) == (choice, status)


def test_a_rules_answer_is_held_against_the_sheets_own(solve):
    assert solve("□×8=120", included_answer="16").included_answer_differs


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("一根绳子长m米，每天用去3米，用了a天，还剩（ ）米。", ["m-3a"]),
        ("一辆汽车每小时行65千米，t小时行（ ）千米。当t=3时，行（ ）千米。", ["65t", "195"]),
        ("一个长方形长a厘米，宽b厘米，周长是（ ）厘米，面积是（ ）平方厘米。", ["2a+2b", "ab"]),
    ],
)
def test_a_story_with_letters_is_answered_in_its_letters(solve, text, answers):
    assert [answer.plain for answer in solve(text).answers] == answers


def test_a_sheet_that_needs_no_model_leaves_torch_alone():
    program = """
import sys
from solver.cli.main import main
sys.argv[1:] = ["solve", "1. 3+4=\\n2. 2x=10"]
try:
    main()
finally:
    print("torch" in sys.modules)
"""
    printed = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], capture_output=True, encoding="utf-8"
    ).stdout
    assert "x＝5" in printed
    assert printed.endswith("False\n")

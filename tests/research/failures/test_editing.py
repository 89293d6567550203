import pytest

from solver.research.failures.editing import solve_edited
from tests.research.failures.made import CHANGE, row_of


@pytest.mark.parametrize(
    ("text", "predicted", "keeps_method", "follows_gold"),
    [
        ("一支笔4元，买9支，付70元，应找回多少元？", "70+4*9", True, False),
        ("一支笔4元，买9支，付70元，应找回多少元？", "70-9*4", False, True),
        ("一支笔12元，买3支，付50元，应找回多少元？", "50-12*3", False, True),
        ("付50元，买12支笔，一支3元，应找回多少元？", "50-12*3", False, True),
        ("小明8岁，一支笔3元，买12支，付50元，应找回多少元？", "50+3*12", True, False),
        ("买笔花了36元，付60元，应找回多少元？", "60-36", None, None),
    ],
)
def test_an_edit_is_compared_over_its_own_numbers(
    find, script, thesis, text, predicted, keeps_method, follows_gold
):
    finding = find(row_of(CHANGE, "50-3*12"), "50+3*12")
    script.beams[text] = {predicted: 0.9}
    edited = solve_edited(thesis, finding, text)
    assert (edited.keeps_method, edited.follows_gold) == (keeps_method, follows_gold)


def test_an_emptied_problem_is_unsolved(find, thesis):
    assert solve_edited(thesis, find(row_of(CHANGE, "50-3*12"), "50+3*12"), "").solution.status == "unsolved"

import pytest

from solver.core.paper import Option

TEXT = "每盒6个，4盒共有多少个？"


def choices(*texts):
    return tuple(Option(letter=letter, text=text) for letter, text in zip("ABCD", texts, strict=False))


@pytest.mark.parametrize("texts", [("大于24", "20～24", "等于24"), ("30－24", "6÷0", "6×4")])
def test_a_choice_that_only_ends_in_the_answer_is_not_picked(solve, texts):
    solution = solve(TEXT, "6*4", choices=choices(*texts))
    assert (solution.status, solution.written_answer) == ("confident", "C（24个）")


def test_two_right_choices_are_both_named_and_doubted(solve):
    solution = solve(TEXT, "6*4", choices=choices("6×4", "4×6", "6+4"))
    assert (solution.status, solution.written_answer) == ("check", "A、B（24个）")


def test_the_sentence_names_the_choice(solve):
    workings = solve(TEXT, "6*4", choices=choices("10", "24")).workings
    assert workings["mainland"].sentence == "答：4盒共有24个，选B。"
    assert workings["taiwan"].sentence == "答：B（24个）"


def test_only_a_lettered_choice_is_written_with_a_dot():
    assert [Option(letter=letter, text="39元").written for letter in "A①"] == ["A. 39元", "①39元"]

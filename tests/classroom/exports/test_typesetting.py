import pytest

from solver.classroom.exports.typesetting import Stacked, blocks, pieces


def test_fractions_and_mixed_numbers_are_cut_out():
    assert list(pieces("2又1/3÷3/4米")) == [Stacked("2", "1", "3"), "÷", Stacked("", "3", "4"), "米"]


@pytest.mark.parametrize("text", ["2025/3/4", "1.5/3", "3/4.5", "60千米/时"])
def test_other_slashes_stay(text):
    assert list(pieces(text)) == [text]


def test_only_the_listed_fractions_are_stacked():
    assert list(pieces("3/15用去1/2", {"1/2"})) == ["3/15用去", Stacked("", "1", "2")]


def test_one_line_with_a_tab_is_no_table():
    assert blocks("甲\t乙\n丙") == ["甲\u3000乙", "丙"]

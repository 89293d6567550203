import pytest

from solver.core.messages import SuanshuError
from solver.research.browsing.audit import disagreeing, find_twins, generator_config


def twins(index_of, *rows):
    index = index_of([(name, split, None, text, None, "1") for name, split, text in rows])
    return {
        finding: {index.row(place).id: index.row(twin).id for place, twin in enumerate(found) if twin >= 0}
        for finding, found in find_twins(index).items()
    }


def test_twins_are_told_apart_by_split_and_by_numbers(index_of):
    assert twins(
        index_of,
        ("first", "train", "有25只鸡，卖了4只，还剩几只？"),
        ("again", "train", "有25只鸡，卖了4只，还剩几只。"),
        ("other", "train", "有25只鸭，卖了4只，还剩几只？"),
        ("renumbered", "validation", "有2.5只鸡，卖了4只，还剩几只？"),
        ("leaked", "test", "有25只雞, 賣了４只, 還剩幾只"),
    ) == {
        "duplicate": {"first": "leaked", "again": "leaked", "leaked": "first"},
        "lookalike": {"renumbered": "first"},
        "repeated": {"again": "first"},
    }


def test_sums_with_other_signs_or_brackets_are_other_problems(index_of):
    assert twins(
        index_of,
        ("a", "train", "计算：25+4×2="),
        ("b", "test", "计算：25-4×2="),
        ("c", "test", "计算：（25+4）×2="),
        ("d", "test", "计算 25＋4*2"),
    ) == {"duplicate": {"a": "d", "d": "a"}, "lookalike": {}, "repeated": {}}


def test_an_equation_disagrees_unless_the_text_asks_for_that_rounding(index_of):
    index = index_of(
        [
            ("right", None, None, "10米分3段，每段几米？", "10/3", "10/3"),
            ("rounded", None, None, "10米分3段，每段几米？（保留一位小数）", "10/3", "3.3"),
            ("unasked", None, None, "10米分3段，每段几米？", "10/3", "3.3"),
            ("wrong", None, None, "3加4是几？", "3+4", "8"),
            ("answer alone", None, None, "3加4是几？", None, "8"),
        ]
    )
    assert index.table()["id"].filter(disagreeing(index)).to_pylist() == ["unasked", "wrong"]


def test_what_can_be_expressed_depends_on_the_model(index_of):
    index = index_of(
        [
            ("plain", None, None, "3加4是几？", "3+4", None),
            ("angle", None, None, "三角形的两个内角是50度和70度，第三个角是多少度？", "180-50-70", None),
            ("from nowhere", None, None, "3箱有多少个？", "3*137", None),
            ("no equation", None, None, "3加4是几？", None, "7"),
        ]
    )
    thesis, classroom = (
        index.obstacles(generator_config(name)).to_pylist() for name in ("thesis", "classroom")
    )
    assert thesis == [None, "outside_number", "outside_number", "unreadable_equation"]
    assert classroom == [None, None, "outside_number", "unreadable_equation"]


def test_a_damaged_checkpoint_is_named(tmp_path):
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(SuanshuError, match=r"config\.json"):
        generator_config(str(tmp_path))

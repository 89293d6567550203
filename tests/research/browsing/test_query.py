import pytest

from solver.core.messages import SuanshuError
from solver.research.browsing.query import Query, select
from solver.research.browsing.summary import tally


def found(index, *search, **filters):
    return " ".join(index.table()["id"].filter(select(index, Query(*search, **filters))).to_pylist())


@pytest.mark.parametrize(
    ("search", "by", "ids"),
    [
        ("", "any", "pens apples trees rice pond rope pears 12"),
        ("树上", "any", "apples pears"),
        ("樹上", "any", "apples pears"),
        (" 還剩　蘋果 ", "any", "apples"),
        ("２５％", "any", "rice"),
        (".*", "any", ""),
        ("12", "any", "pens rope 12"),
        ("n1-n2", "any", "apples pears"),
        ("蘋果", "any", "apples trees"),
        ("蘋果", "word", "apples"),
        ("苹果树", "word", "trees"),
        ("面积 平方米", "word", "pond"),
        ("12", "id", "12"),
        ("rope，pens nobody", "id", "pens rope"),
        ("x = N2 × N1", "template", "trees rope"),
        ("n1*（1－n2）", "template", "rice"),
        ("n2-n1", "template", ""),
    ],
)
def test_a_search_finds_its_rows(index, search, by, ids):
    assert found(index, search, by) == ids


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"splits": ("validation", "test")}, "pond rope pears 12"),
        ({"grades": (1, 2)}, "apples trees pears"),
        ({"operator_counts": (2,)}, "pens rice pond"),
        ({"operators": ("-", "*")}, "pens rice"),
        ({"operators": ("/",)}, ""),
        ({"constants": ("1",)}, "rice"),
        ({"constants": ("3.14",)}, "pond"),
        ({"constants": ("none",)}, "pens apples trees rope pears"),
        ({"kinds": ("fraction",)}, "rope"),
        ({"kinds": ("whole", "percent")}, "rice"),
        ({"kinds": ("numeral",)}, "12"),
        ({"search": "还剩", "splits": ("train",), "operator_counts": (1,)}, "apples"),
    ],
)
def test_filters_narrow_the_rows(index, filters, ids):
    assert found(index, **filters) == ids


def test_what_is_no_template_is_explained(index):
    with pytest.raises(SuanshuError, match="n1, n2"):
        found(index, "a+b", "template")


def test_every_template_on_show_finds_its_rows(index_of):
    long_sum = "+".join(["7", "9"] * 15)
    index = index_of(
        [
            ("long", "train", 1, "7和9各加很多次是多少？", long_sum, None),
            ("constants", "train", 1, "一星期有多少小时？", "7*24", None),
            ("mixed", "train", 1, "6的若干倍是多少？", "1(2/9)*6", None),
        ]
    )
    assert [found(index, each, "template") for each in tally(index, "template")] == [
        "long",
        "constants",
        "mixed",
    ]

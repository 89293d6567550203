import json
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.papers.sheets import split_sheet

HERE = Path(__file__).parent
TEXTS = [
    *(layout["text"] for layout in tomllib.loads((HERE / "layouts.toml").read_text("utf-8")).values()),
    *(
        json.loads(line)["text"]
        for name in ("worksheets", "sheets", "papers")
        for line in (HERE.parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    ),
]
# ⟦ ⟧ stand around an item's own words, and ‹ › around each blank.
ITEMS = [
    "⟦每盒6个，7盒有多少个？⟧",
    "⟦每盒6个，7盒有多少个？⟧\n6×7＝42（个）\n答：7盒有42个。",
    "⟦每盒6个，7盒有多少个？⟧（5分）\n答：‹（　）›个",
    "（3分）⟦每盒6个，\n第1页 共2页\n7盒有‹（  ）›个。⟧",
    "⟦每盒6个，7盒有‹（ 42 ）›个，8盒有‹__48__›个。⟧",
    "⟦每盒**装**6个，7盒有‹____›个。⟧",
    "⟦一本书120页，看了\n1\n4\n，还剩‹（ ）›页。⟧",
    "⟦36÷4＝‹›⟧    ⟦36÷4＝‹›⟧\t※⟦6÷4≈‹›⟧",
    "⟦36÷4＝‹›⟧9    ⟦9÷3＝‹›⟧3",
    "⟦3米＝‹（ ）›厘米⟧　⟦305厘米＝‹（ ）›米‹（ ）›厘米⟧",
    "在○里填上“>”“<”或“=”。\n⟦3×4‹○›11⟧   ⟦3×4‹○›12⟧",
    "⟦要使□28÷5的商是三位数，□里最小填‹（ ）›。⟧",
    "⟦2个2相加是‹（ ）›。\n(1)1 (2)2 (3)3 (4)4⟧",
    "⟦8与4的商是‹（ B ）›。\nA. 4\nB. 2⟧",
    "鸡有9只，鸭有4只。\n（1）⟦一共几只？⟧\n（2）⟦鸡比鸭多‹（ ）›只。⟧",
    "⟦长6米，宽4米，周长是多少米？⟧⟦面积是多少平方米？⟧",
]


def marked(paper):
    signs = [(item.span[0], 3, "⟦") for item in paper.items] + [
        (item.span[1], 2, "⟧") for item in paper.items
    ]
    for start, end in (blank for item in paper.items for blank in item.blanks):
        signs += [(start, 1, "‹›")] if start == end else [(start, 4, "‹"), (end, 1, "›")]
    text = paper.source
    for place, _, sign in sorted(signs, reverse=True):
        text = text[:place] + sign + text[place:]
    return text


def plain(text):
    return text.translate(dict.fromkeys(map(ord, "⟦⟧‹›")))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    items=st.lists(st.sampled_from(ITEMS), min_size=2, max_size=5),
    top=st.sampled_from(["", "\ufeff三年级练习\n姓名：____\n", "一、做一做。（每题6分）\n"]),
    label=st.sampled_from(["{}. ", "{}、", "  第{}题 ", "{}．\u200b"]),
    line_end=st.sampled_from(["\n", "\r\n", " \n\n"]),
)
def test_items_and_blanks_are_found_where_they_were_written(items, top, label, line_end):
    lines = [label.format(number) + item for number, item in enumerate(items, 1)]
    expected = (top + "\n".join(lines)).replace("\n", line_end)
    assert marked(split_sheet(plain(expected))) == expected


@pytest.mark.parametrize(
    "expected",
    [
        "一、是非題\n‹（　）›1. ⟦1公尺等於100公分。⟧\n2.‹（ ○ ）›⟦25×4＝100⟧",
        "口算\n<table><tr><td>⟦70×3=‹›⟧</td><td>⟦3×7=‹›⟧</td></tr></table>",
        "1. ⟦每本3元，5本多少元？⟧\n答案\n1. 15元\n周二作业\n1. ⟦每本4元，5本多少元？⟧",
    ],
)
def test_boxes_markup_and_keys_do_not_shift_the_places(expected):
    assert marked(split_sheet(plain(expected))) == expected


def test_on_every_sample_sheet_the_items_follow_each_other_and_end_in_their_own_words():
    for text in TEXTS:
        paper = split_sheet(text)
        assert paper.source == text
        spans = [item.span for item in paper.items]
        assert all(spans), text
        assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans)), text
        for item in paper.items:
            own = item.text + "".join(option.text for option in item.choices) + (item.included_answer or "")
            words = [character for character in text[slice(*item.span)] if "一" <= character <= "鿿"]
            assert {*words[:2], *words[-2:]} <= set(own), text
            assert item.text.startswith(item.stem)


def test_a_section_keeps_its_heading_instruction_marks_and_line():
    line = "五、列竖式计算，带※的要验算。（3分×4=12分）"
    paper = split_sheet(f"期中练习\n{line}\n738÷6=   ※527÷4=")
    (section,) = paper.sections
    assert (section.label, section.heading, section.instruction) == ("五", "列竖式计算", "带※的要验算")
    assert (section.marks, paper.source[slice(*section.span)]) == (12, line)
    assert {item.section for item in paper.items} == {section.name}

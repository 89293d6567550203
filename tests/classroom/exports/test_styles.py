"""The worked key, the short key and the pupil's copy of a whole paper."""

import csv
import re
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from docx import Document

from solver.classroom import editing
from solver.classroom.files import key_file, open_text, sheet_language
from solver.core.messages import message
from tests.classroom.exports.papers import TEST, corrected, place_of, squeezed, words
from tests.classroom.practice.made import key_of

both_formats = pytest.mark.parametrize("file_format", ["docx", "html"])


@pytest.fixture(scope="module")
def key(pipeline):
    return editing.make_key(pipeline, open_text(TEST))


@both_formats
def test_blanks_are_filled_where_they_stand_under_her_own_numbers(key, file_format):
    text = words(key, file_format)
    assert "一、口算600÷3=20047÷5=9……225×4=100二、填空1.4.05米=（4）米（5）厘米" in text
    assert "2.3千米=（3000）米2时=（120）分3.在○里填上“>”“<”或“=”96÷3＞30125×4＜600" in text
    assert "图中的角是▲?角" in text and "的解是（B）" in text and "五、解方程x+3.8=12.5解：" in text


def test_drills_stand_in_rows(key):
    row = Document(BytesIO(key_file(key, "docx", "zh-Hans"))).tables[0].rows[0]
    assert [cell.text for cell in row.cells[:4]] == ["", "600÷3=200", "47÷5=9……2", "25×4=100"]
    assert '<div class="drills" style="--count: 3">' in key_file(key, "html", "zh-Hans").decode()


def test_a_column_sum_has_its_digits_in_columns_and_its_rules(key):
    document = Document(BytesIO(key_file(key, "docx", "zh-Hans")))
    grid = next(
        each for each in document.element.xpath("//w:tbl[not(.//w:tbl)]") if each.xpath(".//w:t[.=')']")
    )
    cells = [["".join(cell.xpath(".//w:t/text()")) for cell in row.tc_lst] for row in grid.tr_lst]
    assert cells[:3] == [["", "", "1", "2", "3"], ["6", ")", "7", "3", "8"], ["", "", "6", "", ""]]
    assert [len(row.xpath(".//w:tcBorders")) for row in grid.tr_lst[:3]] == [4, 0, 3]
    page = key_file(key, "html", "zh-Hans").decode()
    digits = re.findall(r'<text x="([\d.]+)"[^>]*>(\d)<', page.split("<svg")[1])
    assert [x for x, _ in digits[:3]] == [x for x, _ in digits[4:7]] and page.count("<svg") == 3


@both_formats
def test_an_item_to_check_gives_only_its_weightiest_reason(key, file_format):
    entry = key.entries[0]
    doubts = (message("arithmetic.division_by_zero"), message("exports.untitled"))
    doubtful = entry.computed.model_copy(update={"status": "check", "doubts": doubts})
    key = key.replacing(0, 1, entry.model_copy(update={"computed": doubtful}))
    text = words(key, file_format, language="en")
    assert "600÷3=▲200" in text and "dividesbyzero" in text and "Mathsworksheet" not in text


@both_formats
def test_the_short_key_has_the_answers_alone(key, file_format):
    text = words(key, file_format, style="short").partition("核对")[2]
    assert text.startswith("一、口算2009……2100二、填空1、4,52、30001203、＞＜4、▲?三、选择1、B")
    assert text.endswith("123423五、解方程x＝8.7x＝3")


def test_the_short_table_has_the_answers_alone(key):
    rows = list(csv.reader(StringIO(key_file(key, "csv", "zh-Hans", style="short").decode("utf-8-sig"))))
    assert rows[:2] == [["题号", "大题", "答案", "待核对（1 题）"], ["", "一、口算", "200", ""]]


@both_formats
def test_the_pupils_copy_keeps_instructions_and_stars_and_has_no_answers(key, file_format):
    text = words(key, file_format, "pupils")
    assert "600÷3=47÷5=25×4=二、填空1.4.05米=（）米（）厘米" in text and "“=”96÷3○30125×4○600" in text
    assert text.endswith("738÷6=※286+137=五、解方程x+3.8=12.54x-2.4=9.6")


@both_formats
def test_the_numbers_run_on_when_an_item_is_taken_out(key, file_format):
    text = words(editing.remove(key, place_of(key, "4.05米")), file_format, "pupils")
    assert "填空1.3千米" in text and "2.在○" in text and "3.图中" in text


@both_formats
@pytest.mark.parametrize("style", ["worked", "short"])
@pytest.mark.parametrize("item", ["600÷3", "4.05米", "96÷3", "图中的角", "3x+6", "738÷6", "x+3.8"])
def test_an_answer_of_any_kind_prints_as_she_typed_it(key, item, style, file_format):
    for typed in ("16时15分", "15或14", "4:3", "m-8a", "小华", "x=8.70"):
        assert typed in words(corrected(key, item, answer=typed), file_format, style=style)


@both_formats
@pytest.mark.parametrize("item", ["600÷3", "4.05米", "3x+6", "738÷6"])
def test_her_working_and_her_sentence_print_even_where_a_blank_would_do(key, item, file_format):
    key = corrected(key, item, "想：先估一估\n7×9=63", answer="63", sentence="答：就是63啦！")
    assert re.search("想：先估一估7×9=63.*答：就是63啦！", words(key, file_format))


@both_formats
def test_a_unit_is_not_printed_twice(key, file_format):
    assert "2时=（▲121）分" in words(corrected(key, "2时", answer="121分"), file_format)
    assert "2时=（7200秒）分" in words(corrected(key, "2时", answer="7200秒"), file_format)


@pytest.mark.parametrize(("asked", "count"), [("（先画线段图）", 1), ("", 0)])
def test_a_bar_model_is_in_the_key_where_the_item_asks_for_one(asked, count):
    key = key_of(f"鹅有6只，鸭是鹅的4倍，鸭有几只？{asked}", "6*4")
    pictures = Document(BytesIO(key_file(key, "docx", "en"))).element.xpath("//wp:docPr/@descr")
    assert pictures == ["鹅 6只 鸭 4倍 ?只"] * count
    assert key_file(key, "html", "en").count(b"<svg") == count
    assert b"<svg" not in key_file(key, "html", "en", "pupils")


@pytest.mark.parametrize(
    ("text", "interface", "heading"),
    [
        ("1. 3公斤=（ ）公克\n2. 2時=（ ）分", "zh-Hans", "參考解答"),
        ("3米=（ ）分米", "zh-Hant", "參考解答"),
        ("3米=（ ）分米", "zh-Hans", "参考答案"),
    ],
)
def test_headings_follow_the_papers_script_or_else_the_interfaces(pipeline, text, interface, heading):
    key = editing.make_key(pipeline, open_text(text), script=interface).model_copy(
        update={"layout": "mainland"}
    )
    assert heading in words(key, "html", language=sheet_language(key))
    assert ("班級" in words(key, "html", "pupils")) == (heading == "參考解答")


@pytest.mark.parametrize(
    ("name", "hers"),
    [
        ("own-answers-1.txt", "12-5|还剩7|57|33|6盘|40（|300|√|（B）|54|45页|440"),
        ("own-answers-2.txt", "440|12-5|还剩7|100|思路|12天|想：|四六|6盘"),
    ],
)
def test_none_of_her_own_answers_reach_the_pupils(pipeline, name, hers):
    sheet = Path(__file__).with_name(name).read_text(encoding="utf-8")
    assert all(re.search(each, squeezed(sheet)) for each in hers.split("|"))
    key = editing.make_key(pipeline, open_text(sheet))
    for file_format, copy in (("docx", "pupils"), ("html", "guided")):
        assert re.findall(hers, words(key, file_format, copy)) == []

import csv
import re
from html import unescape
from io import BytesIO, StringIO

import pytest
from docx import Document
from openpyxl import load_workbook

from solver.classroom import editing
from solver.classroom.files import key_file, open_file
from solver.classroom.practice.second_paper import second_paper
from solver.classroom.practice.step_questions import label_key
from tests.classroom.practice.made import BALLS, MadeAsker, key_of

FORMATS = ("docx", "html", "xlsx", "csv")
GUIDES = ("先求：篮球花了多少元？", "再求：足球花了多少元？", "最后求：一共花了多少元？")


@pytest.fixture
def key():
    return label_key(MadeAsker(), key_of(BALLS, "15*60+8*45"))


def words(key, file_format, copy="key"):
    content = key_file(key, file_format, "zh-Hans", copy)
    if file_format == "docx":
        return "\n".join(paragraph.text for paragraph in Document(BytesIO(content)).paragraphs)
    if file_format == "html":
        return unescape(re.sub("<[^>]*>", "", content.decode().partition("<body>")[2]))
    if file_format == "xlsx":
        rows = load_workbook(BytesIO(content)).active.values
    else:
        rows = csv.reader(StringIO(content.decode()))
    return "\n".join(cell or "" for row in rows for cell in row)


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL) is not None


@pytest.mark.parametrize("file_format", FORMATS)
def test_the_key_asks_before_each_step_and_explains_its_sign(key, file_format):
    text = words(key, file_format)
    assert in_order(text, GUIDES[0] + "◇", "15×60＝900", GUIDES[1] + "◇", "8×45＝360", GUIDES[2], "＝1260")
    assert "标有 ◇ 的小问题由模型自动生成" in text and GUIDES[2] + "◇" not in text
    assert not re.search("[先再]求|◇", words(key.model_copy(update={"shows_labels": False}), file_format))


@pytest.mark.parametrize("file_format", ["docx", "html"])
def test_the_guided_copy_asks_in_order_and_gives_nothing_away(key, file_format):
    text = words(key.model_copy(update={"shows_labels": False}), file_format, "guided")
    assert in_order(text, "姓名", BALLS, *GUIDES, "答：")
    assert not re.search("900|360|1260|◇", text)
    assert "先求" not in words(key, file_format, "pupils")


def test_the_first_guide_comes_first_whichever_step_it_is(key):
    text = words(editing.relabel(key, 0, ["", "足球花了多少元？", "一共花了多少元？"]), "html", "guided")
    assert in_order(text, "先求：足球", "最后求：一共")


def test_a_working_that_awaits_checking_guides_nobody(key):
    (entry,) = key.entries
    doubtful = entry.model_copy(update={"computed": entry.computed.model_copy(update={"status": "check"})})
    key = key.replacing(0, 1, doubtful)
    assert "先求" not in words(key, "html", "guided")
    assert "先求" in words(editing.accept(key, 0), "html", "guided")


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_variant_is_marked_in_the_key(key, file_format):
    assert "◇ 自动换数的题目" in words(second_paper(key, 1), file_format)


def test_a_variant_is_not_marked_for_pupils(key):
    assert "自动" not in words(second_paper(key, 1), "html", "pupils")


@pytest.mark.parametrize("copy", ["key", "guided"])
def test_a_teachers_step_question_stays_text(key, copy):
    assert "<b>甲</b>" in words(editing.relabel(key, 0, ["<b>甲</b>"]), "html", copy)


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
def test_a_table_with_step_questions_reads_back_as_its_problems(key, file_format):
    sheet = open_file(f"key.{file_format}", BytesIO(key_file(key, file_format, "zh-Hans")))
    assert [(each.text, each.included_answer) for each in sheet.items] == [(BALLS, "1260元")]

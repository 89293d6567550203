"""What holds for every format."""

import html
import re
from io import BytesIO

import pytest
from docx import Document
from openpyxl import load_workbook

from solver.classroom.exports import MEDIA_TYPES, export
from solver.classroom.exports.handout import HandoutItem
from solver.core.messages import SuanshuError
from solver.core.paper import PICTURE, Item, Option
from solver.core.solution import Working
from solver.language.reader import read_problem
from solver.papers.files import read_file
from solver.solving.corrections import explain_correction

every_format = pytest.mark.parametrize("file_format", MEDIA_TYPES)
printed_formats = pytest.mark.parametrize("file_format", ["docx", "html"])


def shown(handout, file_format, **options):
    content = export(handout, file_format, **options)
    if file_format == "docx":
        return read_file("key.docx", content).text
    if file_format == "xlsx":
        return "\n".join(
            cell for row in load_workbook(BytesIO(content)).active.values for cell in row if cell
        )
    if file_format == "html":
        return html.unescape(re.sub("<[^>]*>", "", content.decode().partition("<body>")[2]))
    return content.decode()


@every_format
def test_the_key_has_the_question_its_working_and_its_answer(handout, item, file_format):
    choices = (Option(letter="A", text="14"), Option(letter="B", text="36"))
    text = shown(
        handout(item(label="7", section="二、应用", choices=choices, included_answer="15元")), file_format
    )
    for part in (
        "二、应用",
        "7",
        "应找回多少元？",
        "B. 36",
        "1元＝10角",
        "3×12＝36（元）",
        "＝50－36",
        "答：应找回14元。",
        "15元",
    ):
        assert part in text
    assert "▲" not in text


@every_format
def test_the_layout_chooses_the_working(handout, item, file_format):
    text = shown(handout(item(), layout="taiwan"), file_format)
    assert "答：14元" in text and "（元）" not in text


@every_format
def test_doubtful_answers_are_marked_counted_and_explained(handout, item, file_format):
    text = shown(
        handout(item(), item(doubtful=True), item(answer="", doubtful=True), language="en"), file_format
    )
    assert text.count("▲ Check") == text.count("divides by zero") == 2
    assert text.count("▲ Check: not solved") == 1
    assert re.search(r"To check.*\b2\b", text.partition("一支笔")[0])


@every_format
def test_an_accepted_doubt_is_no_longer_marked(handout, item, file_format):
    accepted = item(doubtful=True).model_copy(update={"needs_review": False})
    text = shown(handout(accepted, language="en"), file_format)
    assert "▲" not in text and "divides by zero" not in text


@every_format
def test_markup_stays_text_and_control_characters_go(handout, item, file_format):
    odd = "<script>alert(1)</script> ![](x) {0} &amp;"
    text = shown(
        handout(item(f"{odd}\x00\x1b\uffff图{PICTURE}", section=odd), title=f"{odd}\x07"), file_format
    )
    assert f"{odd}图［此处有图，见原卷］" in text


@every_format
def test_a_key_without_questions_is_still_a_file(handout, file_format):
    assert "答案" in shown(handout(title=""), file_format)


@printed_formats
def test_the_pupils_copy_has_a_name_line_and_gives_nothing_away(handout, item, file_format):
    text = shown(
        handout(item(doubtful=True, included_answer="15元"), language="en"), file_format, for_pupils=True
    )
    assert "姓名" in text and "班级" in text and "应找回多少元？" in text
    assert not re.search("14|15|36|▲|zero|key|10角", text)


@printed_formats
def test_a_shared_stem_is_printed_once(handout, item, file_format):
    parts = (
        item("鹅有46只，鸭有29只。一共几只？", label="1(1)"),
        item("鹅有46只，鸭有29只。一半是几只？", label="1(2)"),
    )
    text = "".join(shown(handout(*parts), file_format, for_pupils=True).split())
    assert text.count("鹅有46只") == 1
    assert "1.鹅有46只，鸭有29只。(1)一共几只？" in text and "(2)一半是几只？" in text


@printed_formats
def test_stacked_fractions_read_back_as_they_were_written(handout, item, file_format):
    working = Working(steps=("2又1/3－1/2＝1又5/6（米）",))
    text = shown(handout(item(r"截下$\frac{1}{2}$米，剩几米？", working=working)), file_format)
    assert "截下1/2米" in text and "2又1/3－1/2＝1又5/6（米）" in text


@printed_formats
def test_a_plain_sum_needs_no_answer_sentence(handout, item, file_format):
    text = shown(
        handout(item("36÷4=", answer="9", working=Working(steps=("36÷4＝9",), sentence="答：9。"))),
        file_format,
    )
    assert "36÷4＝9" in text and "答：" not in text


@pytest.mark.parametrize(("file_format", "for_pupils"), [("pdf", False), ("csv", True), ("xlsx", True)])
def test_a_format_that_does_not_exist_is_refused(handout, file_format, for_pupils):
    with pytest.raises(SuanshuError, match="docx"):
        export(handout(), file_format, for_pupils=for_pupils)


@printed_formats
@pytest.mark.parametrize("names", [[{"label": "2(1)"}, {"label": "2(2)"}], [{"id": 2}, {"id": 2}]])
def test_two_questions_of_one_problem_are_numbered_parts_of_it(handout, item, file_format, names):
    texts = ["外套定價1,500元，打85折後賣幾元？", "外套定價1,500元，打85折後，便宜幾元？"]
    items = [item(text, **name) for text, name in zip(texts, names, strict=True)]
    text = "".join(shown(handout(*items), file_format, for_pupils=True).split())
    assert "2.外套定價1,500元，(1)打85折後賣幾元？" in text
    assert "(2)打85折後，便宜幾元？" in text


@every_format
@pytest.mark.parametrize(
    ("text", "typed", "line"),
    [
        ("有50人划船，每条船坐8人，每条船30元，至少要多少元？", "ceil(50/8)*30", "(50÷8，进一法)×30"),
        ("正方形的边长是6米，面积是多少平方米？", "6²", "6²＝36（平方米）"),
        ("甲每4天去一次，乙每6天去一次，几天后又同时去？", "lcm(4,6)", "4和6的最小公倍数：[4, 6]＝12（天）"),
        ("电影8:30开始，10:10结束，放了多少分钟？", "610-510", "10时10分－8时30分＝1时40分"),
    ],
)
def test_every_kind_of_step_is_printed(handout, file_format, text, typed, line):
    solution = explain_correction(Item(text=text, body=text), read_problem(text), typed)
    assert line in shown(handout(HandoutItem(solution=solution, needs_review=False)), file_format)


@printed_formats
def test_recurring_dots_are_drawn_and_read_back(handout, item, file_format):
    printed = handout(item(working=Working(steps=("5÷11＝0.4\u03075\u0307",))))
    assert "5÷11＝0.4\u03075\u0307" in shown(printed, file_format)
    content = export(printed, file_format)
    if file_format == "docx":
        assert Document(BytesIO(content)).element.xpath("//m:acc//m:t/text()") == ["4", "5"]
    else:
        assert re.findall(rb'"dotted number">(.)', content) == [b"4", b"5"]

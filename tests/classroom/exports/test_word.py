from io import BytesIO

import pytest
from docx import Document

from solver.classroom.exports import export
from solver.core.solution import Working


def opened(handout, **options):
    return Document(BytesIO(export(handout, "docx", **options)))


def test_pages_are_a4_and_numbered(handout, item):
    (section,) = opened(handout(item())).sections
    assert (round(section.page_width.mm), round(section.page_height.mm)) == (210, 297)
    assert section.footer._element.xpath("//w:fldSimple/@w:instr") == ["PAGE", "NUMPAGES"]


@pytest.mark.parametrize(
    ("text", "font", "tag"),
    [("買3個還剩幾個？", "PMingLiU", "zh-TW"), ("买3个还剩几个？", "SimSun", "zh-CN")],
)
def test_the_problems_script_sets_the_font_and_language(handout, item, text, font, tag):
    styles = opened(handout(item(text), title="", language="en")).styles
    assert styles["Question"].element.xpath("w:rPr/w:rFonts/@w:eastAsia") == [font]
    assert set(styles.element.xpath("//w:lang/@w:eastAsia")) == {tag}


def test_a_page_can_end_only_between_questions(handout, item):
    paragraphs = opened(handout(item(section="一、应用"), item())).paragraphs
    assert [p.text for p in paragraphs if not p.paragraph_format.keep_with_next] == ["答：应找回14元。"] * 2


def test_fractions_in_the_working_are_word_equations(handout, item):
    body = opened(handout(item(working=Working(steps=("1－3/4＝0.25",))))).element
    assert body.xpath("//m:f/m:num//m:t/text() | //m:f/m:den//m:t/text()") == ["3", "4"]


def test_a_table_in_a_question_is_a_table(handout, item):
    (table,) = opened(handout(item("见下表。\n项目\t船\t车\n单价\t8\n买3张要几元？"))).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == [
        ["项目", "船", "车"],
        ["单价", "8", ""],
    ]


def test_pupils_get_room_to_work(handout, item):
    question = next(p for p in opened(handout(item()), for_pupils=True).paragraphs if "一支笔" in p.text)
    assert question.paragraph_format.space_after.mm > 20

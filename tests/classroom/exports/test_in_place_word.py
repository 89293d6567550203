from io import BytesIO

import pytest
from docx import Document
from docx.enum.table import WD_ROW_HEIGHT_RULE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from solver.classroom import editing
from solver.classroom.exports.drawing import Drawing
from solver.classroom.exports.lettering import picture
from solver.classroom.files import answered_file, open_file
from solver.core.messages import SuanshuError
from tests.classroom.exports.papers import TEST, as_bytes, corrected, place_of, squeezed, word_file, word_text

RED = "//w:r[w:rPr/w:color/@w:val='C8102E']"


@pytest.fixture
def answer(pipeline):
    def write(document, change=lambda key: key):
        content = as_bytes(document)
        key = editing.make_key(pipeline, open_file("paper.docx", BytesIO(content)))
        return answered_file(change(key), "zh-Hans", "paper.docx", content)

    return write


@pytest.mark.parametrize("run_length", [1, 3, 1000])
def test_each_answer_is_in_its_own_blank_however_her_text_is_cut_into_runs(answer, run_length):
    content = answer(word_file(TEST, run_length))
    text = word_text(content)
    assert (
        "600÷3=20047÷5=9……225×4=100" in text
        and "4.05米=（4）米（5）厘米2.3千米=（3000）米2时=（120）分" in text
    )
    assert "96÷3＞30125×4＜600" in text and "的解是（B）。" in text and "4x＝12" in text
    body = Document(BytesIO(content)).element
    hers = squeezed("".join(body.xpath("//w:r[w:rPr/w:i]/w:t/text()")))
    assert hers == squeezed(TEST).replace("○3", "3").replace("○6", "6").replace("_", "")
    assert [each.strip() for each in body.xpath(f"{RED}[w:rPr/w:highlight]/w:t/text()")] == ["▲?"]
    assert "二、4▲待核对：未能解答" in text.partition("附页")[2]


def test_a_key_with_nothing_left_over_adds_no_page(answer):
    text = word_text(answer(word_file(TEST), lambda key: corrected(key, "图中的角", answer="锐")))
    assert "图中的角是锐角" in text and "附页" not in text and "▲" not in text


def test_an_item_that_she_added_or_reworded_goes_on_the_added_page(answer, pipeline):
    def change(key):
        key = editing.rewrite(pipeline, key, place_of(key, "600÷3"), "900÷3=")
        key = editing.remove(key, place_of(key, "3千米"))
        return editing.add(pipeline, key, "25×4=")

    paper, _, added = word_text(answer(word_file(TEST), change)).partition("附页")
    assert "600÷3=47÷5=9……225×4=100" in paper and "3千米=（）米2时=（120）分" in paper
    assert "900÷3=答案：300" in added and "25×4=＝100" in added


def test_a_key_for_another_version_of_the_file_fills_only_what_is_the_same(pipeline):
    key = editing.make_key(pipeline, open_file("a.docx", BytesIO(as_bytes(word_file("口算\n6×7=    8×9=")))))
    text = word_text(answered_file(key, "zh-Hans", "b.docx", as_bytes(word_file("口算\n8×9=    6×8="))))
    assert text.startswith("口算8×9=726×8=附页") and text.endswith("42")


def test_the_working_takes_the_empty_lines_and_leaves_a_page_break(answer):
    document = word_file("一、脱式计算\n1. 128+372÷4\n\n\n\n")
    document.add_page_break()
    document.add_paragraph("二、口算")
    document.add_paragraph("2. 6×7=")
    document.sections[0].header.paragraphs[0].add_run().add_picture(BytesIO(picture(Drawing(9, 9), "000000")))
    answered = Document(BytesIO(answer(document)))
    assert [each.text for each in answered.paragraphs[1:4]] == ["1. 128+372÷4", "＝128＋93", "＝221"]
    assert answered.element.xpath("//w:br/@w:type") == ["page"]
    assert answered.sections[0].header._element.xpath(".//w:drawing")
    assert len(answered.paragraphs) == len(document.paragraphs) + 1


def test_an_underlined_space_and_a_table_cell_are_filled(answer):
    document = word_file("一、填空\n1. 3米=")
    document.paragraphs[-1].add_run("      ").underline = True
    document.paragraphs[-1].add_run("分米")
    document.add_paragraph("二、口算")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("6×7=", "1/2+1/3="), strict=True):
        cell.text = text
    answered = Document(BytesIO(answer(document)))
    assert answered.element.xpath(f"{RED}[w:rPr/w:u]/w:t/text()")[0].strip() == "30"
    first, second = answered.tables[0].rows[0].cells
    assert first.text == "6×7=42" and second._tc.xpath(".//m:f//m:t/text()") == ["5", "6"]


@pytest.mark.parametrize(("equation", "shown"), [("6×7=", "6×7=42"), ("6×(  )=42", "6×()=42答案：7")])
def test_an_answer_follows_an_equation_and_is_never_put_inside_one(answer, equation, shown):
    document = word_file("一、填空\n1. ")
    markup = f'<m:oMath {nsdecls("m")}><m:r><m:t xml:space="preserve">{equation}</m:t></m:r></m:oMath>'
    document.paragraphs[-1]._p.append(parse_xml(markup))
    assert word_text(answer(document)).endswith(shown)


def test_her_own_answers_stay_and_a_wrong_one_is_pointed_out(answer):
    text = word_text(answer(word_file("一、填空\n1. 3米=（300）厘米\n2. 2时=（100）分")))
    assert text.startswith("一、填空1.3米=（300）厘米2.2时=（100）分▲答案：120分")


def test_only_word_and_pdf_can_be_written_into(pipeline):
    key = editing.make_key(pipeline, open_file("a.txt", BytesIO(b"6*7=")))
    with pytest.raises(SuanshuError, match="Word file or PDF"):
        answered_file(key, "en", "a.txt", b"6*7=")


def test_fixed_heights_and_text_boxes_hide_nothing(answer):
    document = word_file("一、口算\n1. 1/2+1/3=\n二、列竖式计算")
    document.styles["Normal"].paragraph_format.line_spacing = Pt(14)
    (row,) = document.add_table(1, 1).rows
    row.cells[0].text, row.height, row.height_rule = "2. 8.4÷7=", Pt(20), WD_ROW_HEIGHT_RULE.EXACTLY
    box = "<w:txbxContent><w:p><w:r><w:t>3. 356×24=</w:t></w:r></w:p></w:txbxContent>"
    shape = f'<v:shape xmlns:v="urn:schemas-microsoft-com:vml"><v:textbox>{box}</v:textbox></v:shape>'
    document.add_paragraph()._p.append(parse_xml(f"<w:r {nsdecls('w')}><w:pict>{shape}</w:pict></w:r>"))
    content = answer(document)
    body = Document(BytesIO(content)).element
    assert body.xpath("//w:p[m:oMath]//w:spacing/@w:lineRule | //w:trHeight/@w:hRule") == ["atLeast"] * 2
    assert "356×24=8544见附页附页" in word_text(content) and word_text(content).endswith("14247128544")

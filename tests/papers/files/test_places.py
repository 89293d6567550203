from io import BytesIO

import pytest
from docx import Document
from lxml import etree

from solver.papers.files import read_file


def span(document, text, after=""):
    start = document.text.index(text, document.text.index(after))
    return start, start + len(text)


@pytest.fixture
def word():
    paper = Document()
    paper.add_paragraph("姓\u200b名：", style="List Number")
    blank = paper.add_paragraph("  一盒6个，7盒有")
    blank.add_run("      ").underline = True
    blank.add_run("个，还\ufe00剩（   ）个。")
    rows = [
        ["题号", "答案", "题目"],
        ["1", "36", "一支笔3元，买12支要多少元？"],
        ["2", "1", "一支笔3元，3元能买几支？"],
    ]
    table = paper.add_table(3, 3)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    paper.add_paragraph("36÷4=")
    paper.add_paragraph("36÷4=")
    stream = BytesIO()
    paper.save(stream)
    return read_file("a.docx", stream.getvalue()), list(paper.element.iter(etree.Element))


def test_each_character_of_a_word_file_is_found_in_its_xml(word):
    document, elements = word
    places = document.source_map()
    found = {offset: place for offset in range(len(document.text)) if (place := places.at(offset))}
    for offset, place in found.items():
        assert elements[place.element].text[place.start : place.end] == document.text[offset].replace(
            "_", " " * 6
        )
    for text in ("还剩（   ）个", "一支笔3元，3元能买几支？", "姓名："):
        assert set(range(*span(document, text))) <= set(found)


def test_a_blank_is_one_stretch_and_repeated_lines_keep_their_own_places(word):
    document, elements = word
    places = document.source_map()
    (blank,) = places.within(*span(document, "（   ）"))
    assert elements[blank.element].text[blank.start : blank.end] == "（   ）"
    first, second = places.within(*span(document, "36÷4=\n36÷4="))
    assert first.element < second.element
    assert places.at(0) is None  # An automatic number.


def test_a_span_of_a_pdf_has_a_box_for_each_line(pdf):
    page = pdf.text(50, 700, "1.学校买来36本书，平均分给四") + pdf.text(50, 684, "个班，每班（")
    page += pdf.text(150, 684, "）本，占") + pdf.fraction(200, 684, "1", "4")
    document = read_file("a.pdf", pdf(pdf.text(50, 700, "练习"), page))
    places = document.source_map()
    (blank,) = places.within(*span(document, "（ ）"))
    assert (blank.page, blank.box.left, blank.box.right) == (1, pytest.approx(110), pytest.approx(162))
    assert [round(place.box.left) for place in places.within(*span(document, "四个班"))] == [206, 50]
    assert places.at(document.text.index("/")).box.x == pytest.approx(203)


def test_pasted_text_has_no_places():
    assert read_file("a.txt", b"1+1=").source_map().within(0, 4) == []

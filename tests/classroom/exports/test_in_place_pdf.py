from contextlib import closing
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest

from solver.classroom import editing
from solver.classroom.exports.drawing import Drawing, Text
from solver.classroom.exports.in_place.pdf_pen import opened
from solver.classroom.exports.lettering import length
from solver.classroom.files import answered_file, open_file
from tests.classroom.exports.papers import corrected, squeezed

GAP = "\u3000" * 3
SHEET = {
    800: "一、填空",
    775: f"1. 4.05米=（{GAP}）米（{GAP}）厘米",
    750: f"2. 图中的角是（{GAP}）角。",
    725: "二、脱式计算",
    700: "1. 128+372÷4",
    600: "2. 24×6÷8+100-12×3-7×7",
    585: "三、口算",
    560: "1. 6×7=",
}


def pdf_file(lines=SHEET, angle=0):
    """With an angle, the text is sideways and the page is turned to show it upright."""
    stream = BytesIO()
    with closing(pdfium.PdfDocument.new()) as document:
        with closing(document.new_page(*((842, 400) if angle else (400, 842)))) as page:
            page.set_rotation(angle)
        document.save(stream)
    with opened(stream.getvalue()) as pdf:
        with pdf.page(0, angle) as pen:
            for y, text in lines.items():
                pen.draw(Drawing(texts=(Text(text, 0, 0, 12),)), 40, y - 842 * bool(angle), "000000")
        return pdf.saved()


def answered(pipeline, content, change=lambda key: key):
    key = editing.make_key(pipeline, open_file("paper.pdf", BytesIO(content)))
    return answered_file(change(key), "zh-Hans", "paper.pdf", content)


def pages(content):
    with closing(pdfium.PdfDocument(content)) as document:
        return [squeezed(page.get_textpage().get_text_range()) for page in document]


def within(content, left, bottom, right, top):
    with closing(pdfium.PdfDocument(content)) as document:
        return squeezed(document[0].get_textpage().get_text_bounded(left, bottom, right, top))


def pixels(content):
    with closing(pdfium.PdfDocument(content)) as document:
        return document[0].render(1.5, rev_byteorder=True).to_numpy()[..., :3].astype(int)


def test_answers_stand_in_their_blanks_and_working_under_its_item(pipeline):
    content = answered(pipeline, pdf_file(), lambda key: corrected(key, "图中的角", answer="鈍角和锐"))
    for before, y, answer in (
        ("1. 4.05米=（", 775, "4"),
        (f"1. 4.05米=（{GAP}）米（", 775, "5"),
        ("2. 图中的角是（", 750, "鈍角和锐"),
        ("1. 6×7=", 560, "42"),
    ):
        left = 40 + length(before, 12)
        assert within(content, left + 1, y, left + 35, y + 9) == answer
    assert within(content, 40, 615, 400, 695) == "＝128＋93＝221"


@pytest.mark.parametrize("angle", [0, 90])
def test_nothing_of_hers_is_covered_and_the_answers_are_red(pipeline, angle):
    original = pdf_file(angle=angle)
    before, after = pixels(original), pixels(answered(pipeline, original))
    is_hers, is_red = before.sum(axis=2) < 200, after[..., 0] - after[..., 1] > 100
    assert is_hers.sum() > 2000 and np.abs(before - after)[is_hers].max() < 30
    assert is_red.sum() > 300
    assert abs(is_red.sum() - (np.diff(pixels(answered(pipeline, pdf_file()))[..., :2]) < -100).sum()) < 100


def test_working_that_has_no_room_goes_whole_on_an_added_page(pipeline):
    first, added = pages(answered(pipeline, pdf_file()))
    assert "见附页" in first and "▲?" in first
    assert "2.24×6÷8+100-12×3-7×7＝" in added and "＝33" in added and "一、2▲待核对" in added


def test_an_answer_too_long_for_its_blank_is_not_lost(pipeline):
    long = "一个比直角大而比平角小的角，也就是我们说的钝角" * 40
    content = answered(pipeline, pdf_file(), lambda key: corrected(key, "图中的角", answer=long))
    assert long in "".join(pages(content)[1:])


def test_the_letters_that_are_used_go_into_the_file_and_no_others(pipeline):
    original = pdf_file()
    content = answered(pipeline, original)
    assert content.count(b"/FontFile2") == original.count(b"/FontFile2") + 1
    assert len(content) < len(original) + 100_000

import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from solver.core.paper import PICTURE
from solver.papers.files import read_file

CASES = Path(__file__).parents[2] / "cases" / "files"
PENS, TEAMS = "一支笔3元，买12支要多少元？", "48人排成6队，每队几人？"


def read(content):
    return read_file("a.pdf", content).text


def test_stacked_fractions_return_to_their_place_in_the_line(pdf):
    words = pdf.text(50, 700, "绳长2") + pdf.text(88, 700, "米，用去") + pdf.text(150, 700, "米")
    assert (
        read(pdf(words + pdf.fraction(81, 700, "1", "3") + pdf.fraction(137, 700, "5", "12")))
        == "绳长2又1/3米，用去5/12米"
    )


def test_numbers_in_a_ruled_table_are_not_a_fraction(pdf):
    cells = (
        pdf.text(50, 707, "甲") + pdf.text(100, 707, "3") + pdf.text(50, 693, "乙") + pdf.text(100, 693, "4")
    )
    borders = pdf.line(96, 704, 110, 704) + pdf.line(96, 690, 96, 720)
    assert read(pdf(cells + borders)) == "甲\t3\n乙\t4"


def test_a_line_after_words_is_a_blank_but_an_underline_is_not(pdf):
    words = pdf.text(50, 700, "小明有") + pdf.text(122, 700, "个")
    assert read(pdf(words + pdf.line(50, 698, 74, 698) + pdf.line(86, 698, 122, 698))) == "小明有____个"


def test_superscripts_radicals_and_zhuyin(pdf):
    page = pdf.text(50, 712, "ㄔㄤˊ", 4) + pdf.text(50, 700, "⻑⽅形⾯積8m") + pdf.text(122, 705, "2", 7)
    assert read(pdf(page)) == "長方形面積8m²"


def test_a_label_close_to_a_number_is_not_a_decimal(pdf):
    assert read(pdf(pdf.text(50, 700, "10.") + pdf.text(70, 700, "5个2.5是多少？"))) == "10. 5个2.5是多少？"


def test_wrapped_lines_are_joined(pdf):
    page = pdf.text(50, 700, "1.学校买来36本书，平均分给四") + pdf.text(50, 684, "个班，每班几本？")
    assert read(pdf(page)) == "1.学校买来36本书，平均分给四个班，每班几本？"


def test_columns_are_read_one_after_the_other(pdf):
    places = [(50, 700), (50, 680), (320, 700), (320, 680)]
    page = "".join(pdf.text(x, y, f"{number}.{PENS}") for number, (x, y) in enumerate(places, 1))
    assert [line[0] for line in read(pdf(page + pdf.image(320, 720, 60, 40))).split("\n")] == [
        "1",
        "2",
        PICTURE,
        "3",
        "4",
    ]


def test_pictures_stay_with_their_problems(pdf):
    words = (
        pdf.text(50, 700, "有") + pdf.text(78, 700, "个") + pdf.text(50, 680, PENS) + pdf.text(50, 560, TEAMS)
    )
    triangle = "60 590 m 140 590 l 100 660 l h S\n"
    assert (
        read(pdf(words + pdf.image(63, 697, 14, 16) + triangle))
        == f"有{PICTURE}个\n{PENS}\n{PICTURE}\n{TEAMS}"
    )


def test_page_numbers_running_headers_and_watermarks_are_left_out(pdf):
    def page(text, number):
        watermark = f"q .7 .7 -.7 .7 200 300 cm {pdf.text(0, 0, '样张9')} Q\n"
        return pdf.text(50, 800, "三年级") + pdf.text(290, 30, number) + pdf.text(50, 700, text) + watermark

    assert read(pdf(page(PENS, "1"), page(TEAMS, "- 2 -"))) == f"三年级\n{PENS}\n{TEAMS}"


def test_a_page_drawn_sideways_is_turned_upright(pdf):
    page = pdf.text(50, 400, "用去") + pdf.fraction(75, 400, "3", "4") + pdf.text(50, 370, PENS)
    assert read(pdf(f"0 1 -1 0 595 0 cm {page}")) == f"用去3/4\n{PENS}"


def test_an_unreadable_scan_among_text_pages_is_named(pdf):
    document = read_file("a.pdf", pdf(pdf.text(50, 700, PENS), pdf.image(0, 0, 595, 842), ""))
    assert document.text == PENS
    assert [notice.render("zh-Hans")[:10] for notice in document.notices] == ["第 2 页太模糊或没"]


def test_a_scanners_stamp_is_not_the_text_of_a_scan(pdf, refusal):
    assert (
        refusal("a.pdf", pdf(pdf.image(0, 0, 595, 842) + pdf.text(400, 20, "扫描应用创建"))).key
        == "pictures.no_text"
    )


def test_fonts_without_a_character_map_are_refused(pdf, refusal):
    assert refusal("a.pdf", pdf(pdf.text(50, 700, PENS), mapped=False)).key == "files.garbled_pdf"


def test_a_password_is_named(pdf, refusal):
    lock = (
        f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>]"
    )
    assert refusal("a.pdf", pdf(pdf.text(50, 700, PENS), trailer=lock)).key == "files.password"


def test_threads_can_read_at_once(pdf):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read, [pdf(pdf.text(50, 700, PENS))] * 4)) == {PENS}


def test_an_underlined_number_above_another_is_not_a_fraction(pdf):
    page = pdf.text(50, 700, "甲有3个。") + pdf.line(74, 698, 80, 698) + pdf.text(50, 686, "乙有8个。")
    assert read(pdf(page)) == "甲有3个。\n乙有8个。"


def test_text_over_a_whole_page_picture_is_read_with_a_notice(pdf):
    document = read_file("a.pdf", pdf(pdf.image(0, 0, 595, 842) + pdf.text(50, 700, PENS + TEAMS)))
    assert (document.text, document.notices[0].key) == (PENS + TEAMS, "files.recognised_pages")


def test_a_wide_gap_between_brackets_is_a_blank_not_a_table(pdf):
    assert read(pdf(pdf.text(50, 700, "还剩（") + pdf.text(120, 700, "）个"))) == "还剩（ ）个"


def test_brackets_drawn_as_outlines_are_read(pdf):
    def curved(x, side):
        tip, back = x + 2 * side, x - 2 * side
        return f"{tip} 714 m {back} 708 {back} 700 {tip} 694 c {x} 700 {x} 708 {tip} 714 c f\n"

    def square(x, side):
        return f"{x + 2 * side} 716 m {x - side} 716 l {x - side} 692 l {x + 2 * side} 692 l S\n"

    page = pdf.text(50, 700, "6÷") + square(70, 1) + curved(75, 1) + pdf.fraction(78, 700, "1", "2")
    page += pdf.text(85, 700, "+1") + curved(99, -1) + pdf.text(102, 700, "×2") + square(122, -1)
    assert read(pdf(page)) == "6÷[(1/2+1)×2]"


def test_the_binding_line_and_the_name_beside_it_are_left_out_on_a_page_with_a_deletion(pdf):
    page = pdf.text(90, 700, "一袋米重460千克") + pdf.line(138, 704, 144, 704) + pdf.text(20, 500, "姓")
    page += "".join(pdf.text(50, y, character) for y, character in ((700, "弥"), (450, "封"), (200, "线")))
    document = read_file("a.pdf", pdf(page))
    assert (document.text, document.notices[0].key) == ("一袋米重60千克", "files.hidden_text")


def packed(content, page):
    """With the page's stream, which stands last, replaced by a compressed one."""
    stream = zlib.compress(page.encode(), 1)
    head = content[: content.rindex(b"<< /Length")] + b"<< /Length %d /Filter /FlateDecode >>" % len(stream)
    return head + b"\nstream\n" + stream + content[content.rindex(b"\nendstream") :]


@pytest.mark.parametrize(
    ("operators", "times"), [("BT /F 9 Tf <80> Tj ET\n", 3_000_000), ("0 0 m 9 9 l S\n", 60_000)]
)
def test_a_page_that_expands_hugely_is_refused(pdf, refusal, operators, times):
    words = pdf.text(50, 700, PENS)
    assert read(packed(pdf(""), words)) == PENS
    assert refusal("a.pdf", packed(pdf(""), words + operators * times)).key == "files.pdf_too_complex"


def test_pdfs_that_libreoffice_wrote_keep_their_brackets_and_cells():
    assert "2. (1/2+1/3)×12=\n3. 24×(5/6−3/8)=" in read((CASES / "brackets.pdf").read_bytes())
    cells = read((CASES / "grid.pdf").read_bytes()).split("\n")
    assert cells[3:6] == [
        "1. 一盒雞蛋有12顆，媽媽買了7盒，做蛋糕用掉26顆，還剩下幾顆？",
        "答：",
        "2. 一瓶果汁有1.25公升，哥哥喝了0.4公升，弟弟喝了0.35公升，還剩下多少公升？",
    ]

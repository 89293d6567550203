import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from solver.classroom.exports.lettering import FONT
from solver.papers.files import as_one_file, read_file, read_paper
from solver.papers.files.page_layout.geometry import Box
from solver.papers.files.pictures.checks import Letter, differences
from tests.papers.photographs import MARGIN, PITCH, SIZE, printed, saved

PENS, BOOKS = "一支笔3.5元，买12支要多少元？", "有48本书，借走19本，还剩几本？"
SHEET = printed(f"1、{PENS}", f"2、{BOOKS}")


def asked(picture, name="a.png"):
    content = picture if isinstance(picture, bytes) else saved(picture)
    return [(item.text, bool(item.doubt)) for item in read_paper(name, content).items]


def on_a_desk(page):
    """Tilted, in perspective, and half in shadow."""
    width, height = page.size
    corners = (-50, -30, -20, height + 50, width + 60, height + 25, width + 30, -60)
    photo = page.transform((700, 260), Image.QUAD, corners, Image.BICUBIC, fillcolor=(110, 90, 70))
    light = np.linspace(0.5, 0.95, photo.width)[None, :, None]
    return Image.fromarray((np.asarray(photo) * light).astype(np.uint8))


def with_exif(page):
    exif = Image.Exif()
    exif[0x0112] = 5  # Mirrored as well as turned, which no search for the right way up would mend.
    return saved(page.transpose(Image.TRANSPOSE), "JPEG", exif=exif)


def see_through(page):
    clear = Image.new("RGBA", page.size)
    clear.putalpha(ImageOps.invert(page.convert("L")))
    return saved(clear, "WEBP", lossless=True)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(saved(on_a_desk(SHEET).rotate(180), "JPEG"), id="upside down on a desk"),
        pytest.param(saved(ImageOps.invert(SHEET).rotate(90, expand=True)), id="a dark screen, sideways"),
        pytest.param(with_exif(SHEET), id="EXIF"),
        pytest.param(see_through(SHEET), id="transparent WebP"),
        pytest.param(Path(__file__).with_name("sheet.heic").read_bytes(), id="HEIC"),
    ],
)
def test_a_photo_reads_as_the_sheet_does(content):
    assert asked(content, "a.jpg") == [(PENS, False), (BOOKS, False)]


def test_fractions_rings_boxes_and_blanks_are_rebuilt():
    page = printed("1、{2/3}÷{11/12}=", "2、用去2{1/5}米后还剩              米。", "3、5×6○31", "4、□×4=28")
    ImageDraw.Draw(page).line((274, MARGIN + PITCH + 12, 348, MARGIN + PITCH + 12), "black", 2)
    assert read_file("a.png", saved(page)).text.replace(" ", "").split("\n") == [
        "1、2/3÷11/12=",
        "2、用去2又1/5米后还剩____米。",
        "3、5×6○31",
        "4、□×4=28",
    ]


def test_a_table_keeps_its_cells_and_a_figure_its_measures():
    page = printed(
        "下表是文具的单价。", "  钢笔          书包", "  12             46", "求下图的面积。", "", ""
    )
    pen = ImageDraw.Draw(page)
    for y in (82, 146, 210):
        pen.line((40, y, 280, y), "black", 2)
    for x in (40, 150, 280):
        pen.line((x, 82, x, 210), "black", 2)
    pen.polygon((80, 370, 240, 370, 180, 280), outline="black", width=2)
    pen.text((140, 376), "8cm", "black", ImageFont.truetype(FONT, SIZE))
    lines = read_file("a.png", saved(page)).text.split("\n")
    assert lines[1:] == ["钢笔\t书包", "12\t46", "求下图的面积。", "\ufffc"]


def test_two_columns_are_read_one_after_the_other():
    page = Image.new("RGB", (1100, SHEET.height), "white")
    page.paste(SHEET)
    page.paste(printed(f"3、{BOOKS}", f"4、{PENS}"), (540, 9))
    assert [text for text, _ in asked(page)] == [PENS, BOOKS, BOOKS, PENS]


def blotted():
    page = SHEET.copy()
    ImageDraw.Draw(page).ellipse((122, 104, 134, 118), "black")
    return page


def struck_out():
    page = SHEET.copy()
    ImageDraw.Draw(page).line((108, 124, 142, 104), "black", 2)
    return page


def written_in():
    page = printed(f"1、{PENS}", "2、有       本书，借走19本，还剩几本？")
    for digit, x, y, size in (("4", 113, 95, 30), ("8", 133, 104, 24)):
        ImageDraw.Draw(page).text((x, y), digit, "black", ImageFont.truetype(FONT, size))
    return page


@pytest.mark.parametrize(
    "page",
    [blotted(), struck_out(), written_in(), printed(f"1、{PENS}", "2、" + BOOKS.replace("48", "{red:48}"))],
    ids=["blotted", "struck out", "uneven", "in red"],
)
def test_a_number_that_is_not_clean_print_is_doubted_in_its_own_item(page):
    assert [is_doubted for _, is_doubted in asked(page)] == [False, True]


def test_a_number_that_the_photo_cuts_off_is_doubted():
    page = printed("    25×4=", "125×8=", "    36÷4=")
    assert [is_doubted for _, is_doubted in asked(page.crop((MARGIN + 13, 0, *page.size)))] == [
        False,
        True,
        False,
    ]


def test_a_doubtful_line_under_the_options_counts_against_their_question():
    page = printed("1、25×4的积是（    ）", "A. 100      B. 90      C. 80", "{red:37}", f"2、{PENS}")
    assert [("37" in text, is_doubted) for text, is_doubted in asked(page)] == [(True, True), (False, False)]


def test_a_doubt_in_a_stem_reaches_every_part():
    page = printed(
        "1、有{red:48}本书。", "（1）借走19本，还剩几本？", "（2）分给6人，每人几本？", f"2、{PENS}"
    )
    assert [is_doubted for _, is_doubted in asked(page)] == [True, True, False]


@pytest.mark.parametrize(
    ("second", "differs"), [("3.5÷7，", False), ("35÷7,", True), ("3.6÷7,", True), ("3.5+7,", True)]
)
def test_two_readings_must_agree_in_all_but_punctuation(second, differs):
    one, other = ([Letter(each, Box(0, 0, 1, 1), 1, []) for each in text] for text in ("3.5÷7,", second))
    assert bool(differences(one, other)) == differs


def test_each_item_has_a_crop_of_its_own_line():
    paper = read_paper("a.png", saved(SHEET))
    crop = ImageOps.expand(Image.open(BytesIO(paper.crops[paper.items[1].span])), 30, "white")
    assert read_file("a.png", saved(crop)).text.endswith(BOOKS) and crop.height < 150


def test_several_photos_are_one_paper_and_an_unreadable_one_is_named():
    pages = printed(f"1、{PENS}"), Image.new("RGB", (300, 200), "white"), printed(f"2、{BOOKS}")
    steps = []
    name, content = as_one_file([("p.png", saved(page)) for page in pages])
    paper = read_paper(name, content, progress=lambda *step: steps.append(step))
    assert [item.text for item in paper.items] == [PENS, BOOKS]
    assert steps == [(0, 3), (1, 3), (2, 3)]
    assert "were not read: 2." in paper.notices[0].render("en")


def test_a_partly_scanned_pdf_is_read_whole(pdf):
    document = pdfium.PdfDocument(pdf(pdf.text(50, 700, PENS)))
    document.import_pages(pdfium.PdfDocument(saved(printed(f"9、{BOOKS}"), "PDF")))
    document.save(stream := BytesIO())
    assert read_file("a.pdf", stream.getvalue()).text == f"{PENS}\n9、{BOOKS}"


def test_a_scanners_invisible_reading_is_not_trusted(pdf, refusal):
    content = pdf(pdf.image(0, 0, 595, 842) + " 3 Tr " + pdf.text(50, 700, PENS * 3))
    assert refusal("a.pdf", content).key == "pictures.no_text"


def test_lines_set_close_make_no_fractions():
    lines = "三年级有138名同学，", "二年级有215名同学，", "一年级有172名同学。"
    assert read_file("a.png", saved(printed(*lines, pitch=29))).text.replace("\n", "") == "".join(lines)


@pytest.mark.parametrize(
    ("content", "key"),
    [
        pytest.param(saved(SHEET.filter(ImageFilter.GaussianBlur(3))), "pictures.blurred", id="blurred"),
        pytest.param(saved(Image.new("RGB", (400, 300), "skyblue")), "pictures.no_text", id="sky"),
        pytest.param(saved(Image.new("L", (1, 1))), "pictures.no_text", id="a pixel"),
        pytest.param(saved(Image.new("1", (8100, 8100))), "pictures.too_many_pixels", id="huge"),
        pytest.param(saved(SHEET)[:900], "files.damaged", id="cut short"),
    ],
)
def test_a_picture_that_cannot_be_read_is_refused_with_the_cause(refusal, content, key):
    assert refusal("a.png", content).key == key


def test_nothing_for_pictures_is_imported_until_one_comes():
    script = (
        "import sys, solver.cli.main, solver.classroom.files as files; files.read_paper('a.txt', b'3+4=');"
        "sys.exit(any(name in sys.modules for name in ('cv2', 'onnxruntime', 'rapidocr', 'pi_heif')))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0

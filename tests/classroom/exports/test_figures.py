import base64
import re
import zipfile
from io import BytesIO

import docx
import pytest
from docx.shared import Pt
from PIL import Image, ImageDraw

from solver.classroom.editing import make_key
from solver.classroom.files import key_file
from solver.classroom.key import AnswerKey
from solver.papers.files import read_paper
from solver.solving.pipeline import Pipeline
from tests.papers.photographs import printed, saved


def swatch(colour):
    return BytesIO(saved(Image.new("RGB", (120, 60), colour)))


def colour_of(jpeg):
    """Which of red, green and blue is strongest in the middle."""
    picture = Image.open(BytesIO(jpeg))
    pixel = picture.getpixel((picture.width // 2, picture.height // 2))
    return "rgb"[pixel.index(max(pixel))]


@pytest.fixture(scope="module")
def key():
    paper = docx.Document()
    paper.add_paragraph("1. 求下图的面积。").add_run().add_picture(swatch("red"), Pt(90))
    paper.add_paragraph("2. 看图回答。")
    paper.add_picture(swatch("blue"), Pt(90))
    paper.add_paragraph("（1）图中有几个三角形？")
    paper.add_paragraph("（2）图中有几个正方形？")
    paper.save(stream := BytesIO())
    made = make_key(Pipeline(lazily=True), read_paper("a.docx", stream.getvalue()))
    return AnswerKey.from_json(made.to_json().encode())


@pytest.mark.parametrize("copy", ["key", "pupils"])
def test_a_word_files_figures_are_printed_and_a_stems_only_once(key, copy):
    page = key_file(key, "html", "en", copy).decode()
    assert [colour_of(base64.b64decode(each)) for each in re.findall('base64,([^"]+)', page)] == ["r", "b"]
    word = zipfile.ZipFile(BytesIO(key_file(key, "docx", "en", copy)))
    assert [colour_of(word.read(name)) for name in sorted(word.namelist()) if "media/" in name] == ["r", "b"]
    assert "\ufffc" not in page + word.read("word/document.xml").decode()


def test_a_table_still_points_to_the_original(key):
    assert "see the original" in key_file(key, "csv", "en").decode()


def test_a_photos_figure_goes_with_its_item():
    page = printed("1、求下图的面积。", "", "", "2、25×4=")
    ImageDraw.Draw(page).polygon((80, 200, 240, 200, 180, 100), outline="black", width=2)
    first, second = read_paper("a.png", saved(page)).items
    assert 60 < first.figures[0].width < 80 and not second.figures

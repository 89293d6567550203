"""A PDF's pages as upright glyphs and drawings."""

import base64
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.core.messages import SuanshuError
from solver.papers.files.document import UNREADABLE
from solver.papers.files.page_layout.geometry import Box, Glyph, Page
from solver.papers.files.pdf.drawings import Point, add_image, add_path
from solver.papers.files.places import PagePlace
from solver.papers.files.symbols import read_math_glyph, read_symbols

if TYPE_CHECKING:
    from PIL import Image

MAX_PAGES = 500

_WORKER = Path(__file__).with_name("worker.py")
_BELOW_BASELINE = 0.15
_LARGEST_TILT = 8


class _Character(NamedTuple):
    code: int
    is_unicode: bool
    font: str
    angle: int
    size: float
    x: float
    y: float
    left: float
    bottom: float
    right: float
    top: float


def extract_pages(name: str, content: bytes) -> list[Page]:
    return [_page(**json.loads(line)) for line in _ask_worker(name, content, "read", MAX_PAGES)]


def render_page(name: str, content: bytes, index: int) -> "Image.Image":
    return _picture(*_ask_worker(name, content, "render", index))


def render_parts(name: str, content: bytes, places: list[PagePlace]) -> "list[Image.Image]":
    return list(map(_picture, _ask_worker(name, content, "cut", places)))


def _picture(line: bytes) -> "Image.Image":
    from PIL import Image

    size, pixels = json.loads(line)
    return Image.frombytes("RGB", size, base64.b64decode(pixels))


def _ask_worker(name: str, content: bytes, job: str, asked: object) -> list[bytes]:
    worker = subprocess.run(
        [sys.executable, "-P", _WORKER, job, json.dumps(asked)],
        input=content,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )
    lines = worker.stdout.splitlines()
    if not lines:
        raise RuntimeError(f"The reader of PDFs did not start: {worker.stderr.decode(errors='replace')}")
    match "too_much" if worker.returncode else json.loads(lines[-1]):
        case "done":
            return lines[1:-1]
        case "too_much":
            raise SuanshuError("files.pdf_too_complex", name=name)
        case "too_many_pages":
            raise SuanshuError("files.too_many_pages", name=name, limit=MAX_PAGES)
        case "password":
            raise SuanshuError("files.password", name=name)
    raise SuanshuError("files.damaged", name=name)


def _page(box: list[float], characters: list[Any], images: list[list[float]], paths: list[Any]) -> Page:
    drawn = [_Character(*character) for character in characters]
    angles = Counter(round(character.angle / 90) % 4 * 90 for character in drawn)
    angle = max(angles, key=angles.__getitem__, default=0)
    glyphs = [
        _glyph(character, angle)
        for character in drawn
        # Text at another angle is a watermark, or the name line along the binding.
        if abs((character.angle - angle + 180) % 360 - 180) < _LARGEST_TILT
    ]
    page = Page(_upright_box(box, angle), _paired(glyphs), [], [], [], angle)
    for image in images:
        add_image(page, _upright_box(image, angle))
    for bounds, is_stroked, outlines in paths:
        turned = [[_upright(x, y, angle) for x, y in outline] for outline in outlines]
        add_path(page, _upright_box(bounds, angle), turned, is_stroked=is_stroked)
    return page


def _upright(x: float, y: float, angle: int) -> Point:
    return ((x, y), (y, -x), (-x, -y), (-y, x))[angle // 90]


def _upright_box(edges: list[float], angle: int) -> Box:
    (x0, y0), (x1, y1) = _upright(edges[0], edges[1], angle), _upright(edges[2], edges[3], angle)
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _glyph(character: _Character, angle: int) -> Glyph:
    box = _upright_box([character.left, character.bottom, character.right, character.top], angle)
    bottom = _upright(character.x, character.y, angle)[1] - _BELOW_BASELINE * character.size
    return Glyph(_text(character), Box(box.left, bottom, box.right, bottom + character.size))


def _text(character: _Character) -> str:
    if known := read_math_glyph(character.code, character.font):
        return known
    if 0xF020 <= character.code <= 0xF0FF:
        return read_symbols(chr(character.code), character.font)
    is_known = character.is_unicode and 0 < character.code <= 0x10FFFF
    return chr(character.code) if is_known and not 0xE000 <= character.code <= 0xF8FF else UNREADABLE


def _paired(glyphs: list[Glyph]) -> list[Glyph]:
    """Joins the halves of each character beyond U+FFFF, which pdfium gives as UTF-16."""
    paired: list[Glyph] = []
    for glyph in glyphs:
        if paired and "\udc00" <= glyph.text <= "\udfff":
            glyph = glyph._replace(text=paired.pop().text + glyph.text)
        paired.append(glyph)
    return [
        Glyph(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), box) for text, box in paired
    ]

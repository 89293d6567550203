"""The only module that calls pdfium."""

import ctypes
import math
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from solver.core.messages import SuanshuError
from solver.papers.files.document import UNREADABLE
from solver.papers.files.page_layout.geometry import Box, Glyph, Page
from solver.papers.files.symbols import read_symbols

MAX_PAGES = 500
_MOST_CHARACTERS_A_PAGE = 30_000

# pdfium is not thread-safe. Every object is also closed under the lock, never by the garbage collector.
PDFIUM_LOCK = threading.Lock()
_THICKEST_RULE = 2.5
_BELOW_BASELINE = 0.15
_LARGEST_TILT = 8


def extract_pages(name: str, content: bytes) -> list[Page]:
    with PDFIUM_LOCK:
        try:
            with closing(pdfium.PdfDocument(content)) as document:
                if len(document) > MAX_PAGES:
                    raise SuanshuError("files.too_many_pages", name=name, limit=MAX_PAGES)
                return [_page(name, document, index) for index in range(len(document))]
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise SuanshuError("files.password", name=name) from None
            raise SuanshuError("files.damaged", name=name) from None


def _page(name: str, document: Any, index: int) -> Page:
    with closing(document[index]) as page, closing(page.get_textpage()) as text:
        if text.count_chars() > _MOST_CHARACTERS_A_PAGE:
            raise SuanshuError("limits.too_much_content", name=name)
        characters = [
            (place, _matrix(text, place)) for place in range(text.count_chars()) if _is_drawn(text, place)
        ]
        angles = Counter(round(_angle(matrix) / 90) * 90 for _, matrix in characters)
        angle = max(angles, key=angles.__getitem__, default=0)
        upright = pdfium.PdfMatrix().rotate(angle)
        glyphs = [
            _glyph(text, place, matrix, upright)
            for place, matrix in characters
            # Text at another angle is a watermark, or the name line along the binding.
            if abs((_angle(matrix) - angle + 180) % 360 - 180) < _LARGEST_TILT
        ]
        found = Page(Box(*upright.on_rect(*page.get_bbox())), _paired(glyphs), [], [], [], angle)
        for drawing in page.get_objects(filter=(raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE)):
            _add_drawing(found, drawing, upright)
        return found


def _is_drawn(text: Any, place: int) -> bool:
    """pdfium adds spaces and line breaks of its own, which cut through fractions."""
    return not raw.FPDFText_IsGenerated(text, place)


def _matrix(text: Any, place: int) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, place, matrix)
    return matrix


def _angle(matrix: Any) -> float:
    return math.degrees(math.atan2(matrix.b, matrix.a))


def _glyph(text: Any, place: int, matrix: Any, upright: Any) -> Glyph:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text, place, x, y)
    _, baseline = upright.on_point(x.value, y.value)
    left, _, right, _ = upright.on_rect(*text.get_charbox(place, loose=True))
    size = abs(raw.FPDFText_GetFontSize(text, place)) * math.hypot(matrix.c, matrix.d)
    bottom = baseline - _BELOW_BASELINE * size
    return Glyph(_character(text, place), Box(left, bottom, right, bottom + size))


def _character(text: Any, place: int) -> str:
    code = raw.FPDFText_GetUnicode(text, place)
    if raw.FPDFText_IsHyphen(text, place) == 1:
        return "-"
    if 0xF020 <= code <= 0xF0FF:
        font = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(text, place, font, len(font), None)
        return read_symbols(chr(code), font.value.decode("latin-1"))
    is_unknown = not 0 < code <= 0x10FFFF or 0xE000 <= code <= 0xF8FF
    return UNREADABLE if is_unknown or raw.FPDFText_HasUnicodeMapError(text, place) == 1 else chr(code)


def _paired(glyphs: list[Glyph]) -> list[Glyph]:
    """Joins the halves of each character beyond U+FFFF, which pdfium gives as UTF-16."""
    paired: list[Glyph] = []
    for glyph in glyphs:
        if paired and "\udc00" <= glyph.text <= "\udfff":
            glyph = glyph._replace(text=paired.pop().text + glyph.text)
        paired.append(glyph)
    return [
        glyph._replace(text=glyph.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        for glyph in paired
    ]


def _add_drawing(page: Page, drawing: Any, upright: Any) -> None:
    to_page, container = pdfium.PdfMatrix(), drawing.container
    while container is not None:
        to_page, container = to_page.multiply(container.get_matrix()), container.container
    to_page = to_page.multiply(upright)
    box = Box(*to_page.on_rect(*drawing.get_bounds()))
    if drawing.type == raw.FPDF_PAGEOBJ_IMAGE:
        (page.rules if min(box.width, box.height) < _THICKEST_RULE else page.images).append(box)
        return
    is_filled, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(drawing, is_filled, is_stroked)
    edges = list(_edges(drawing, drawing.get_matrix().multiply(to_page)))
    if any(min(edge.width, edge.height) > 1 for edge in edges):
        page.shapes.append(box)
    elif is_stroked.value:
        page.rules.extend(edges)
    elif min(box.width, box.height) < _THICKEST_RULE:
        page.rules.append(box)


def _edges(path: Any, to_page: Any) -> Iterator[Box]:
    points = []
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        x, y = ctypes.c_float(), ctypes.c_float()
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        is_move = raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO
        points.append((*to_page.on_point(x.value, y.value), is_move))
    for (x0, y0, _), (x1, y1, is_move) in pairwise(points):
        if not is_move:
            yield Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

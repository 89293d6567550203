"""Drawing on a PDF's pages. The letters that are used go into the file, so any reader shows them."""

import ctypes
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from solver.classroom.exports.drawing import STROKE_WIDTH, Drawing
from solver.classroom.exports.in_place.ink import Ink
from solver.classroom.exports.lettering import FONT, length
from solver.papers.files.document import Scan
from solver.papers.files.page_layout.geometry import Box

# pdfium is not thread-safe. Every object is also closed under the lock, never by the garbage collector.
_LOCK = threading.Lock()
_PIXELS_A_POINT, _MOST_PIXELS = 2, 2_500
_HIGHLIGHT = (255, 244, 170, 255)


class Pen:
    """For one page, turned so that its text is upright."""

    def __init__(self, document: Any, font: Any, page: Any, angle: int) -> None:
        self._document, self._font, self._page, self._angle = document, font, page, angle
        self._to_page = pdfium.PdfMatrix().rotate(angle, ccw=True)

    def ink(self) -> Ink:
        box = Box(*pdfium.PdfMatrix().rotate(self._angle).on_rect(*self._page.get_bbox()))
        scale = min(_PIXELS_A_POINT, _MOST_PIXELS / max(box.width, box.height))
        turn = (self._angle - self._page.get_rotation()) % 360
        with closing(self._page.render(scale, turn, grayscale=True)) as bitmap:
            return Ink(bitmap.to_numpy().reshape(bitmap.height, bitmap.width), box)

    def draw(
        self, drawing: Drawing, left: float, top: float, colour: str, is_highlighted: bool = False
    ) -> None:
        ink = (*bytes.fromhex(colour), 255)
        if is_highlighted:
            patch = raw.FPDFPageObj_CreateNewRect(0, -drawing.height, drawing.width, drawing.height)
            raw.FPDFPageObj_SetFillColor(patch, *_HIGHLIGHT)
            raw.FPDFPath_SetDrawMode(patch, raw.FPDF_FILLMODE_WINDING, False)
            raw.FPDFPageObj_SetBlendMode(patch, b"Multiply")
            self._put(patch, left, top)
        for (x, y), *points in drawing.strokes:
            path = raw.FPDFPageObj_CreateNewPath(x, -y)
            for x, y in points:
                raw.FPDFPath_LineTo(path, x, -y)
            raw.FPDFPageObj_SetStrokeColor(path, *ink)
            raw.FPDFPageObj_SetStrokeWidth(path, STROKE_WIDTH)
            raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_NONE, True)
            self._put(path, left, top)
        for text, x, baseline, size, is_centred in drawing.texts:
            if text.strip():
                letters = raw.FPDFPageObj_CreateTextObj(self._document, self._font, size)
                encoded = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
                raw.FPDFText_SetText(letters, ctypes.cast(encoded, raw.FPDF_WIDESTRING))
                raw.FPDFPageObj_SetFillColor(letters, *ink)
                self._put(letters, left + x - is_centred * length(text, size) / 2, top - baseline)

    def _put(self, drawn: Any, x: float, y: float) -> None:
        raw.FPDFPageObj_Transform(drawn, *pdfium.PdfMatrix().translate(x, y).multiply(self._to_page).get())
        raw.FPDFPage_InsertObject(self._page, drawn)


class Pdf:
    def __init__(self, document: Any, font: Any) -> None:
        self._document, self._font = document, font

    @contextmanager
    def page(self, index: int, angle: int) -> Iterator[Pen]:
        with closing(self._document[index]) as page:
            yield Pen(self._document, self._font, page, angle)
            page.gen_content()

    def add_page(self, width: float, height: float) -> int:
        self._document.new_page(width, height).close()
        return len(self._document) - 1

    def put_scans(self, scans: Mapping[int, Scan]) -> None:
        """Each in place of its page, since the places of its text are those on the straightened picture."""
        for index, scan in sorted(scans.items()):
            width, height = scan.page.box.width, scan.page.box.height
            while len(self._document) <= index:
                self.add_page(width, height)
            self._document.del_page(index)
            with closing(self._document.new_page(width, height, index)) as page:
                picture = pdfium.PdfImage.new(self._document)
                picture.load_jpeg(BytesIO(scan.jpeg), inline=True)
                picture.set_matrix(pdfium.PdfMatrix().scale(width, height))
                page.insert_obj(picture)
                page.gen_content()

    def last_size(self) -> tuple[float, float]:
        width, height = self._document.get_page_size(len(self._document) - 1)
        return width, height

    def saved(self) -> bytes:
        stream = BytesIO()
        self._document.save(stream, flags=raw.FPDF_NO_INCREMENTAL | raw.FPDF_SUBSET_NEW_FONTS)
        return stream.getvalue()


@contextmanager
def opened(content: bytes | None) -> Iterator[Pdf]:
    letters = FONT.read_bytes()
    buffer = (ctypes.c_uint8 * len(letters)).from_buffer_copy(letters)
    with _LOCK, closing(pdfium.PdfDocument(content) if content else pdfium.PdfDocument.new()) as document:
        font = raw.FPDFText_LoadFont(document, buffer, len(letters), raw.FPDF_FONT_TRUETYPE, True)
        try:
            yield Pdf(document, font)
        finally:
            raw.FPDFFont_Close(font)

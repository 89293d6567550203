"""A script that reads a PDF from standard input, and prints what is drawn on its pages, or their pixels.

pdfium can't be interrupted, and aborts when it runs out of memory, so it has a process of its own. This file
imports nothing of Suanshu, so that the process starts quickly.
"""

import base64
import ctypes
import json
import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_MOST_BYTES = 900 * 2**20
_MOST_CHARACTERS, _MOST_OBJECTS = 30_000, 50_000
# An outline beyond these is given by its box alone.
_MOST_POINTS_A_PATH, _MOST_POINTS = 400, 30_000
# In processor time. A page of an exam takes some 0.02 s.
_SECONDS_IN_HAND, _SECONDS_A_PAGE, _SECONDS_A_BYTE = 1.0, 0.25, 30e-6
_SECONDS_TO_RENDER, _MOST_PIXELS = 5.0, 9_000_000
_HALF_A_LETTER = 0xD835
_MATH_ITALICS = (*range(0x723, 0x757), 0x7E8)

_Letters = dict[int, tuple[float, ...]]


class _Clock:
    """Ends the process when its time is spent. Each page earns more, by its share of the file."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.process_time() + seconds
        threading.Thread(target=self._watch, daemon=True).start()

    def earn(self, size: float) -> None:
        earned = min(_SECONDS_A_PAGE, size * _SECONDS_A_BYTE)
        self._deadline = min(self._deadline + earned, time.process_time() + _SECONDS_IN_HAND)

    def _watch(self) -> None:
        while time.process_time() < self._deadline:
            time.sleep(0.02)
        os._exit(1)


def main(job: str, asked: Any) -> str:
    """How it ended: "done", or the cause of a refusal. `asked` is the most pages, a page, or its parts."""
    content = sys.stdin.buffer.read()
    print(json.dumps("started"), flush=True)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS has no such limit.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    clock = _Clock(_SECONDS_IN_HAND if job == "read" else _SECONDS_TO_RENDER)
    try:
        document = pdfium.PdfDocument(content)
        if job == "render":
            return _render(document[asked])
        if job == "cut":
            return _cut(document, asked)
        if len(document) > asked:
            return "too_many_pages"
        for index in range(len(document)):
            with closing(document[index]) as page, closing(page.get_textpage()) as text:
                drawn = {"box": page.get_bbox(), "characters": [*_characters(text)], **_drawings(page)}
                if drawn["images"] and _is_unseen(text):
                    drawn["characters"] = []
            print(json.dumps(drawn))
            clock.earn(len(content) / len(document))
    except pdfium.PdfiumError as error:
        return "password" if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else "damaged"
    except MemoryError:
        return "too_much"
    return "done"


def _render(page: Any) -> str:
    """At the scan's own resolution, where it is one picture."""
    area = math.prod(page.get_size())
    densities = []
    images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    for image in images if len(images) == 1 else ():
        left, bottom, right, top = image.get_bounds()
        if (share := (right - left) * (top - bottom) / area) > 0.5:
            densities.append(math.prod(image.get_px_size()) / share)
    scale = math.sqrt(min(max(densities, default=_MOST_PIXELS), _MOST_PIXELS) / area)
    _print_picture(page.render(scale, may_draw_forms=False))
    return "done"


def _cut(document: Any, places: list[Any]) -> str:
    for index, (left, bottom, right, top), angle in places:
        with closing(document[index]) as page:
            edges = pdfium.PdfMatrix().rotate(angle).on_rect(*page.get_bbox())
            margins = (left - edges[0], bottom - edges[1], edges[2] - right, edges[3] - top)
            scale = min(2.5, 900 / max(right - left, top - bottom))
            turn = (angle - page.get_rotation()) % 360
            _print_picture(page.render(scale, turn, [max(each, 0) for each in margins], may_draw_forms=False))
    return "done"


def _print_picture(bitmap: Any) -> None:
    picture = bitmap.to_pil().convert("RGB")
    print(json.dumps([picture.size, base64.b64encode(picture.tobytes()).decode()]))


def _is_unseen(text: Any) -> bool:
    """A scanner lays what it recognised over the picture, misread digits and all, in invisible letters."""
    objects = (raw.FPDFText_GetTextObject(text, place) for place in range(0, text.count_chars(), 10))
    modes = [raw.FPDFTextObj_GetTextRenderMode(each) for each in objects if each]
    return modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > 0.8 * len(modes)


def _characters(page: Any) -> Iterator[tuple[object, ...]]:
    """Each one's code, whether that is Unicode, its font, angle, size, origin and box."""
    if (count := page.count_chars()) > _MOST_CHARACTERS:
        raise MemoryError
    text, matrix, box, font = page.raw, raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    letters: dict[bytes, _Letters] = {}
    for place in range(count):
        # pdfium adds spaces and line breaks of its own, which cut through fractions.
        if raw.FPDFText_IsGenerated(text, place):
            continue
        raw.FPDFText_GetMatrix(text, place, matrix)
        raw.FPDFText_GetCharOrigin(text, place, x, y)
        raw.FPDFText_GetLooseCharBox(text, place, box)
        code, is_mapped = raw.FPDFText_GetUnicode(text, place), True
        size = abs(raw.FPDFText_GetFontSize(text, place)) * math.hypot(matrix.c, matrix.d)
        font.value = b""
        if not 0x4E00 <= code <= 0x9FFF:
            raw.FPDFText_GetFontInfo(text, place, font, len(font), None)
        if raw.FPDFText_HasUnicodeMapError(text, place) == 1:
            is_mapped = False
        elif code < 0x20 and raw.FPDFText_IsHyphen(text, place) == 1:
            code = ord("-")
        elif code == _HALF_A_LETTER and raw.FPDFText_GetUnicode(text, place + 1) >> 10 != 0x37:
            if font.value not in letters:
                letters[font.value] = _letter_boxes(raw.FPDFText_GetTextObject(text, place))
            ink = zip(page.get_charbox(place), (x.value, y.value) * 2, strict=True)
            shape = [(edge - origin) / (size or 1) for edge, origin in ink]
            code, is_mapped = _nearest(letters[font.value], shape), False
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)))
        lengths = (size, x.value, y.value, box.left, box.bottom, box.right, box.top)
        yield code, is_mapped, font.value.decode("latin-1"), angle, *(round(each, 2) for each in lengths)


def _letter_boxes(text_object: Any) -> _Letters:
    """The ink of each italic letter in an embedded Cambria Math, by glyph number.

    WPS maps them all to the same half of a surrogate pair, and pdfium doesn't tell which glyph it drew.
    """
    font, size = raw.FPDFTextObj_GetFont(text_object), ctypes.c_size_t()
    raw.FPDFFont_GetFontData(font, None, 0, size)
    content = (ctypes.c_uint8 * size.value)()
    raw.FPDFFont_GetFontData(font, content, size.value, size)
    boxes = {}
    with closing(pdfium.PdfDocument.new()) as scratch:
        copy = raw.FPDFText_LoadFont(scratch, content, size.value, raw.FPDF_FONT_TRUETYPE, True)
        for glyph in _MATH_ITALICS if copy else ():
            letter = raw.FPDFPageObj_CreateTextObj(scratch, copy, 1)
            raw.FPDFText_SetCharcodes(letter, (ctypes.c_uint32 * 1)(glyph), 1)
            boxes[glyph] = _bounds(letter)
            raw.FPDFPageObj_Destroy(letter)
        raw.FPDFFont_Close(copy)
    return boxes


def _nearest(letters: _Letters, shape: list[float]) -> int:
    fitting = [glyph for glyph, box in letters.items() if math.dist(box, shape) < 0.006]
    return fitting[0] if len(fitting) == 1 else 0


def _drawings(page: Any) -> dict[str, list[object]]:
    """The box of each image. For each path its box, whether it is stroked, and its outlines."""
    images: list[object] = []
    paths: list[object] = []
    fill, stroke, points = ctypes.c_int(), ctypes.c_int(), 0
    objects = _objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, pdfium.PdfMatrix())
    for drawing, kind, to_page in objects:
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            images.append(to_page.on_rect(*_bounds(drawing)))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPath_GetDrawMode(drawing, fill, stroke)
            count = raw.FPDFPath_CountSegments(drawing)
            count = count if count <= _MOST_POINTS_A_PATH and points <= _MOST_POINTS else 0
            points += count
            outlines = _outlines(drawing, count, _matrix(drawing).multiply(to_page)) if count else []
            paths.append((to_page.on_rect(*_bounds(drawing)), stroke.value, outlines))
    return {"images": images, "paths": paths}


def _objects(parent: Any, count: Any, get: Any, to_page: Any) -> Iterator[tuple[Any, int, Any]]:
    if count(parent) > _MOST_OBJECTS:
        raise MemoryError
    for index in range(count(parent)):
        child = get(parent, index)
        if (kind := raw.FPDFPageObj_GetType(child)) == raw.FPDF_PAGEOBJ_FORM:
            inner = _matrix(child).multiply(to_page)
            yield from _objects(child, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner)
        else:
            yield child, kind, to_page


def _outlines(path: Any, count: int, to_page: Any) -> list[list[tuple[float, float]]]:
    outlines: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        outlines[-1].append(to_page.on_point(x.value, y.value))
    return outlines


def _matrix(drawing: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawing, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _bounds(drawing: Any) -> tuple[float, ...]:
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(drawing, *edges)
    return tuple(edge.value for edge in edges)


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], json.loads(sys.argv[2]))), flush=True)
    os._exit(0)

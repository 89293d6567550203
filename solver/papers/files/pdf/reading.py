"""A PDF's text, with its pictures marked and its scanned pages named."""

import re
from collections import Counter

from solver.core.messages import SuanshuError, message
from solver.core.paper import PICTURE
from solver.papers.files.document import UNREADABLE, Document
from solver.papers.files.layout import LABEL, is_prose
from solver.papers.files.page_layout.geometry import Box, Glyph, Page, enclosing
from solver.papers.files.page_layout.lines import Line, body_size, find_lines, has_columns, paragraphs
from solver.papers.files.page_layout.rules import read_rules
from solver.papers.files.pdf.extraction import extract_pages
from solver.papers.files.places import PagePlace, Passage

_PAGE_NUMBER = re.compile(r"[-—–~·]?第?\d{1,3}[页頁]?(?:[/,，(（]?共?\d{1,3}[页頁]?[)）]?)?[-—–~·]?")
_MARGIN = 0.1
# A scanning app stamps its name on the page, so a scan need not be quite without text.
_MOST_GLYPHS_ON_SCAN = 30
_MOST_GLYPHS_IN_FIGURE = 15


def read_pdf(name: str, content: bytes) -> Document:
    pages = dict(enumerate(extract_pages(name, content), 1))
    scanned = [number for number, page in pages.items() if _is_scan(page)]
    if scanned and all(number in scanned or not page.glyphs for number, page in pages.items()):
        raise SuanshuError("files.scan", name=name)
    characters = [glyph.text for page in pages.values() for glyph in page.glyphs]
    if characters.count(UNREADABLE) > 0.3 * len(characters):
        raise SuanshuError("files.garbled_pdf", name=name)
    readable = {number: page for number, page in pages.items() if number not in scanned}
    recognised = [number for number, page in readable.items() if _image_share(page) > 0.85]
    notices = []
    if scanned:
        notices.append(message("files.scanned_pages", pages=", ".join(map(str, scanned))))
    if recognised:
        notices.append(message("files.recognised_pages", pages=", ".join(map(str, recognised))))
    passages: list[Passage] = []
    text = "\n".join(_text(readable, passages))
    return Document(text=text, notices=tuple(notices), passages=passages)


def _image_share(page: Page) -> float:
    return sum(image.width * image.height for image in page.images) / max(page.box.width * page.box.height, 1)


def _is_scan(page: Page) -> bool:
    """Text that was turned into outlines is no more readable than a photograph."""
    text = "".join(glyph.text for glyph in page.glyphs)
    if not text.strip():
        return bool(page.images or page.shapes)
    return len(text) <= _MOST_GLYPHS_ON_SCAN and not is_prose(text) and _image_share(page) > 0.5


def _text(numbered: dict[int, Page], passages: list[Passage]) -> list[str]:
    pages = list(numbered.values())
    sizes = [body_size(page.glyphs) for page in pages]
    found = [find_lines(read_rules(page, size), size) for page, size in zip(pages, sizes, strict=True)]
    seen: Counter[str] = Counter()
    text = []
    for number, page, size, lines in zip(numbered, pages, sizes, found, strict=True):
        body = [
            line for line in lines if not (_is_in_margin(line.box, page) and _is_running(line.text, seen))
        ]
        for picture in _pictures(page, size):
            _place(picture, body)
        text += paragraphs(body)
        for line in body:
            glyphs = sorted(line.glyphs, key=lambda glyph: glyph.box.left)
            pieces = [(glyph.text, PagePlace(number - 1, glyph.box, page.angle)) for glyph in glyphs]
            passages.append(Passage(line.text, pieces))
    return text


def _is_in_margin(box: Box, page: Page) -> bool:
    return min(box.bottom - page.box.bottom, page.box.top - box.top) < _MARGIN * page.box.height


def _is_running(text: str, seen: Counter[str]) -> bool:
    """A page number or a repeated header would become part of a problem that runs over the page."""
    seen[text] += 1
    is_repeated = seen[text] > 1 and not (is_prose(text) or LABEL.match(text))
    return is_repeated or bool(_PAGE_NUMBER.fullmatch("".join(text.split())))


def _pictures(page: Page, size: float) -> list[Box]:
    """Frames, backgrounds and watermarks have text over them, and logos keep to the margins."""
    pictures: list[Box] = []
    shapes = [shape for shape in page.shapes if min(shape.width, shape.height) > 1.5 * size]
    for box in (*page.images, *shapes):
        is_part_of_another = any(box.gap_across(other) < 0 and box.gap_down(other) < 0 for other in pictures)
        is_logo = _is_in_margin(box._replace(bottom=box.top, top=box.bottom), page)
        if is_part_of_another or is_logo or box.height < size / 2:
            continue
        if sum(box.holds(glyph.box) for glyph in page.glyphs) <= _MOST_GLYPHS_IN_FIGURE:
            pictures.append(box)
    return pictures


def _place(picture: Box, lines: list[Line]) -> None:
    """A picture joins the line that it interrupts or stands beside, or else has a line of its own."""
    column = _column(picture, lines)
    level = [line for line in column if picture.gap_down(line.box) < 0]
    above = [line for line in column if line.box.y > picture.y]
    if level:
        line = min(level, key=lambda line: abs(line.box.y - picture.y))
        left, right = (picture.left, picture.right) if len(level) == 1 else (line.box.right,) * 2
        line.glyphs.append(Glyph(PICTURE, line.box._replace(left=left, right=right)))
        return
    if above:
        place = lines.index(min(above, key=lambda line: line.box.y)) + 1
    else:
        place = lines.index(column[0]) if column else 0
    lines.insert(place, Line([Glyph(PICTURE, picture)], picture))


def _column(picture: Box, lines: list[Line]) -> list[Line]:
    """The lines that share a column with the picture, be they too short to reach it."""
    over_or_under = [line.box for line in lines if line.box.gap_across(picture) < 0]
    if not over_or_under or not has_columns(lines):
        return lines
    nearest = sorted(over_or_under, key=picture.gap_down)[:3]
    return [line for line in lines if line.box.gap_across(enclosing(nearest)) < 0]

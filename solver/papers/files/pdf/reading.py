"""A PDF's text, with its scanned pages named."""

import time
from collections.abc import Iterator

from solver.core.messages import SuanshuError, message
from solver.papers.files.document import UNREADABLE, Document
from solver.papers.files.layout import is_prose
from solver.papers.files.page_layout.geometry import Page
from solver.papers.files.page_layout.pages import read_pages
from solver.papers.files.pdf.extraction import extract_pages

# A scanning app stamps its name on the page, so a scan need not be quite without text.
_MOST_GLYPHS_ON_SCAN = 30
_SECONDS_IN_HAND, _SECONDS_A_PAGE = 1.0, 0.25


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
    document = read_pages(_while_time_lasts(name, readable))
    return document.model_copy(update={"notices": (*notices, *document.notices)})


def _while_time_lasts(name: str, pages: dict[int, Page]) -> Iterator[tuple[int, Page]]:
    """Glyphs and rules strewn over a page take a hundred times as long to lay out as lines of text do."""
    start = time.thread_time()
    for count, (number, page) in enumerate(pages.items()):
        if time.thread_time() - start > _SECONDS_IN_HAND + count * _SECONDS_A_PAGE:
            raise SuanshuError("files.pdf_too_complex", name=name)
        yield number - 1, page


def _image_share(page: Page) -> float:
    return sum(image.width * image.height for image in page.images) / max(page.box.width * page.box.height, 1)


def _is_scan(page: Page) -> bool:
    """Text that was turned into outlines is no more readable than a photograph."""
    text = "".join(glyph.text for glyph in page.glyphs)
    if not text.strip():
        return bool(page.images or page.shapes)
    return len(text) <= _MOST_GLYPHS_ON_SCAN and not is_prose(text) and _image_share(page) > 0.5

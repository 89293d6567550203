"""A PDF's text, from its text layer or, on a scanned page, from the picture."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from solver.core.messages import Message, SuanshuError, message
from solver.papers.files.document import UNREADABLE, Document, Figures, Progress, Scan
from solver.papers.files.layout import is_prose
from solver.papers.files.page_layout.geometry import Page
from solver.papers.files.page_layout.pages import read_pages
from solver.papers.files.pdf.extraction import extract_pages, render_page, render_parts
from solver.papers.files.places import PagePlace, Place

# A scanning app stamps its name on the page, so a scan need not be quite without text.
_MOST_GLYPHS_ON_SCAN = 30
_SECONDS_IN_HAND, _SECONDS_A_PAGE = 1.0, 0.25


def read_pdf(name: str, content: bytes, progress: Progress | None = None) -> Document:
    pages = dict(enumerate(extract_pages(name, content)))
    scanned = [index for index, page in pages.items() if _is_scan(page)]
    typed = {index: page for index, page in pages.items() if index not in scanned}
    characters = [glyph.text for page in typed.values() for glyph in page.glyphs]
    if characters.count(UNREADABLE) > 0.3 * len(characters):
        raise SuanshuError("files.garbled_pdf", name=name)
    scans: dict[int, Scan] = {}
    notices: list[Message] = []
    if scanned:
        from solver.papers.files.pictures.scans import read_scans

        render = partial(render_page, name, content)
        scans, notices = read_scans(name, content, scanned, render, progress, is_all=not characters)
    if recognised := [index + 1 for index, page in typed.items() if _image_share(page) > 0.85]:
        notices.append(message("files.recognised_pages", pages=", ".join(map(str, recognised))))
    readable = typed | {index: scan.page for index, scan in scans.items()}
    in_order = _while_time_lasts(name, dict(sorted(readable.items())))
    return read_with_figures(name, content, in_order, scans, notices)


def read_with_figures(
    name: str,
    content: bytes,
    pages: Iterable[tuple[int, Page]],
    scans: dict[int, Scan],
    notices: list[Message],
) -> Document:
    """`content` is looked at only for a page that is not among the scans."""

    def cut(places: list[Place]) -> list[tuple[Any, float] | None]:
        on_pages = [place for place in places if isinstance(place, PagePlace)]
        typed = [place for place in on_pages if place.page not in scans]
        pictures = {place: scans[place.page].cut(place.box) for place in on_pages if place.page in scans}
        with suppress(SuanshuError):  # The paper is worth having without its figures.
            pictures |= zip(typed, render_parts(name, content, typed) if typed else [], strict=True)
        return [(pictures[place], place.box.width) if place in pictures else None for place in on_pages]

    places: list[Place] = []
    document = read_pages(pages, places)
    return document.model_copy(
        update={"notices": (*notices, *document.notices), "scans": scans, "figures": Figures(places, cut)}
    )


def _while_time_lasts(name: str, pages: dict[int, Page]) -> Iterator[tuple[int, Page]]:
    """Glyphs and rules strewn over a page take a hundred times as long to lay out as lines of text do."""
    start = time.thread_time()
    for count, (index, page) in enumerate(pages.items()):
        if time.thread_time() - start > _SECONDS_IN_HAND + count * _SECONDS_A_PAGE:
            raise SuanshuError("files.pdf_too_complex", name=name)
        yield index, page


def _image_share(page: Page) -> float:
    return sum(image.width * image.height for image in page.images) / max(page.box.width * page.box.height, 1)


def _is_scan(page: Page) -> bool:
    """Text that was turned into outlines is no more readable than a photograph."""
    text = "".join(glyph.text for glyph in page.glyphs)
    if not text.strip():
        return bool(page.images or page.shapes)
    return len(text) <= _MOST_GLYPHS_ON_SCAN and not is_prose(text) and _image_share(page) > 0.5

"""Where each item stands in the picture, and which items may have been misread there."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from os.path import commonprefix

from PIL import Image

from solver.core.messages import message
from solver.core.paper import Item, Paper, Span
from solver.language.folding import fold
from solver.papers.files.document import Document
from solver.papers.files.page_layout.geometry import Box, enclosing
from solver.papers.files.pictures.marks import grown
from solver.papers.files.places import PagePlace, SourceMap

_NUMBER = re.compile(r"\d+")
# In points. Ink that wasn't read at all lies beside the nearest character that was.
_REACH_ACROSS, _REACH_DOWN = 12, 2
_LINE_GAP, _MOST_AREAS = 30, 6
_ROOM = 6, 8  # For a fraction.


def as_seen(paper: Paper, document: Document) -> Paper:
    """With a crop for each item, and a doubt on each that may have been misread."""
    places = document.source_map()
    doubted = _doubted_offsets(document, places)
    items, crops = [], {}
    for item, spans in zip(paper.items, _spans_read(paper), strict=True):
        is_doubted = any(offset in doubted for span in spans for offset in range(*span))
        # What lay beyond a long blank may have been lost with its bracket.
        own = fold(paper.source[slice(*item.span)]) if item.span else ""
        if is_doubted or not item.span or own.count("(") > own.count(")"):
            item = item.model_copy(update={"doubt": message("pictures.misread")})
        items.append(item)
        lines = [place for span in sorted(spans) for place in places.within(*span)]
        seen = [place for place in lines if isinstance(place, PagePlace) and place.page in document.scans]
        if item.span and seen:
            parts = [document.scans[page].cut(grown(box, *_ROOM)) for page, box in _areas(seen)]
            crops[item.span] = _stacked(parts)
    return paper.model_copy(update={"items": tuple(items), "crops": crops})


def _areas(lines: list[PagePlace]) -> list[tuple[int, Box]]:
    """Lines that follow one another down a column are one area."""
    areas: list[tuple[int, Box]] = []
    for page, box, _ in lines:
        last_page, last = areas[-1] if areas else (None, box)
        is_near = page == last_page and last.gap_down(box) < _LINE_GAP
        if is_near and (
            last.gap_across(box) < _LINE_GAP or last.holds(box._replace(left=last.x, right=last.x))
        ):
            areas[-1] = page, enclosing((last, box))
        else:
            areas.append((page, box))
    return areas[-_MOST_AREAS:]


def _stacked(parts: list[Image.Image]) -> bytes:
    whole = Image.new("RGB", (max(part.width for part in parts), sum(part.height for part in parts)), "white")
    for place, part in enumerate(parts):
        whole.paste(part, (0, sum(each.height for each in parts[:place])))
    stream = BytesIO()
    whole.save(stream, "JPEG", quality=60)
    return stream.getvalue()


def _spans_read(paper: Paper) -> Iterator[list[Span]]:
    """For each item, all the text that its answer rests on: its own, its stem, and a table above it."""
    headings = [section.span for section in paper.sections if section.span]
    starts = [start for start, _ in headings] + [item.span[0] for item in paper.items if item.span]
    earlier: list[tuple[Item, Span, Span]] = []
    reached = 0
    for item in paper.items:
        if not item.span:
            yield []
            continue
        start, end = item.span
        lead = max([min(reached, start), *(stop for _, stop in headings if stop <= start)]), start
        earlier = [each for each in earlier if each[0].section == item.section]
        spans = [item.span]
        # A line under the options joins the question, though it lies outside its span.
        if Counter(_NUMBER.findall(_own_words(item))) - Counter(_NUMBER.findall(paper.source[start:end])):
            spans.append((end, min((each for each in starts if each >= end), default=len(paper.source))))
        # What stands before an item is its label, unless the item takes words or numbers from there.
        if item.stem or not set(_NUMBER.findall(item.body)) <= set(_NUMBER.findall(paper.source[start:end])):
            spans.append(lead)
            for other, other_lead, own in earlier:
                if len(commonprefix([other.text, item.stem])) > 3:  # noqa: RUF071 (text, not paths)
                    spans += [other_lead, own] if other.stem != item.stem else [other_lead]
                elif not item.stem:
                    spans.append(other_lead)
        yield spans
        earlier.append((item, lead, item.span))
        reached = end


def _own_words(item: Item) -> str:
    return " ".join([item.text.removeprefix(item.stem), *(option.text for option in item.choices)])


def _doubted_offsets(document: Document, places: SourceMap) -> set[int]:
    doubted = set()
    for offset, character in enumerate(document.text):
        place = places.at(offset)
        if not isinstance(place, PagePlace):
            if character.isdecimal():  # It can't be traced, so it can't be cleared.
                doubted.add(offset)
        elif (scan := document.scans.get(place.page)) and any(
            place.box.gap_across(box) < _REACH_ACROSS and place.box.gap_down(box) < _REACH_DOWN
            for box in scan.doubts
        ):
            doubted.add(offset)
    return doubted

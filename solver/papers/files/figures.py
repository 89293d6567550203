"""Each item's figures, cut from its page or taken from its Word file, so that a key can print them."""

import base64
from collections.abc import Iterator
from io import BytesIO
from itertools import combinations

from PIL import Image

from solver.core.paper import PICTURE, Figure, Item, Paper
from solver.papers.files.document import Document
from solver.papers.files.places import PagePlace, Place, SourceMap, WordPlace

_MOST_FIGURES, _LONGEST_SIDE = 60, 900
_FURTHEST_POINTS, _FURTHEST_ELEMENTS = 80, 400
_LONGEST_ROW = 100


def with_figures(paper: Paper, document: Document) -> Paper:
    """An item gets all of its figures or none, so that the key says when one is missing."""
    marks = [offset for offset, character in enumerate(document.text) if character == PICTURE]
    if not (document.figures and marks) or len(marks) + len(document.figures.places) > 4 * _MOST_FIGURES:
        return paper
    shown = _pair(marks, document.figures.places, document.source_map())
    owned = [[shown.get(mark) for mark in _marks_of(item, paper.source, marks)] for item in paper.items]
    wanted = list(dict.fromkeys(place for places in owned for place in places if place))[:_MOST_FIGURES]
    cut = document.figures.cut(wanted) if wanted else []
    figures = {place: _figure(*each) for place, each in zip(wanted, cut, strict=False) if each}
    items = [
        item.model_copy(update={"figures": tuple(figures[place] for place in places if place)})
        if places and all(place in figures for place in places)
        else item
        for item, places in zip(paper.items, owned, strict=True)
    ]
    return paper.model_copy(update={"items": tuple(items)})


def _marks_of(item: Item, source: str, marks: list[int]) -> list[int]:
    """Those of its stem, which are the last before its problem's parts, and then its own."""
    if not item.span:
        return []
    start, end = item.span
    own = [mark for mark in marks if start <= mark < end]
    if not (shared := item.stem.count(PICTURE)):
        return own
    stem = source.rfind(item.stem.partition(PICTURE)[0].partition("\n")[0][:8] or PICTURE, 0, start)
    found = [mark for mark in marks if 0 <= stem <= mark < start][:shared]
    return found + own if len(found) == shared else []


def _pair(marks: list[int], figures: list[Place], places: SourceMap) -> dict[int, Place]:
    """A picture at the side has no place in its line, so each mark takes the nearest figure that is free."""

    def candidates() -> Iterator[tuple[float, int, int]]:
        for mark in marks:
            own = places.at(mark)
            for anchor in [own] if own else places.within(max(mark - 80, 0), mark)[-1:]:
                for number, figure in enumerate(figures):
                    distance = _distance(anchor, figure)
                    if distance == 0 or (distance < 1 and not own):
                        yield distance, mark, number

    paired: dict[int, int] = {}
    for _, mark, number in sorted(candidates()):
        if mark not in paired and number not in paired.values():
            paired[mark] = number
    shown = {mark: figures[number] for mark, number in paired.items()}
    # The figures of a row are all as near to its marks, and options must not change places.
    for first, second in combinations(sorted(shown), 2):
        if second - first < _LONGEST_ROW and _is_left_of(shown[second], shown[first]):
            shown[first], shown[second] = shown[second], shown[first]
    return shown


def _is_left_of(one: Place, other: Place) -> bool:
    if not (isinstance(one, PagePlace) and isinstance(other, PagePlace) and one.page == other.page):
        return False
    return one.box.is_level_with(other.box) and one.box.x < other.box.x


def _distance(anchor: Place, figure: Place) -> float:
    """As a share of the furthest that they may lie apart."""
    if isinstance(anchor, WordPlace) and isinstance(figure, WordPlace):
        return abs(anchor.element - figure.element) / _FURTHEST_ELEMENTS
    if isinstance(anchor, PagePlace) and isinstance(figure, PagePlace) and anchor.page == figure.page:
        down, across = anchor.box.gap_down(figure.box), anchor.box.gap_across(figure.box)
        return (max(down, 0) + max(across, 0) / 6) / _FURTHEST_POINTS
    return 1


def _figure(picture: Image.Image, width: float) -> Figure:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    stream = BytesIO()
    picture.save(stream, "JPEG", quality=75)
    return Figure(jpeg=base64.b64encode(stream.getvalue()).decode(), width=min(max(width, 4), 600))

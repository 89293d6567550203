"""Answers written onto a PDF, never over anything that is printed there."""

from collections import Counter
from collections.abc import Iterator
from itertools import product, takewhile

from solver.classroom.exports.answer_lines import REVIEW_SIGN
from solver.classroom.exports.blanks import has_brackets
from solver.classroom.exports.drawing import Drawing
from solver.classroom.exports.in_place.pdf_added import add_pages, set_writing
from solver.classroom.exports.in_place.pdf_pen import Pen, opened
from solver.classroom.exports.in_place.plan import Placement, Plan, Writing
from solver.classroom.exports.lettering import set_text
from solver.classroom.exports.typesetting import ANSWER_COLOUR
from solver.core.paper import Span
from solver.papers.files import PagePlace
from solver.papers.files.page_layout.geometry import Box, enclosing

_SIZES = (10.5, 9.5, 8.5, 7.5)
_SHRINKING = (1, 0.85, 0.72, 0.6)
_MARGIN, _CLEARANCE, _LEAST_ROOM = 24, 2, 230
_NEXT_TEXT = 120

_Side = tuple[int, int]
"""A page, and the angle of its text."""
_Mark = tuple[Drawing, Box]


def write_into_pdf(plan: Plan, content: bytes | None) -> bytes:
    """Without `content` the pages are the plan's scans alone."""
    lines = _places(plan, 0, len(plan.source))
    own = {each: _places(plan, *each.span) for each in plan.placements if each.span and not each.is_placed}
    filled: Counter[Placement] = Counter()
    with opened(content) as pdf:
        pdf.put_scans(plan.scans)
        for side in sorted({_side(place) for places in own.values() for place in places}):
            here = [each for each, places in own.items() if side in map(_side, places)]
            with pdf.page(*side) as pen:
                page = _Page(plan, pen, side, lines, [own[each][0] for each in here])
                # Blanks go first, so that no working takes their room.
                for each in here:
                    filled[each] += sum(page.fill(blank, answer) for blank, answer in each.fills.items())
                for each in (each for each in here if _side(own[each][-1]) == side):
                    is_filled = 0 < filled[each] == len(each.fills)
                    each.is_placed = page.work(each, each.rest if is_filled else each.whole)
        add_pages(pdf, plan.added_pages())
        return pdf.saved()


def _places(plan: Plan, start: int, end: int) -> list[PagePlace]:
    return [each for each in plan.places.within(start, end) if isinstance(each, PagePlace)]


def _side(place: PagePlace) -> _Side:
    return place.page, place.angle


class _Page:
    def __init__(
        self, plan: Plan, pen: Pen, side: _Side, lines: list[PagePlace], starts: list[PagePlace]
    ) -> None:
        """`starts` has the first line of each item."""
        self._plan, self._pen, self._side, self._ink = plan, pen, side, pen.ink()
        self._lines, self._starts = self._boxes(lines), self._boxes(starts)

    def fill(self, blank: Span, answer: str) -> bool:
        return self._draw(next(self._in_blank(blank, answer), None), answer.startswith(REVIEW_SIGN))

    def work(self, placement: Placement, writing: Writing) -> bool:
        """Where there is no room, the item points to the added page."""
        if not any(writing):
            return True
        start, end = placement.span or (0, 0)
        boxes, is_marked = self._within(start, end), placement.item.needs_review
        # A text box is read after the words around it, so the last line may not be the lowest.
        boxes = [box for box in boxes if box.gap_across(boxes[-1]) <= 0]
        last = min(boxes, key=lambda box: box.y)
        below, beside = self._below(last, min(box.left for box in boxes), end), self._beside(last)
        is_brief = len(writing.lines) == 1 and (
            placement.printed.is_quick or not placement.item.solution.answers
        )
        if self._draw(
            next(self._in_room(writing, [beside, below] if is_brief else [below, beside]), None), is_marked
        ):
            return True
        pointer = Writing((REVIEW_SIGN * is_marked + self._plan.pointer,))
        self._draw(next(self._in_room(pointer, [beside, below]), None), is_marked)
        return False

    def _in_blank(self, blank: Span, answer: str) -> Iterator[_Mark]:
        (start, end), written = blank, self._plan.source[slice(*blank)]
        edges = self._within(start - (start == end), start + (start < end)) + self._within(end - 1, end)
        if len(edges) < 2:
            return
        first, last = edges
        is_whole = start < end and first.is_level_with(last)
        is_rule = bool(set(written) & set("_＿"))
        is_ring = start < end and not (is_rule or has_brackets(written))
        if not is_whole:  # After a bare ＝, or in the first part of a blank that is broken over two lines.
            left, right = first.right + 2, self._beside(first).right
        elif has_brackets(written) and first != last:
            left, right = first.right - 1, last.left + 1
        else:
            left, right = first.left, last.right
        size = min(first.height, 12)
        for share in _SHRINKING:
            drawing = set_text(answer, size * share)
            x = (left + right - drawing.width) / 2 if is_whole else left
            # A fraction stands clear of a rule.
            y = first.y + (max(drawing.height - size, 0) / 2 + 1) * is_rule
            box = Box(x, y - drawing.height / 2, x + drawing.width, y + drawing.height / 2)
            core = Box(box.left + 1, box.bottom + 1.5, box.right - 1, box.top - 1)
            if drawing.width <= right - left and (
                (is_ring and len(answer) == 1 and first.height < 15) or self._ink.is_blank(core)
            ):
                yield drawing, box

    def _in_room(self, writing: Writing, rooms: list[Box]) -> Iterator[_Mark]:
        """The largest that fits: a line for each step, or else the steps run together."""
        for room, is_run_on, size, share in product(rooms, (False, True), _SIZES, (1, 0.6)):
            is_hopeless = (
                room.height < size or size**2 * sum(map(len, writing.lines)) > 3 * room.width * room.height
            )
            if not is_hopeless and (share == 1 or room.width > _LEAST_ROOM):
                drawing = set_writing(writing, size, share * room.width - 2 * _CLEARANCE - 1, is_run_on)
                if box := self._ink.find(
                    drawing.width + 2 * _CLEARANCE, drawing.height + 2 * _CLEARANCE, room
                ):
                    yield drawing, box._replace(left=box.left + _CLEARANCE, top=box.top - _CLEARANCE)

    def _below(self, last: Box, left: float, end: int) -> Box:
        """As far down as the next text, and as far across as the next item or the column's edge."""
        reach = Box(left - _CLEARANCE, 0, self._beside(last).right, 0)
        # What is read next may stand further left, as a heading does under the last sum of a row.
        following = takewhile(lambda box: box.y < last.top, self._within(end, end + _NEXT_TEXT))
        over = (box for box in self._lines if box.gap_across(reach) < 0)
        under = (box.top for box in (*following, *over) if box.y < last.bottom)
        return reach._replace(
            bottom=max(under, default=self._ink.page.bottom + _MARGIN), top=last.bottom - 2 * _CLEARANCE
        )

    def _beside(self, box: Box) -> Box:
        page = self._ink.page
        is_folded = page.width > page.height and not any(
            each.left < page.x < each.right for each in self._lines
        )
        edge = page.x if is_folded and box.right < page.x else page.right - _MARGIN
        column = enclosing([box, *(each for each in self._lines if each.gap_across(box) < 0)])
        starts = (each.left - 4 for each in self._starts if each.is_level_with(box) and each.left > box.right)
        right = min(
            [edge, max(column.right + 2 * _CLEARANCE, box.left + _LEAST_ROOM, box.right + 60), *starts]
        )
        reach = max(box.height, _SIZES[0]) / 2 + _CLEARANCE + 0.5
        return Box(box.right + 4, box.y - reach, right, box.y + reach)

    def _within(self, start: int, end: int) -> list[Box]:
        return self._boxes(_places(self._plan, start, end))

    def _boxes(self, places: list[PagePlace]) -> list[Box]:
        return [each.box for each in places if _side(each) == self._side]

    def _draw(self, mark: _Mark | None, is_highlighted: bool) -> bool:
        if mark:
            drawing, box = mark
            self._pen.draw(drawing, box.left, box.top, ANSWER_COLOUR, is_highlighted)
            self._ink.take(box)
        return mark is not None

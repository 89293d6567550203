"""Filling the blanks of a Word file, in the middle of her own runs of text."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from docx.oxml.ns import qn
from lxml import etree

from solver.classroom.exports.blanks import has_brackets
from solver.classroom.exports.in_place.plan import Plan
from solver.classroom.exports.in_place.word_layout import let_line_grow, let_row_grow, nearest, size_in
from solver.classroom.exports.typesetting import ANSWER_COLOUR, width
from solver.classroom.exports.word_pieces import Look, element, highlighted, runs
from solver.core.paper import Span
from solver.papers.files import WordPlace

_SYMBOLS = {qn("w:sym"), qn("w:tab")}
_SPACE, _LEAST_SPACES = "\u00a0", 3


class _Edit(NamedTuple):
    """Takes a stretch out of an element, and puts runs in its place."""

    place: WordPlace
    content: Sequence[Any] = ()
    takes_element: bool = False


class Blanks:
    def __init__(self, plan: Plan, document: Any) -> None:
        self._plan, self._document = plan, document
        self._elements = list(document.element.iter(etree.Element))
        self._edits: list[_Edit] = []

    def fill(self, fills: Mapping[Span, str]) -> bool:
        """All of an item's blanks, or none. Nothing changes until `write`."""
        edits = [self._edits_for(blank, answer) for blank, answer in fills.items()]
        if is_possible := bool(edits) and all(edits):
            self._edits += [edit for each in edits for edit in each]
        return is_possible

    def last_paragraph(self, span: Span) -> Any:
        places = self._places(*span)
        return nearest(self._elements[places[-1].element], "w:p") if places else None

    def write(self) -> None:
        """From the end, so that each place still stands where it was found."""
        for place, content, takes_element in sorted(self._edits, key=lambda edit: edit.place, reverse=True):
            target = self._elements[place.element]
            let_row_grow(nearest(target, "w:p"))
            if any(each.tag == qn("m:oMath") for each in content):
                let_line_grow(nearest(target, "w:p"), self._document)
            anchor = _split_after(target, place) if target.getparent().tag == qn("w:r") else target
            for each in reversed(content):
                anchor.addnext(each)
            if takes_element:
                target.getparent().remove(target)

    def _edits_for(self, blank: Span, answer: str) -> list[_Edit]:
        """None where the blank lies inside an equation, or isn't the file's own text."""
        (start, end), written = blank, self._plan.source[slice(*blank)]
        first, last = self._places(start - (start == end), start + (start < end)), self._places(end - 1, end)
        if not (first and last):
            return []
        after_first, target = first[0]._replace(start=first[0].end), self._elements[first[0].element]
        if target.getparent().tag != qn("w:r") and target.tag != qn("m:oMath"):
            return []
        look = highlighted(Look(size_in(target, self._document), ANSWER_COLOUR, True), answer)
        if start == end:
            is_displayed = target.getparent().tag == qn("m:oMathPara")
            is_inside = not first[0].end and first == self._places(end, end + 3)[:1]
            edits = [_Edit(after_first, [*runs(answer, look)]), *self._spare(after_first, width(answer))]
            return [] if is_inside or is_displayed else edits
        places = self._places(start, end)
        if not all(each.end or self._elements[each.element].tag in _SYMBOLS for each in places):
            return []
        is_rule = not has_brackets(written) and bool(set(written) & set("_＿"))
        taken = self._between(first[0], last[0]) if has_brackets(written) else places
        # The answer takes the place of the spaces, so that the line keeps its length.
        spare = sum(width((self._elements[each.element].text or "")[each.start : each.end]) for each in taken)
        padding = _SPACE * max(1, int(spare - width(answer)))
        look = look._replace(is_underlined=is_rule, is_boxed=not (is_rule or has_brackets(written)))
        content = [*runs(padding + answer + padding, look)]
        edits = [_Edit(each, (), not each.end) for each in taken]
        if has_brackets(written):
            return [_Edit(after_first, content), *edits]
        return [edits[0]._replace(content=content), *edits[1:]]

    def _spare(self, place: WordPlace, wanted: float) -> list[_Edit]:
        """Of the spaces between two sums, as many as an answer takes up. A few always stay."""
        after = (self._elements[place.element].text or "")[place.end :] if place.end else ""
        spaces = after[: len(after) - len(after.lstrip(" \u3000"))][:-_LEAST_SPACES]
        count = min(len(spaces), round(wanted if "\u3000" in spaces else 3 * wanted))
        return [_Edit(place._replace(end=place.end + count))] * bool(count)

    def _between(self, opening: WordPlace, closing: WordPlace) -> list[WordPlace]:
        """The file's own spaces, of which the text that was read may have kept only one."""
        inside = []
        for index in range(opening.element, closing.element + 1):
            text = (self._elements[index].text or "") if self._elements[index].tag == qn("w:t") else ""
            start = opening.end if index == opening.element else 0
            end = closing.start if index == closing.element else len(text)
            if start < end and not text[start:end].strip(f" {_SPACE}\u3000_＿"):
                inside.append(WordPlace(index, start, end))
        return inside

    def _places(self, start: int, end: int) -> list[WordPlace]:
        return [each for each in self._plan.places.within(start, end) if isinstance(each, WordPlace)]


def _split_after(target: Any, place: WordPlace) -> Any:
    """Ends the run at the place, less the stretch, and moves the rest to a new run. Returns the first."""
    run, rest = target.getparent(), list(target.itersiblings())
    if place.end:
        target.set(qn("xml:space"), "preserve")
        if after := target.text[place.end :]:
            rest.insert(0, deepcopy(target))
            rest[0].text = after
        target.text = target.text[: place.start]
    if rest:
        run.addnext(element("w:r", *map(deepcopy, run.findall(qn("w:rPr"))), *rest))
    return run

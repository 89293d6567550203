"""The text inside a paragraph, as it prints with every tracked change accepted."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from solver.papers.files.jsonl import encodable
from solver.papers.files.notation import BLANK, boxed, lowered, raised, recurring, settle_notation
from solver.papers.files.package import is_on, setting
from solver.papers.files.places import Passage, WordPlace
from solver.papers.files.symbols import read_symbols
from solver.papers.files.word.drawings import TextBox, read_drawing
from solver.papers.files.word.equations import read_equation
from solver.papers.files.word.fields import Fields
from solver.papers.files.word.styles import Formatting, Styles, is_unseen

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = ("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "rubyPr")
_LEAST_SHIFT = 4
"""In half points. Less only tidies a line."""


class _Piece(NamedTuple):
    text: str
    element: Element
    is_underlined: bool = False


class RunReader:
    """Reads paragraphs in order."""

    def __init__(self, styles: Styles, positions: dict[Element, int]) -> None:
        self._styles = styles
        self._positions = positions
        self._fields = Fields()
        self._text_boxes: list[TextBox] = []
        self._paragraph_style: str | None = None
        self._baseline: float | None = None
        self.skipped_hidden_text = False

    def read(self, paragraph: Element) -> tuple[Passage, list[TextBox]]:
        """The paragraph's text, and the text boxes that are anchored in it."""
        self._text_boxes, self._baseline = [], None
        self._paragraph_style = setting(paragraph, "pPr/pStyle")
        pieces: list[tuple[str, WordPlace]] = []
        shown = (piece for piece in self._pieces(paragraph) if piece.text)
        for is_underlined, group in groupby(shown, lambda piece: piece.is_underlined):
            placed = [(piece.text, self._place(piece.element)) for piece in group]
            pieces += _underlined(placed) if is_underlined else placed
        return Passage(settle_notation("".join(text for text, _ in pieces)), pieces), self._text_boxes

    def _place(self, element: Element) -> WordPlace:
        return WordPlace(self._positions[element], 0, len(element.text or "") if element.tag == "t" else 0)

    def _pieces(self, parent: Element) -> Iterator[_Piece]:
        for child in parent:
            if child.tag == "r":
                yield from self._run(child)
            elif child.tag in ("oMath", "oMathPara"):
                yield _Piece(read_equation(child, self._text), child)
            elif child.tag == "fldSimple" and (result := self._fields.result(child.get("instr", ""))):
                runs = [self._styles.formatting(run, self._paragraph_style) for run in child.iter("r")]
                yield _Piece("" if runs and all(map(is_unseen, runs)) else result, child)
            elif child.tag not in _SKIPPED:
                yield from self._pieces(child)

    def _text(self, run: Element) -> str:
        return "".join(piece.text for piece in self._run(run))

    def _run(self, run: Element) -> Iterator[_Piece]:
        formatting = self._styles.formatting(run, self._paragraph_style)
        for child in _contents(run):
            if child.tag == "fldChar":
                text = self._fields.shown(self._fields.cross(child.get("fldCharType")))
            elif is_unseen(formatting) and child.tag in ("drawing", "pict", "object"):
                continue
            else:
                text = self._fields.shown(self._content(child, formatting))
            if is_unseen(formatting):
                self.skipped_hidden_text |= bool(text.strip())
            else:
                yield _Piece(text, child, is_on(formatting.get("u")))

    def _content(self, child: Element, formatting: Formatting) -> str:
        match child.tag:
            case "t":
                return self._formatted(
                    read_symbols(child.text or "", formatting.get("rFonts", "")), formatting
                )
            case "instrText":
                text = read_symbols(child.text or "", "")
                return raised(text) if formatting.get("vertAlign") == "superscript" else text
            case "sym" | "symEx":
                return read_symbols(encodable(chr(int(child.get("char", "20"), 16))), child.get("font", ""))
            case "ruby":
                base = "".join(piece.text for piece in self._pieces(child))
                guide = "".join(text.text or "" for text in child.iterfind("rt//t")).strip()
                return recurring(base) if base.isdecimal() and guide and not guide.strip(".·•．") else base
            case "drawing" | "pict" | "object":
                text, boxes = read_drawing(child)
                self._text_boxes += boxes
                return text
        return _CHARACTERS.get(child.tag, "")

    def _formatted(self, text: str, formatting: Formatting) -> str:
        if text and is_on(formatting.get("bdr")):
            text = boxed(text)
        if text.isdecimal() and is_on(formatting.get("em")):
            return recurring(text)
        position = _half_points(formatting.get("position", ""))
        shift = 0 if self._baseline is None or not text.strip().isdecimal() else position - self._baseline
        if formatting.get("vertAlign") == "superscript" or shift >= _LEAST_SHIFT:
            return raised(text)
        if formatting.get("vertAlign") == "subscript" or (shift <= -_LEAST_SHIFT and position < 0):
            return lowered(text)
        self._baseline = position
        return text


def _contents(run: Element) -> Iterator[Element]:
    for child in run:
        # In an equation, a tracked insertion lies inside its run.
        yield from _contents(child) if child.tag in ("AlternateContent", "Choice", "ins") else [child]


def _half_points(length: str) -> float:
    """Strict files give the unit."""
    return 2 * float(length[:-2]) if length.endswith("pt") else float(length or 0)


def _underlined(pieces: list[tuple[str, WordPlace]]) -> list[tuple[str, WordPlace]]:
    """Underlined space is a blank. Text with underlined space on both sides is a blank filled in."""
    text = "".join(text for text, _ in pieces)
    first, last = pieces[0][1], pieces[-1][1]
    if not text.strip():
        return [(BLANK, max((place for _, place in pieces), key=lambda place: place.end))]
    end = len(text.rstrip())
    if text[0].isspace() and text[-1].isspace():
        return [("__", first), *_cut(pieces, len(text) - len(text.lstrip()), end), ("__", last)]
    if text[-2:].isspace():
        return [*_cut(pieces, 0, end), (BLANK, _cut(pieces, end, len(text))[0][1])]
    return pieces


def _cut(pieces: list[tuple[str, WordPlace]], start: int, end: int) -> list[tuple[str, WordPlace]]:
    kept = []
    for text, place in pieces:
        low, high = max(start, 0), min(end, len(text))
        if low < high:
            is_verbatim = place.end == len(text)
            kept.append((text[low:high], place._replace(start=low, end=high) if is_verbatim else place))
        start, end = start - len(text), end - len(text)
    return kept

"""The text inside a paragraph, as it prints with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from solver.core.paper import PICTURE
from solver.papers.files.jsonl import encodable
from solver.papers.files.notation import BLANK, lowered, raised, settle_fractions, symbol_character
from solver.papers.files.package import is_on
from solver.papers.files.word.equations import LONGEST_INSTRUCTION, read_equation, read_equation_field
from solver.papers.files.word.styles import Styles

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = ("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "rubyPr")
_FIGURES = ("pic", "blip", "imagedata", "chart", "relIds", "wgp", "wpc", "group", "OLEObject")
_SYMBOL_CODE = re.compile("[\uf020-\uf0ff]")
_MOST_OPEN_FIELDS = 100
_LINE_SHAPES = ("line", "straightConnector1")


class _Piece(NamedTuple):
    text: str
    is_underlined: bool = False


@dataclass
class _Field:
    instruction: str = ""
    shows_result: bool = False

    def extend(self, text: str) -> None:
        self.instruction = (self.instruction + text)[:LONGEST_INSTRUCTION]

    @property
    def kind(self) -> str:
        return self.instruction.replace("\\", " ").strip().partition(" ")[0].upper()


class RunReader:
    """Reads paragraphs in order, since a field may stay open from one to the next."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._fields: list[_Field] = []
        self._automatic_number = 0
        self._text_boxes: list[Element] = []
        self.skipped_hidden_text = False

    def read(self, paragraph: Element) -> tuple[str, list[Element]]:
        """The paragraph's text, and the text boxes that are anchored in it."""
        self._text_boxes = []
        groups = groupby(
            (piece for piece in self._pieces(paragraph) if piece.text), lambda p: p.is_underlined
        )
        texts = [(is_underlined, "".join(piece.text for piece in group)) for is_underlined, group in groups]
        text = "".join(_underlined(text) if is_underlined else text for is_underlined, text in texts)
        return settle_fractions(text), self._text_boxes

    def _pieces(self, parent: Element) -> Iterator[_Piece]:
        for child in parent:
            if child.tag == "r":
                yield from self._run(child)
            elif child.tag in ("oMath", "oMathPara"):
                yield _Piece(read_equation(child))
            elif child.tag == "fldSimple" and (computed := self._computed(_Field(child.get("instr", "")))):
                yield _Piece(computed)
            elif child.tag not in _SKIPPED:
                yield from self._pieces(child)

    def _run(self, run: Element) -> Iterator[_Piece]:
        def style(name: str) -> str | None:
            return self._styles.setting(run, f"rPr/{name}")

        shift = {"superscript": raised, "subscript": lowered}.get(style("vertAlign") or "", str)
        is_unseen = any(is_on(style(name)) for name in ("vanish", "strike", "dstrike"))
        for child in run:
            if child.tag == "fldChar":
                text = self._field_boundary(child.get("fldCharType"))
            else:
                text = shift(self._content(child, run))
                if self._fields and not self._fields[-1].shows_result:
                    self._fields[-1].extend(text)
                    continue
            if is_unseen:
                self.skipped_hidden_text |= bool(text.strip())
            elif not any(field.kind == "EQ" for field in self._fields):
                yield _Piece(text, is_on(style("u")))

    def _content(self, child: Element, run: Element) -> str:
        match child.tag:
            case "t" | "instrText":
                fonts = run.find("rPr/rFonts")
                font = "" if fonts is None else fonts.get("ascii", "")
                return _SYMBOL_CODE.sub(lambda code: symbol_character(ord(code[0]), font), child.text or "")
            case "sym":
                code = int(child.get("char", "20"), 16)
                is_symbol = code < 0x100 or _SYMBOL_CODE.match(chr(code))
                return symbol_character(code, child.get("font", "")) if is_symbol else encodable(chr(code))
            case "ruby":
                return "".join(piece.text for piece in self._pieces(child))
            case "drawing" | "pict" | "object" | "AlternateContent":
                return self._drawing(child)
        return _CHARACTERS.get(child.tag, "")

    def _drawing(self, drawing: Element) -> str:
        boxes = list(_outermost(drawing, "txbxContent"))
        self._text_boxes += boxes
        in_boxes = {inner for box in boxes for inner in box.iter()}
        shapes = [element for element in drawing.iter() if element not in in_boxes]
        if drawing.tag == "object" or any(shape.tag in _FIGURES for shape in shapes):
            return PICTURE
        is_line = any(
            shape.tag == "line" or shape.get("prst") in _LINE_SHAPES or shape.get("hr") for shape in shapes
        )
        return "" if boxes or is_line else PICTURE

    def _field_boundary(self, boundary: str | None) -> str:
        if boundary == "begin":
            if len(self._fields) > _MOST_OPEN_FIELDS:
                raise ValueError("fields that never end")
            self._fields.append(_Field())
        elif boundary == "separate" and self._fields:
            self._fields[-1].shows_result = True
        elif boundary == "end" and self._fields:
            text = self._computed(self._fields.pop())
            if not self._fields or self._fields[-1].shows_result:
                return text
            self._fields[-1].extend(text)
        return ""

    def _computed(self, field: _Field) -> str:
        """The text of the fields whose result Word works out on opening, and does not store."""
        if field.kind in ("AUTONUM", "AUTONUMLGL") and not field.shows_result:
            self._automatic_number += 1
            return f"{self._automatic_number}. "
        return read_equation_field(field.instruction) if field.kind == "EQ" else ""


def _outermost(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag == tag else _outermost(child, tag)


def _underlined(text: str) -> str:
    """Underlined space is a blank. Text with underlined space on both sides is a blank filled in."""
    core = text.strip()
    if not core:
        return BLANK
    if text[0].isspace() and text[-1].isspace():
        return f"__{core}__"
    return text.rstrip() + BLANK if text[-2:].isspace() else text

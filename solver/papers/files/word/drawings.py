"""What a drawing in a Word file is to its problem: a text box, a blank, a figure or an ornament."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.papers.files.notation import ASIDE, BLANK

_FIGURES = {"pic", "blip", "imagedata", "chart", "relIds", "wgp", "wpc", "group", "OLEObject", "object"}
_LINES = {"line", "straightConnector1"}
_BLANKS = {"rect": "□", "roundRect": "□", "ellipse": "○", "oval": "○", "flowChartConnector": "○"}
_EMU_A_POINT = 12_700
# In points.
_LARGEST_BLANK, _SMALLEST_ORNAMENT, _RIGHT_PART = 40, 36, 250
_DEEPEST = 800
_SIDEWAYS = regex("^vert|^eaVert|layout-flow:vertical")
_VML_LENGTH = regex(r"(?:^|;)\s*([a-z-]+):(-?[0-9]*\.?[0-9]+)pt")


class TextBox(NamedTuple):
    content: Element
    depth: float
    """How many points it lies below the top of the paragraph that anchors it."""


class _Frame(NamedTuple):
    width: float
    height: float
    floats: bool
    is_on_right: bool
    top: float | None
    """Below the paragraph. None where it is measured from the page."""


def read_drawing(drawing: Element) -> tuple[str, list[TextBox]]:
    """What stands for the drawing in its line, and its text boxes."""
    boxes = list(_outermost(drawing))
    in_boxes = {inner for box in boxes for inner in box.iter()}
    shapes = [element for element in drawing.iter() if element not in in_boxes]
    kinds = {shape.get("prst", shape.tag) for shape in shapes}
    frame = _frame(drawing, shapes)
    top = frame.top or 0
    depth = top if top + frame.height / 2 < 0 else min(max(top, 0), _DEEPEST)
    # Text that runs up the margin is the line for the pupil's name.
    is_sideways = any(_SIDEWAYS.search(shape.get("vert") or shape.get("style", "")) for shape in shapes)
    is_name_line = is_sideways and frame.height > _RIGHT_PART and frame.height > 4 * frame.width
    text_boxes = [] if is_name_line else [TextBox(box, depth) for box in boxes]
    if any(shape.tag == "decorative" and shape.get("val") in ("1", "true") for shape in shapes):
        return "", text_boxes
    if kinds & _FIGURES:
        is_aside = frame.is_on_right and min(frame.width, frame.height) > _SMALLEST_ORNAMENT
        is_photo = kinds & _FIGURES <= {"pic", "blip", "imagedata"}
        return ASIDE if is_aside and is_photo else PICTURE, text_boxes
    if kinds & _LINES or any(shape.get("hr") for shape in shapes):
        return (
            BLANK if not frame.floats and 0 <= 10 * frame.height < frame.width < _RIGHT_PART else "",
            text_boxes,
        )
    is_small = 0 < max(frame.width, frame.height) < _LARGEST_BLANK
    if is_small and not any(text.text for box in boxes for text in box.iter("t")):
        blank = next((_BLANKS[kind] for kind in _BLANKS if kind in kinds), PICTURE)
        # Where a floating box stands in its line is not stored.
        return PICTURE if frame.floats else blank, []
    return "" if boxes else PICTURE, text_boxes


def _outermost(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag == "txbxContent" else _outermost(child)


def _frame(drawing: Element, shapes: list[Element]) -> _Frame:
    holder = next((shape for shape in shapes if shape.tag in ("anchor", "inline")), None)
    if holder is None:
        return _vml_frame(next((shape.get("style", "") for shape in drawing if shape.get("style")), ""))
    extent, down = holder.find("extent"), holder.find("positionV")
    width, height = (0 if extent is None else _points(extent.get(name)) for name in ("cx", "cy"))
    left = _points(holder.findtext("positionH/posOffset"))
    is_on_right = holder.findtext("positionH/align") == "right" or left > _RIGHT_PART
    follows_text = down is not None and down.get("relativeFrom") in ("paragraph", "line")
    top = _points(holder.findtext("positionV/posOffset")) if follows_text else None
    return _Frame(width, height, holder.tag == "anchor", is_on_right, top)


def _vml_frame(style: str) -> _Frame:
    lengths = {name: float(length) for name, length in _VML_LENGTH.findall(style)}
    floats = "position:absolute" in style
    is_on_right = "horizontal:right" in style or lengths.get("margin-left", 0) > _RIGHT_PART
    follows_text = floats and not re.search("vertical-relative:(?!text|line)", style)
    top = lengths.get("margin-top", 0) if follows_text else None
    return _Frame(lengths.get("width", 0), lengths.get("height", 0), floats, is_on_right, top)


def _points(emu: str | None) -> float:
    return float(emu or 0) / _EMU_A_POINT

"""Lines and words at set places, from which a page, a PDF or a picture is made. In points, y downwards."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

Point = tuple[float, float]
Stroke = tuple[Point, ...]


class Text(NamedTuple):
    text: str
    x: float
    baseline: float
    size: float
    is_centred: bool = False


class Drawing(NamedTuple):
    width: float = 0
    height: float = 0
    texts: tuple[Text, ...] = ()
    strokes: tuple[Stroke, ...] = ()

    def moved(self, right: float, down: float) -> "Drawing":
        return Drawing(
            self.width + right,
            self.height + down,
            tuple(text._replace(x=text.x + right, baseline=text.baseline + down) for text in self.texts),
            tuple(tuple((x + right, y + down) for x, y in stroke) for stroke in self.strokes),
        )

    def scaled(self, by: float) -> "Drawing":
        return Drawing(
            self.width * by,
            self.height * by,
            tuple(Text(text, x * by, y * by, size * by, centred) for text, x, y, size, centred in self.texts),
            tuple(tuple((x * by, y * by) for x, y in stroke) for stroke in self.strokes),
        )

    def over(self, other: "Drawing") -> "Drawing":
        size = max(self.width, other.width), max(self.height, other.height)
        return Drawing(*size, self.texts + other.texts, self.strokes + other.strokes)

    @property
    def description(self) -> str:
        return " ".join(text.text for text in self.texts)


STROKE_WIDTH = 0.7


def flowed(drawings: Iterable[Drawing], width: float, gap: float) -> Drawing:
    """Side by side as far as `width` allows, and then in a new row. With no width, one under another."""
    whole, left, top = Drawing(), 0.0, 0.0
    for drawing in drawings:
        if left and left + drawing.width > width:
            left, top = 0, whole.height
        whole = whole.over(drawing.moved(left, top))
        left += drawing.width + gap
    return whole


def svg(drawing: Drawing, attributes: str = "") -> str:
    """In the colour and font of the text around it."""
    path = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in stroke) for stroke in drawing.strokes)
    texts = "".join(
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" '
        f'text-anchor="{"middle" if centred else "start"}">{escape(text)}</text>'
        for text, x, y, size, centred in drawing.texts
    )
    return (
        f'<svg {attributes} viewBox="0 0 {drawing.width:.1f} {drawing.height:.1f}" fill="currentColor">'
        f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="{STROKE_WIDTH}"/>{texts}</svg>'
    )

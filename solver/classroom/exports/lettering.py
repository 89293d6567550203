"""Text set in the font that ships with Suanshu, for files that can't count on the reader's fonts."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from solver.classroom.exports.drawing import STROKE_WIDTH, Drawing, Text
from solver.classroom.exports.typesetting import RECURRING, Stacked, pieces
from solver.core.paths import ASSETS

FONT = ASSETS / "fonts" / "wqy-microhei.ttf"
_IN_THE_FONT = str.maketrans({"✗": "×", "✘": "×", "✔": "✓", "\t": "\u3000"})
# A line doesn't break inside a number, nor before a stop.
_WORD = re.compile(rf"(?:[0-9A-Za-z.%{RECURRING}]{{1,16}}|.)[，。、；：？！）)]?")
_TERM_SIZE = 0.8
_PIXELS_A_POINT = 5


@lru_cache(maxsize=16)
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


def length(text: str, size: float) -> float:
    return _font(1000).getlength(text) * size / 1000


def set_text(
    text: str, size: float, width: float = float("inf"), fractions: Container[str] | None = None
) -> Drawing:
    """With its fractions stacked, in lines no wider than `width`. The drawing hugs the ink."""
    whole = Drawing()
    for paragraph in text.translate(_IN_THE_FONT).split("\n"):
        lines: list[list[Drawing]] = [[]]
        for word in _words(paragraph, size, fractions):
            if lines[-1] and sum(each.width for each in lines[-1]) + word.width > width:
                lines.append([])
            lines[-1].append(word)
        for words in lines:
            whole = whole.over(_line(words, size).moved(0, whole.height and whole.height + 0.3 * size))
    return whole


def _words(text: str, size: float, fractions: Container[str] | None) -> Iterator[Drawing]:
    """Each is drawn about the middle of its line."""
    for piece in pieces(text, fractions):
        if isinstance(piece, Stacked):
            yield _fraction(piece, size)
            continue
        for word in _WORD.findall(piece):
            parts = word.split(RECURRING)
            ends = [length("".join(parts[:count]), size) for count in range(1, len(parts) + 1)]
            dots = [Text(".", end - length("0", size) / 2, -0.45 * size, size, True) for end in ends[:-1]]
            yield Drawing(ends[-1], size, (Text("".join(parts), 0, 0.35 * size, size), *dots))


def _fraction(fraction: Stacked, size: float) -> Drawing:
    small, left = _TERM_SIZE * size, length(fraction.whole, size) + 0.1 * size
    right = left + max(length(fraction.top, small), length(fraction.bottom, small)) + 0.2 * size
    texts = (
        Text(fraction.whole, 0, 0.35 * size, size),
        Text(fraction.top, (left + right) / 2, -0.2 * small, small, True),
        Text(fraction.bottom, (left + right) / 2, 0.92 * small, small, True),
    )
    return Drawing(right + 0.1 * size, 2 * small, texts[not fraction.whole :], (((left, 0), (right, 0)),))


def _line(words: list[Drawing], size: float) -> Drawing:
    height, line = max((word.height for word in words), default=size), Drawing()
    for word in words:
        line = line.over(word.moved(line.width, height / 2))
    return line._replace(height=height)


def picture(drawing: Drawing, colour: str) -> bytes:
    """A PNG that prints sharply."""
    large = drawing.scaled(_PIXELS_A_POINT)
    image = Image.new("RGBA", (round(large.width), round(large.height)), f"#{colour}00")
    pen = ImageDraw.Draw(image)
    for stroke in large.strokes:
        pen.line(stroke, f"#{colour}", round(STROKE_WIDTH * _PIXELS_A_POINT), "curve")
    for text, x, baseline, size, is_centred in large.texts:
        pen.text((x, baseline), text, f"#{colour}", _font(size), "ms" if is_centred else "ls")
    stream = BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()

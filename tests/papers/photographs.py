"""Small pictures of printed text, drawn in the font that Suanshu carries."""

import re
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from solver.classroom.exports.lettering import FONT

SIZE, PITCH, MARGIN = 24, 64, 50


def printed(*lines, width=620, pitch=PITCH):
    """`{2/3}` is a stacked fraction, and `{red:12}` is in red ink."""
    page = Image.new("RGB", (width, 2 * MARGIN + pitch * (len(lines) - 1)), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(FONT, SIZE)
    for number, line in enumerate(lines):
        x, y = MARGIN, MARGIN + number * pitch
        for piece in filter(None, re.split(r"(\{.*?\})", line)):
            if fraction := re.fullmatch(r"\{(\d+)/(\d+)\}", piece):
                length = max(map(font.getlength, fraction.groups())) + 10
                pen.line((x + 3, y, x + length - 3, y), "black", 2)
                pen.text((x + length / 2, y - 5), fraction[1], "black", font, "ms")
                pen.text((x + length / 2, y + 6), fraction[2], "black", font, "mt")
            else:
                colour, _, text = (
                    piece.strip("{}").rpartition(":") if piece[0] == "{" else ("black", "", piece)
                )
                length = font.getlength(text)
                pen.text((x, y + 8), text, colour, font, "ls")
            x += length
    return page


def saved(picture, kind="PNG", **options):
    stream = BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()

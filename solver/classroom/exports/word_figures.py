"""The paper's own figures in a Word file."""

import base64
from io import BytesIO
from typing import Any

from docx.shared import Pt
from docx.text.paragraph import Paragraph
from PIL import Image

from solver.core.paper import PICTURE, Figure

_WIDEST = 400
"""In points."""


def put_figures(document: Any, figures: tuple[Figure, ...]) -> None:
    """In place of the marks that have just been written."""
    left = iter(figures)
    for run in document.element.body.xpath(f'.//w:r[w:t[contains(., "{PICTURE}")]]') if figures else ():
        line = Paragraph(run.getparent(), document)
        line.paragraph_format.line_spacing = 1  # A fixed height would cut the figure off.
        run.text, *rest = run.text.split(PICTURE)
        for text, figure in zip(rest, left, strict=False):
            added = line.add_run()
            if picture := _checked(figure):
                added.add_picture(picture, Pt(min(figure.width, _WIDEST)))
            added.add_text(text)
            run.addnext(added._r)
            run = added._r


def _checked(figure: Figure) -> BytesIO | None:
    """Written afresh, since a saved key may have been damaged."""
    stream = BytesIO()
    try:
        Image.open(BytesIO(base64.b64decode(figure.jpeg)), formats=["JPEG"]).save(
            stream, "JPEG", quality="keep"
        )
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return stream

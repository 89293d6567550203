"""The pictures that a Word file embeds. Shapes, charts and old equations have no pixels to take."""

from contextlib import suppress
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element

from solver.core.messages import SuanshuError
from solver.papers.files.document import Figures
from solver.papers.files.package import Package, open_package
from solver.papers.files.places import Place, WordPlace

_EMU_A_POINT, _WHOLE = 12_700, 100_000
_MOST_PIXELS = 40_000_000
_BESIDES_A_PICTURE = ("wsp", "wgp", "wpc")


def find_figures(package: Package, content: bytes, root: Element, positions: dict[Element, int]) -> Figures:
    name = package.name
    drawings: dict[Place, Element] = {
        WordPlace(positions[each]): each for tag in ("drawing", "pict") for each in root.iter(tag)
    }

    def cut(places: list[Place]) -> list[tuple[Any, float] | None]:
        with suppress(SuanshuError), open_package(name, content) as opened:
            parts = opened.related(opened.main_part(), "image")
            return [_picture(drawings[place], opened, parts) for place in places]
        return []

    return Figures(list(drawings), cut)


def _picture(drawing: Element, package: Package, parts: dict[str, str]) -> tuple[Any, float] | None:
    """Cropped as Word shows it, since what she cropped away may be the answer."""
    from PIL import Image

    blips, extent = list(drawing.iter("blip")), drawing.find(".//extent")
    is_plain = len(blips) == 1 and not any(each.tag in _BESIDES_A_PICTURE for each in drawing.iter())
    is_turned = any(
        value not in ("0", "false") for each in drawing.iter("xfrm") for value in each.attrib.values()
    )
    if not is_plain or is_turned or extent is None or not (part := parts.get(blips[0].get("embed", ""))):
        return None
    with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        picture = Image.open(BytesIO(package.read(part)), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF"))
        width, height = picture.size
        if width * height > _MOST_PIXELS:
            return None
        kept = next(drawing.iter("srcRect"), Element("srcRect"))
        left, top, right, bottom = (max(int(kept.get(side, 0)), 0) / _WHOLE for side in "ltrb")
        shown = picture.convert("RGBA").crop(
            (left * width, top * height, (1 - right) * width, (1 - bottom) * height)
        )
        if min(shown.size):
            flat = Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown)
            return flat.convert("RGB"), int(extent.get("cx", 0)) / _EMU_A_POINT
    return None

"""Formatting that a paragraph or a run has directly, or inherits from its style."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from solver.papers.files.package import setting

_DEEPEST = 20


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId"): style for style in root.iter("style")}

    def lineage(self, style_id: str | None) -> Iterator[Element]:
        """The style and those that it is based on, nearest first."""
        seen: set[str] = set()
        while style_id and style_id in self._styles and style_id not in seen and len(seen) < _DEEPEST:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = setting(self._styles[style_id], "basedOn")

    def setting(self, element: Element, path: str) -> str | None:
        style_id = setting(element, "pPr/pStyle" if element.tag == "p" else "rPr/rStyle")
        values = (setting(source, path) for source in (element, *self.lineage(style_id)))
        return next((value for value in values if value is not None), None)

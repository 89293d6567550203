"""Formatting that a paragraph or a run has directly, or inherits from its style."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from solver.papers.files.package import is_on, setting

_DEEPEST = 20

Formatting = dict[str, str]
"""The value of each property of a run, by its tag. That of `rFonts` is the font for Latin text."""


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId"): style for style in root.iter("style")}
        self._inherited: dict[str | None, Formatting] = {}

    def lineage(self, style_id: str | None) -> Iterator[Element]:
        """The style and those that it is based on, nearest first."""
        seen: set[str] = set()
        while style_id and style_id in self._styles and style_id not in seen and len(seen) < _DEEPEST:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = setting(self._styles[style_id], "basedOn")

    def setting(self, paragraph: Element, path: str) -> str | None:
        sources = (paragraph, *self.lineage(setting(paragraph, "pPr/pStyle")))
        return next((value for source in sources if (value := setting(source, path)) is not None), None)

    def formatting(self, run: Element | None, paragraph_style: str | None) -> Formatting:
        """Of a run, or of a paragraph's mark if given its `pPr`."""
        own = {} if run is None else _formatting(run)
        return self._of_style(paragraph_style) | self._of_style(own.get("rStyle")) | own

    def _of_style(self, style_id: str | None) -> Formatting:
        if style_id not in self._inherited:
            styles = reversed([*self.lineage(style_id)])
            self._inherited[style_id] = dict(pair for style in styles for pair in _formatting(style).items())
        return self._inherited[style_id]


def is_unseen(formatting: Formatting) -> bool:
    return any(is_on(formatting.get(name)) for name in ("vanish", "strike", "dstrike"))


def _formatting(element: Element) -> Formatting:
    # A run in an equation has two lists of properties.
    properties = (each for listed in element.findall("rPr") for each in listed)
    return {each.tag: each.get("val", each.get("ascii", "")) for each in properties}

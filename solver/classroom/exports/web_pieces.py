"""Text, fractions, tables and working as HTML, for the page to print and the class view."""

import re
from base64 import b64encode
from collections.abc import Callable, Container, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files

from solver.classroom.exports.answer_lines import Line
from solver.classroom.exports.blanks import FILL
from solver.classroom.exports.typesetting import RECURRING, blocks, fronts, pieces, serif_width
from solver.core.messages import Language
from solver.core.paper import PICTURE, Figure

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_DOTTED = re.compile(f"([0-9]){RECURRING}")
_LANGUAGE_TAGS = {"zh-Hant": "zh-Hant-TW", "zh-Hans": "zh-Hans-CN", "en": "en"}


def document(title: str, language: Language, body: str, style_file: str, script_file: str = "") -> bytes:
    """One file that fetches nothing, and runs no script but its own."""
    style, policy = _read(style_file) + _read("web_pieces.css"), _POLICY
    if script_file:
        script = _read(script_file)
        policy += f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
        body += f'\n<script type="module">{script}</script>'
    return (
        f'<!DOCTYPE html>\n<html lang="{_LANGUAGE_TAGS[language]}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    ).encode()


def _read(name: str) -> str:
    return files("solver.classroom.exports").joinpath(name).read_text(encoding="utf-8")


def tag(name: str, markup: str, classes: str = "") -> str:
    """Nothing at all where there is no content. `markup` is already escaped."""
    attribute = f' class="{classes}"' if classes else ""
    return f"<{name}{attribute}>{markup}</{name}>" if markup else ""


def typeset(text: str, fractions: Container[str] | None = None) -> str:
    return "".join(
        tag("b", _stacked(part), "answer") if place % 2 else _stacked(part, fractions)
        for place, part in enumerate(text.split(FILL))
    )


def _stacked(text: str, fractions: Container[str] | None = None) -> str:
    # The unseen 又 and slash keep a fraction right when it is copied or read aloud.
    return "".join(
        _DOTTED.sub(rf'<span class="dotted number">\1<i>{RECURRING}</i></span>', escape(piece))
        if isinstance(piece, str)
        else f'<span class="number">{piece.whole}{"<i>又</i>" if piece.whole else ""}<span class="fraction">'
        f"<span>{piece.top}</span><i>/</i><span>{piece.bottom}</span></span></span>"
        for piece in pieces(text, fractions)
    )


def pictured(content: str, figures: tuple[Figure, ...]) -> str:
    for each in figures:
        picture = f'<img src="data:image/jpeg;base64,{each.jpeg}" style="--width: {each.width:.0f}" alt="">'
        content = content.replace(PICTURE, picture, 1)
    return content


def question(text: str, set_words: Callable[[str], str], set_cell: Callable[[str], str] | None = None) -> str:
    """Its paragraphs and tables. A table's cells are set as the words are, unless `set_cell` is given."""

    def row(cells: list[str]) -> str:
        return tag("tr", "".join(f"<td>{(set_cell or set_words)(cell)}</td>" for cell in cells))

    return "".join(
        tag("p", set_words(block), "question")
        if isinstance(block, str)
        else tag("table", "".join(map(row, block)))
        for block in blocks(text)
    )


def aligned(lines: Sequence[Line]) -> list[str]:
    """A paragraph for each line of a working, with an equation's equals signs one under another."""
    starts = fronts([line.text for line in lines])
    opening = f'<span class="front" style="--width: {max(map(serif_width, starts), default=0):.2f}em">'

    def paragraph(line: Line, front: str) -> str:
        markup = (front and f"{opening}{typeset(front)}</span>") + typeset(line.text.removeprefix(front))
        return tag("p", markup, "finds" if line.is_caption else "next" if line.text[:1] in "＝≈" else "")

    return list(map(paragraph, lines, starts))

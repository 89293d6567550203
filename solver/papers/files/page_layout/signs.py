"""Glyphs that mean something only with their neighbours: tall brackets, dots, rings and the binding line."""

from solver.core.patterns import regex
from solver.papers.files.notation import DOTS, PHONETIC, circled, raised, recurring
from solver.papers.files.ornaments import is_binding_line
from solver.papers.files.page_layout.geometry import Box, Glyph, GlyphIndex, Page, enclosing

_BRACKETS = ("(", ")", "[", "]", "{", "}")
_TOP_PIECES = dict(zip("⎛⎞⎡⎤", "()[]", strict=True))
_LOWER_PIECES = tuple("⎜⎟⎢⎥⎝⎠⎣⎦")
_BINDING_CHARACTER = regex("[封订訂]")
_MARGIN = 0.15


def read_signs(page: Page, size: float) -> list[Glyph]:
    """`size` is that of the body text."""
    glyphs = [
        glyph for glyph in page.glyphs if glyph.size > 0.62 * size or not PHONETIC.fullmatch(glyph.text)
    ]
    index = GlyphIndex(glyphs, size)
    for glyph in glyphs:
        if glyph not in index:
            continue
        if glyph.text in _TOP_PIECES:
            glyph = _join_pieces(glyph, index)
        if glyph.text in _BRACKETS and glyph.size > 1.25 * size:
            _shrink_bracket(glyph, index, size)
        elif glyph.text in DOTS:
            _attach_dot(glyph, index, size)
        elif glyph.text == "¿":
            # LibreOffice prints it after an equation that ends in =.
            index.replace([glyph])
        elif glyph.text == "○":
            _fill_ring(glyph, index, size)
        elif _BINDING_CHARACTER.fullmatch(glyph.text):
            _drop_binding_line(glyph, index, page.box)
    return list(index)


def read_powers(index: GlyphIndex, size: float) -> None:
    """Brings each down to its line. Fractions must be read first, since a numerator stands there too."""
    small = (glyph for glyph in index if glyph.text.isdecimal() and glyph.size < 0.85 * size)
    for power in sorted(small, key=lambda glyph: glyph.box.left):
        left, y = power.box.left, power.box.y
        for text, base in index.within(Box(left - 0.8 * size, y - 0.9 * size, left, y - 0.3 * size)):
            if (
                (text.isalnum() or text in ")）")
                and abs(left - base.right) < 0.2 * size
                and power.size < 0.85 * base.height
            ):
                index.replace(
                    [power], Glyph(raised(power.text), power.box._replace(bottom=base.bottom, top=base.top))
                )
                break


def _join_pieces(top: Glyph, index: GlyphIndex) -> Glyph:
    below = top.box._replace(bottom=top.box.top - 6 * top.size)
    pieces = [top]
    for piece in sorted(index.within(below), key=lambda piece: -piece.box.y):
        if piece.text in _LOWER_PIECES and pieces[-1].text not in _LOWER_PIECES[4:]:
            pieces.append(piece)
    bracket = Glyph(_TOP_PIECES[top.text], enclosing(piece.box for piece in pieces))
    index.replace(pieces, bracket)
    return bracket


def _shrink_bracket(bracket: Glyph, index: GlyphIndex, size: float) -> None:
    """To the height of its line, along with a power at its shoulder."""
    box = bracket.box
    line = box.with_height(size)
    shoulder = Box(box.right, line.top, box.right + size / 2, box.top + size / 3)
    for power in index.within(shoulder) if bracket.text in ")]}" else ():
        if power.text.isdecimal():
            index.replace(
                [power], Glyph(raised(power.text), power.box._replace(bottom=line.bottom, top=line.top))
            )
    index.replace([bracket], Glyph(bracket.text, line))


def _attach_dot(dot: Glyph, index: GlyphIndex, size: float) -> None:
    """A dot over a digit of a decimal part marks it as recurring."""
    # A full stop must be raised further than a middle dot, and an accent need not be raised at all.
    least = {".": 0.5, "．": 0.5, "˙": -0.3, "\u0307": -0.3}.get(dot.text, 0.25)
    is_drawn = dot.size < size / 3
    x, y = dot.box.x, dot.box.y
    lowest, highest = (0.85, 0.3) if is_drawn else (1, least)
    under = index.within(Box(x - 0.4 * size, y - lowest * size, x + 0.4 * size, y - highest * size))
    digit = min(set(under) - {dot}, key=lambda glyph: abs(glyph.box.x - x), default=None)
    if digit and digit.text.isdecimal():
        index.replace([digit, dot], Glyph(recurring(digit.text), digit.box))
    elif dot.text == "\u0307" and is_drawn:
        index.replace([dot])


def _fill_ring(ring: Glyph, index: GlyphIndex, size: float) -> None:
    """A ring is a blank, unless something is written in it."""
    inside = sorted(set(index.within(ring.box)) - {ring}, key=lambda glyph: glyph.box.left)
    text = "".join(glyph.text for glyph in inside).strip()
    if not text or circled(text):
        index.replace([ring, *inside], Glyph(circled(text) or "○", ring.box.with_height(size)))
    else:
        index.replace([ring])


def _drop_binding_line(middle: Glyph, index: GlyphIndex, page: Box) -> None:
    """With the pupil's name and class, which lie between it and the edge."""
    strip = middle.box._replace(bottom=page.bottom, top=page.top)
    characters = sorted(index.within(strip), key=lambda glyph: -glyph.box.y)
    if not is_binding_line("".join(glyph.text for glyph in characters)):
        return
    if strip.right < page.left + _MARGIN * page.width:
        strip = strip._replace(left=page.left)
    elif strip.left > page.right - _MARGIN * page.width:
        strip = strip._replace(right=page.right)
    index.replace(index.within(strip))

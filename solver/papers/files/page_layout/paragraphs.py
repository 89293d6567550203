"""A column's lines, tables and pictures as paragraphs."""

import math
from collections import Counter

from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.language.script import has_chinese
from solver.papers.files.layout import LABEL, is_prose, table_lines
from solver.papers.files.notation import ASIDE
from solver.papers.files.page_layout.columns import Part
from solver.papers.files.page_layout.geometry import Box, Glyph, enclosing
from solver.papers.files.page_layout.lines import Block, Line, joined, rows_of

_STARTS_AFRESH = regex(rf"{LABEL.pattern}|[A-D][.．、]|[•【]|第.{{1,3}}[题題]|[答解][:：]|算式|列式")
_PARAGRAPH_ENDS = tuple("。？?！!：:）)_" + PICTURE)
_LABEL_OR_DECIMAL = regex(r"\d{1,2}\.(?=\d)")
_SHORTEST_FULL_LINE = 12


def read_column(parts: list[Part], wall: float | None = None) -> tuple[list[str], list[Line]]:
    """Its paragraphs, and the lines that they were made from. `wall` is the right side of a table's cell."""
    lines = [joined(row) for row in rows_of(part for part in parts if isinstance(part, Line))]
    blocks = [part for part in parts if isinstance(part, Block)]
    edges = enclosing(part.box for part in (lines or parts))
    margin = max((line.box.right for line in lines if "\t" not in line.text), default=edges.right)
    indents = Counter(round(line.box.left) for line in lines)
    flow: list[Part] = [*(_with_label_apart(line, indents) for line in lines)]
    flow = sorted(flow + [block for block in blocks if not block.is_picture], key=_from_the_top)
    beside: dict[Part, str] = {}
    for picture in sorted((block for block in blocks if block.is_picture), key=_from_the_top):
        _place(picture, flow, beside, edges)
    texts: list[str] = []
    marks: list[str] = []
    for before, part in zip([None, *flow], flow, strict=False):
        if (
            isinstance(before, Line)
            and isinstance(part, Line)
            and _wraps(before, part, texts[-1], margin, wall)
        ):
            texts[-1] += part.text
        else:
            texts.append(part.text)
            marks.append("")
        marks[-1] += beside.get(part, "")
    read = [line for part in flow for line in ([part] if isinstance(part, Line) else part.lines)]
    tables = {block.text for block in blocks}
    paragraphs = [text if text in tables else "\n".join(table_lines([text.split("\t")])) for text in texts]
    return [text + mark for text, mark in zip(paragraphs, marks, strict=True)], read


def _from_the_top(part: Part) -> float:
    return -part.box.y


def _with_label_apart(line: Line, indents: Counter[int]) -> Line:
    """`5.2025年` is a label and a year where other lines start right under the year."""
    label = _LABEL_OR_DECIMAL.match(line.text)
    if not label or len(line.glyphs) <= label.end():
        return line
    after = line.glyphs[label.end()].box
    if not indents[round(after.left)]:
        return line
    space = Glyph(" ", after._replace(right=after.left))
    return Line([*line.glyphs[: label.end()], space, *line.glyphs[label.end() :]], line.box)


def _wraps(before: Line, line: Line, paragraph: str, margin: float, wall: float | None) -> bool:
    """Whether a line ran into the margin, and goes on in the next."""
    previous, text, size = before.text, line.text, before.box.height
    if not previous or not text:
        return False
    is_words = len(previous) > _SHORTEST_FULL_LINE and (is_prose(paragraph) or is_prose(text))
    return (
        before.box.right > (margin - 3.5 * size if is_words else (wall or math.inf) - 2.5 * size)
        and abs(size - line.box.height) < 1
        and before.box.gap_down(line.box) < 2.5 * size
        and not previous.endswith(_PARAGRAPH_ENDS)
        and not _STARTS_AFRESH.match(text)
        and "\t" not in previous + text
        and (has_chinese(previous[-1] + text[0]) or previous[-1] in "，、；")
    )


def _place(picture: Block, flow: list[Part], beside: dict[Part, str], edges: Box) -> None:
    """A picture joins the line that it interrupts, or the paragraph that it stands beside, or is a line."""
    box = picture.box
    level = [part for part in flow if box.gap_down(part.box) < 0]
    is_aside = box.x > edges.left + 0.65 * edges.width and picture.text == PICTURE and not picture.is_drawing
    mark = ASIDE if is_aside else picture.text
    part = min(level, key=lambda part: abs(part.box.y - box.y), default=None)
    if not isinstance(part, Line):
        place = sum(other.box.y > box.y for other in flow) if part is None else flow.index(part) + 1
        flow.insert(place, Block(box, mark))
    elif len(level) == 1 and not (is_aside and part.text.endswith(_PARAGRAPH_ENDS)):
        glyph = Glyph(PICTURE, part.box._replace(left=box.left, right=box.right))
        flow[flow.index(part)] = line = Line.of([*part.glyphs, glyph])
        beside[line] = beside.pop(part, "")
    else:
        beside[part] = beside.get(part, "") + mark

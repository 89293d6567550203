"""Pages of glyphs and drawings as a document, be they from a PDF or recognised in a picture."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import median

from solver.core.messages import message
from solver.core.patterns import regex
from solver.papers.files.columns import is_problem
from solver.papers.files.document import Document
from solver.papers.files.layout import LABEL, is_prose, table_lines
from solver.papers.files.notation import ASIDE, PHONETIC
from solver.papers.files.ornaments import is_binding_line, settle_pictures
from solver.papers.files.page_layout.columns import Part, find_columns
from solver.papers.files.page_layout.geometry import Box, Glyph, GlyphIndex, Page, enclosing
from solver.papers.files.page_layout.lines import Block, Line, find_stretches, joined, rows_of
from solver.papers.files.page_layout.paragraphs import read_column
from solver.papers.files.page_layout.pictures import find_pictures
from solver.papers.files.page_layout.rules import read_rules
from solver.papers.files.page_layout.signs import read_powers, read_signs
from solver.papers.files.page_layout.tables import Table, find_tables
from solver.papers.files.places import PagePlace, Passage, Place

_PAGE_NUMBER = regex(r"(?:[-—–~·]?\d{1,3}(?:/\d{1,3})?[-—–~·]?\t?){1,2}")
_NAMES_PAGE = regex(r"第\d{1,3}[页頁面]|共\d{1,3}[页頁面]")
_BROWSER_STAMP = regex(r"[a-z]+://|(?:\d{1,4}/){2}\d.{0,7}\d:\d\d")
_MARGIN = 0.1


def read_pages(pages: Iterable[tuple[int, Page]], figures: list[Place] | None = None) -> Document:
    """Each page comes with its index in the file. `figures` is given the place of each picture."""
    paragraphs: list[str] = []
    passages: list[Passage] = []
    in_margins: Counter[str] = Counter()
    has_struck_text = False
    for index, page in pages:
        size = _body_size(page.glyphs)
        tables, rules = find_tables(page.rules, page.box)
        glyphs, is_struck = read_rules(read_signs(page, size), rules, size)
        has_struck_text |= is_struck
        remaining = GlyphIndex(glyphs, size)
        read_powers(remaining, size)
        blocks = find_pictures(page, remaining, size)
        if figures is not None:
            figures += [PagePlace(index, _with_labels(each, remaining, size), page.angle) for each in blocks]
        for table in tables:
            blocks = _with_table(table, remaining, blocks, size)
        stretches = _without_margins(find_stretches(list(remaining), size), page.box, in_margins)
        texts, lines = _read([*stretches, *blocks], size)
        paragraphs += texts
        for line in lines:
            pieces = [(text, PagePlace(index, box, page.angle)) for text, box in line.glyphs]
            passages.append(Passage(line.text, pieces))
    text, notices = settle_pictures("\n".join(paragraphs))
    if has_struck_text:
        notices += (message("files.hidden_text"),)
    return Document(text="\n".join(filter(None, text.split("\n"))), passages=passages, notices=notices)


def _with_labels(picture: Block, glyphs: GlyphIndex, size: float) -> Box:
    """A drawing's measures stand just outside its lines."""
    left, bottom, right, top = picture.box
    near = glyphs.within(Box(left - 6 * size, bottom - 1.2 * size, right + 6 * size, top + 1.2 * size))
    short = (line.box for line in find_stretches(near, size) if line.box.width < 3.5 * size)
    labels = [box for box in short if picture.is_drawing and box.gap_across(picture.box) < size]
    return enclosing([picture.box, *labels])


def _body_size(glyphs: list[Glyph]) -> float:
    """Phonetic guides can outnumber the characters that they spell, and dots the words."""
    sizes = [glyph.size for glyph in glyphs if glyph.text.isalnum() and not PHONETIC.fullmatch(glyph.text)]
    return max(median(sizes), 1) if sizes else 12


def _read(parts: list[Part], size: float, wall: float | None = None) -> tuple[list[str], list[Line]]:
    columns = [column for column in find_columns(parts, size) if column]
    read = [read_column(column, wall if len(columns) == 1 else None) for column in columns]
    return [text for texts, _ in read for text in texts], [line for _, lines in read for line in lines]


def _with_table(table: Table, glyphs: GlyphIndex, blocks: list[Block], size: float) -> list[Block]:
    """The blocks, with the table in place of those in it. Its glyphs are taken from `glyphs`."""
    box, (rows, columns) = table.box, table.shape
    inside = glyphs.within(box)
    inner = [block for block in blocks if box.holds(block.box)]
    if not inner and not any(glyph.text.strip() for glyph in inside):
        if rows == 1 and len(table.level) > 1 and box.height < 2.5 * size and box.width < 4 * size * columns:
            glyphs.replace(inside, Glyph("□" * columns, box.with_height(size)))
        elif rows * columns > 1:
            # Squares to shade, a bar chart, or only room to work in.
            return [*blocks, Block(box, ASIDE, is_picture=True)]
        return blocks
    if rows * columns <= 1 or len(table.level) < 2:
        return blocks
    glyphs.replace(inside)
    in_cell: dict[tuple[int, int], list[Glyph]] = defaultdict(list)
    for glyph in inside:
        in_cell[table.cell_of(glyph.box)].append(glyph)
    parts: dict[tuple[int, int], list[Part]] = defaultdict(list)
    for cell, each in in_cell.items():
        parts[cell] += find_stretches(each, size)
    for block in inner:
        parts[table.cell_of(block.box)].append(block)
    grid, lines = [[""] * columns for _ in range(rows)], []
    for row, column in sorted(cell for cell in parts if parts[cell]):
        wall = table.right_of(enclosing(part.box for part in parts[row, column]))
        texts, read = _read(parts[row, column], size, wall)
        grid[min(row, rows - 1)][min(column, columns - 1)] += "\n".join(texts)
        lines += read
    return [
        *(block for block in blocks if block not in inner),
        Block(box, "\n".join(table_lines(grid)), lines),
    ]


def _without_margins(stretches: list[Line], page: Box, seen: Counter[str]) -> list[Line]:
    """A page number or a repeated header would become part of a problem that runs over the page."""
    kept = []
    for row in rows_of(stretch for stretch in stretches if not is_binding_line(stretch.text)):
        box = row[0].box
        is_in_margin = min(box.bottom - page.bottom, page.top - box.top) < _MARGIN * page.height
        if not (is_in_margin and _is_running(joined(row).text, seen)):
            kept += row
    return kept


def _is_running(text: str, seen: Counter[str]) -> bool:
    seen[text] += 1
    bare = text.replace(" ", "")
    if _PAGE_NUMBER.fullmatch(bare):
        return True
    if LABEL.match(text) or is_problem(text):
        return False
    if _BROWSER_STAMP.match(bare):
        return True
    if _NAMES_PAGE.search(bare):
        return len(_NAMES_PAGE.findall(bare)) > 1 or not is_prose(text)
    return seen[text] > 1 and not is_prose(text)

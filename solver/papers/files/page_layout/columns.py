"""The columns of a page in reading order, found from where its text stands and not from how it was drawn."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise

from solver.core.patterns import regex
from solver.language.folding import HAN
from solver.papers.files.columns import is_problem
from solver.papers.files.layout import SECTION_LABEL
from solver.papers.files.page_layout.geometry import enclosing
from solver.papers.files.page_layout.lines import Block, Line

Part = Line | Block

_WORDS = regex(rf"(?:(?>[^=＝]*?{HAN})){{8}}|(?:(?>[^=＝]*?{HAN})){{5}}[^=＝]*[，。？?]")
_NUMBER = regex(r"(?:\( ?\) ?)?(\(?)(\d{1,3}|[A-F])(?:[、)]|\.(?!\d))")
_MOST_GUTTERS_TRIED, _DEEPEST, _MOST_PARTS = 16, 4, 800


def find_columns(parts: Sequence[Part], size: float, depth: int = 0) -> list[list[Part]]:
    """A title across the page, and whatever else crosses a gutter, is a column by itself."""
    if depth == _DEEPEST or len(parts) > _MOST_PARTS:
        return [list(parts)]
    text = [part for part in parts if not _is_picture(part)]
    left = min((part.box.left for part in text), default=0)
    starts = sorted({round(part.box.left) - 1 for part in text if part.box.left > left + 8 * size})
    # The likeliest gutters have the most text starting at them, and the least crossing them.
    gutters = sorted(
        starts, key=lambda x: sum(_crosses(part, x) - (0 < part.box.left - x < 2 * size) for part in text)
    )
    best, best_score = [list(parts)], 0
    for gutter in sorted(gutters[:_MOST_GUTTERS_TRIED]):
        columns: list[list[Part]] = [[]]
        score = 0
        for band in _bands(parts, gutter):
            if sides := _sides(band, gutter):
                columns += [*sides, []]
                score += sum(len(part.text) for part in band)
            else:
                columns[-1] += band
        if score > best_score:
            best, best_score = columns, score
    if not best_score:
        return best
    return [column for each in best if each for column in find_columns(each, size, depth + 1)]


def _is_picture(part: Part) -> bool:
    return isinstance(part, Block) and part.is_picture


def _crosses(part: Part, gutter: float) -> bool:
    return part.box.left < gutter < part.box.right and not _is_picture(part)


def _bands(parts: Sequence[Part], gutter: float) -> list[list[Part]]:
    """From the top: the rows that cross the gutter, and the stretches between them."""
    crossing = [part.box for part in parts if _crosses(part, gutter)]

    def is_across(part: Part) -> bool:
        return any(box.bottom <= part.box.y <= box.top for box in crossing)

    groups = [list(group) for _, group in groupby(sorted(parts, key=lambda part: -part.box.y), is_across)]
    return [band for group in groups for band in _sections(group, gutter, is_last=group is groups[-1])]


def _sections(band: list[Part], gutter: float, *, is_last: bool) -> list[list[Part]]:
    """A short heading spans the page if the columns above it are complete. Else it is in the left column."""
    for place, heading in enumerate(band):
        if not place or heading.box.x > gutter or not SECTION_LABEL.match(heading.text):
            continue
        above, below = (_texts(half, gutter) for half in (band[:place], band[place:]))
        if any(part.box.gap_down(heading.box) < 0 for part in above[1] + below[1]):
            continue
        is_in_rows = all(any(_ends_row(part, other) for other in above[0]) for part in above[1])
        is_complete = _counts_down(*above) and not _counts_down(below[0], above[1])
        if is_in_rows or is_complete or _row_tops(*above) or not (below[1] or is_last):
            return [band[:place], *_sections(band[place:], gutter, is_last=is_last)]
    return [band]


def _ends_row(part: Part, start: Part) -> bool:
    """A sum after a sum, or a blank after a sentence."""
    if abs(part.box.y - start.box.y) > 1 or _WORDS.match(part.text):
        return False
    return not (is_problem(part.text) and _WORDS.match(start.text))


def _texts(band: list[Part], gutter: float) -> tuple[list[Part], list[Part]]:
    texts = [part for part in band if not _is_picture(part)]
    return [part for part in texts if part.box.x <= gutter], [part for part in texts if part.box.x > gutter]


def _sides(band: list[Part], gutter: float) -> list[list[Part]]:
    """Its columns, or none if it is read straight across, as rows of sums and of options are."""
    left, right = sides = _texts(band, gutter)
    if not left or not right or any(_crosses(part, gutter) for part in band):
        return []
    if enclosing(part.box for part in left + right).height < 1.5 * min(part.box.height for part in right):
        return []
    has_words = [any(_WORDS.match(part.text) for part in side) for side in sides]
    has_heading = [any(SECTION_LABEL.match(part.text) for part in side) for side in sides]
    if tops := _row_tops(left, right):
        are_options = all(kind == "A" for _, kind, _ in _numbered(right))
        return _cells(band, gutter, tops) if all(has_words) and not are_options else []
    has_items = all(
        words or heading or sum(is_problem(part.text) for part in side) > 2
        for words, heading, side in zip(has_words, has_heading, sides, strict=True)
    )
    if (
        _counts_down(left, right)
        or all(has_words)
        or (has_items and (has_heading[1] or _has_wrapped_words(sides)))
    ):
        return _cells(band, gutter, [])
    return []


def _has_wrapped_words(sides: Sequence[list[Part]]) -> bool:
    """A heading above rows of sums is words too, but it is one line."""
    return any(
        _WORDS.match(first.text)
        and _WORDS.match(second.text)
        and not SECTION_LABEL.match(first.text)
        and abs(first.box.right - enclosing(part.box for part in side).right) < 2 * first.box.height
        and not first.text.endswith(("。", "）", ")", "：", ":"))
        for side in sides
        for first, second in pairwise(side)
    )


def _numbered(side: list[Part]) -> list[tuple[Part, str, int]]:
    """Each part that has a label, with the label's kind and how far it has counted."""
    numbered = []
    for part in side:
        if "①" <= part.text[:1] <= "⑳":
            numbered.append((part, "①", ord(part.text[0])))
        elif found := _NUMBER.match(unicodedata.normalize("NFKC", part.text[:12])):
            numbered.append(
                (part, found[1], int(found[2])) if found[2].isdigit() else (part, "A", ord(found[2]))
            )
    return numbered


def _counts_down(left: list[Part], right: list[Part]) -> bool:
    """Whether the first label on the right follows the last on the left."""
    ends = zip(_numbered(left)[-1:], _numbered(right), strict=False)
    return any(
        kind != "A" and label == [kind, number + 1] and first.box.bottom > last.box.y
        for (last, kind, number), (first, *label) in ends
    )


def _row_tops(left: list[Part], right: list[Part]) -> list[float]:
    """Where each row starts, if the labels count across the page."""
    on_left, on_right = _numbered(left), _numbered(right)
    tops = [
        max(first.box.top, second.box.top)
        for first, kind, number in on_left
        for second, *label in on_right
        if label == [kind, number + 1] and abs(first.box.top - second.box.top) < first.box.height
    ]
    problems = [part for part, kind, _ in on_right if not kind]
    return tops if 2 * len(tops) > len(problems or on_right) else []


def _cells(band: list[Part], gutter: float, tops: list[float]) -> list[list[Part]]:
    """Both sides of each row, as in a table without borders."""
    cells: list[list[Part]] = [[] for _ in range(2 * len(tops) + 2)]
    for part in band:
        cells[2 * sum(part.box.y < top for top in tops) + (part.box.x > gutter)].append(part)
    return cells

"""A sheet as a tree: sections hold items, and items hold their parts."""

import re
from dataclasses import dataclass, field

from solver.core.paper import PICTURE, Option, Span
from solver.core.patterns import regex
from solver.language.folding import fold
from solver.language.sentences import asks, count_numbers, is_arithmetic, is_finished
from solver.papers.sheets.answers import is_answer_line
from solver.papers.sheets.boilerplate import could_be_heading, is_boilerplate, is_heading, is_title
from solver.papers.sheets.drills import split_cells, split_drill
from solver.papers.sheets.instructions import sets_task_for_each, type_named
from solver.papers.sheets.labels import Label, Piece, Rank
from solver.papers.sheets.marks import take_heading_marks, take_marks, total_marks
from solver.papers.sheets.markup import HEADING_SIGN
from solver.papers.sheets.source import Source, seen

Line = str | tuple[Option, ...]
"""A table is one string with a line for each row."""

_ASKS_ABOUT_THEM = regex(rf"[\d?(_]|哪(?!一步)|谁(?!算)|排[列序]|中|[,、]$|{PICTURE}")
_MAX_DEPTH = 8
_RECENT_LINES, _RECENT = 12, 600


@dataclass(eq=False)
class Node:
    label: Label | None = None
    heading: str = ""
    box: str = ""
    lines: list[Line] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    marks: float | None = None
    is_starred: bool = False
    heading_span: Span | None = None
    box_span: Span | None = None
    start: int = 0
    """After its label. This and the next two are positions of the `Source`."""
    stop: int = 0
    last_option: int = 0

    @property
    def rank(self) -> Rank:
        return self.label.rank if self.label else Rank.SUBSECTION

    @property
    def text(self) -> str:
        return "".join(line for line in self.lines if isinstance(line, str))

    @property
    def recent(self) -> str:
        return "".join(line for line in self.lines[-_RECENT_LINES:] if isinstance(line, str))[-_RECENT:]


def build_outline(
    pieces: list[Piece],
    set_aside: list[str],
    source: Source | None = None,
    *,
    title: str = "",
    has_headings: bool = True,
) -> Node:
    """What is neither heading nor text goes to `set_aside`."""
    source = source or Source("")
    path = [Node(start=source.position)]
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        box_span = source.span(source.read(piece.box))
        places = source.read(piece.written)
        if title and piece.written == title:  # It repeats at the head of each page, perhaps in mid-question.
            set_aside.append(title)
            continue
        node = _add(piece, following, path, set_aside, has_headings)
        if node:
            node.box, node.box_span, node.is_starred = piece.box, box_span, piece.is_starred
            node.heading_span = source.span(places) if node.heading else None
            own = [] if node.heading else places[len(places) - len(seen(piece.text)) :]
            node.start = next((place for place in own if place >= 0), source.position)
        for above in path:
            above.stop = source.position
    return path[0]


def _add(
    piece: Piece, following: Piece | None, path: list[Node], set_aside: list[str], has_headings: bool
) -> Node | None:
    """Returns the node that the piece opens, if any."""
    label, written = piece.label, piece.written.removeprefix(HEADING_SIGN)
    text, marks = take_marks(piece.text)
    heading, heading_marks = take_heading_marks(text)
    if label and not piece.text and _heads_a_list(label, following):
        label, text, heading = None, HEADING_SIGN + written, written
    if label:
        _close_for(label, path)
        _open(Node(_counted_on(label, path[-1])), path)
    elif has_headings and _is_stray(text, path[-1]):
        set_aside.append(written)
        return None
    elif has_headings and _goes_on_with_heading(heading, path[-1]):
        path[-1].heading += heading
        path[-1].marks = total_marks(marks + heading_marks) or path[-1].marks
        set_aside.append(written)
        return None
    elif has_headings and _starts_section(text, path[-1], following):
        while len(path) > 1 and path[-1].rank != Rank.SECTION:
            path.pop()
        _open(
            Node(heading=heading.removeprefix(HEADING_SIGN), marks=total_marks(marks + heading_marks)), path
        )
        set_aside.append(written)
        return path[-1]
    node = path[-1]
    if label and has_headings and _names_section(label, heading, following):
        node.heading, marks = heading, marks + heading_marks
        set_aside.append(written)
    else:
        set_aside.extend(marks)
        node.lines += [text.removeprefix(HEADING_SIGN)] * bool(text)
    node.marks = total_marks(marks) or node.marks
    return node if label else None


def _open(node: Node, path: list[Node]) -> None:
    del path[_MAX_DEPTH:]
    path[-1].children.append(node)
    path.append(node)


def _heads_a_list(label: Label, following: Piece | None) -> bool:
    """`练习一` on a line of its own, above `1.`"""
    first = following.label if following else None
    return label.style == "named" and first is not None and first.style == "number" and first.number == 1


def _counted_on(label: Label, parent: Node) -> Label:
    """A Markdown list may number every item `1.`."""
    last = parent.children[-1].label if parent.children else None
    if last is None or not label.written == last.written == "1.":
        return label
    return label._replace(number=last.number + 1, name=str(last.number + 1))


def _close_for(label: Label, path: list[Node]) -> None:
    """Leave `path` ending in the new label's parent."""
    if label.rank == Rank.SECTION:
        del path[1:]
        return
    open_labels = [(depth, node.label) for depth, node in enumerate(path) if node.label][::-1]
    same_style = [depth for depth, other in open_labels if other.style == label.style]
    # Sheets put together from several sources change style in mid-list: `1.`, `(2)`, `③`.
    continued = [
        depth
        for depth, other in open_labels
        if label.number == other.number + 1 > 1 and Rank.ITEM <= other.rank <= label.rank < Rank.CHOICE
    ]
    if siblings := same_style or continued:
        del path[siblings[0] :]
        return
    while len(path) > 1 and path[-1].rank >= label.rank and not _awaits_parts(path[-1], label):
        path.pop()


def _awaits_parts(node: Node, label: Label) -> bool:
    if node.label is None or node.rank == Rank.CHOICE or label.rank < Rank.ITEM or label.number > 1:
        return False
    is_other_part = node.rank == label.rank == Rank.PART
    return is_other_part or (not node.children and not asks(node.text))


def _is_stray(text: str, current: Node) -> bool:
    is_page_number = (
        text.isdecimal() and len(text) < 3 and bool(current.lines) and is_finished(current.recent)
    )
    is_blank_to_fill = not text.strip("_＿ ") and bool(current.lines) and not asks(current.recent)
    return is_page_number or (is_boilerplate(text) and not is_blank_to_fill)


def _goes_on_with_heading(text: str, current: Node) -> bool:
    """Its marks, or a note in brackets, on the next line."""
    is_note = not text.strip("。.") or (text[0] in "(（" and text[-1] in ")）" and could_be_heading(text))
    return bool(current.heading) and not current.lines and not current.children and is_note


def _leads_to_drills(text: str, following: Piece | None) -> bool:
    """Words with no amounts above a row of sums can only say what to do with them."""
    if following is None or not could_be_heading(text) or is_answer_line(text):
        return False
    if following.label and (following.label.rank != Rank.PART or following.label.number != 1):
        return False
    if sets_task_for_each(text) and count_numbers(following.text) and split_cells(following.text):
        return True
    return bool(split_drill(following.text)) and not re.search("[哪谁]|排[列序]|中,", fold(text))


def _starts_section(text: str, current: Node, following: Piece | None) -> bool:
    if text.startswith(HEADING_SIGN):
        return not (asks(text) and count_numbers(text) and not is_title(text))
    last = current.lines[-1] if current.lines else ""
    if isinstance(last, str) and last:
        has_ended = bool(split_drill(last)) or is_answer_line(last) or current.rank == Rank.CHOICE
        if text[:1] in "(（" or not (has_ended or (is_finished(last) and asks(last))):
            return False
    elif current.label and not current.heading and current.rank >= Rank.ITEM:
        return False
    return not is_answer_line(text) and (
        is_heading(text) or is_title(text) or (sets_task_for_each(text) and _leads_to_drills(text, following))
    )


def _is_order(text: str, following: Piece | None) -> bool:
    is_above_options = following and following.label and following.label.rank == Rank.CHOICE
    return not is_above_options and could_be_heading(text) and type_named(text) is not None


def _names_section(label: Label, text: str, following: Piece | None) -> bool:
    # Above 1. and a bare sum, words with no number in them say what to do, even if they hold a 几.
    first = following if following and following.label and following.label.number == 1 else None
    is_wordy = label.rank == Rank.SECTION and text and not re.search(r"[\d?？哪谁誰]", text)
    if is_wordy and first and is_arithmetic(fold(first.text).rstrip("=")):
        return True
    if label.rank >= Rank.PART or not text:
        return False
    # So do words that tell no story: 用凑十法计算, 先算哪一步, 求各式的一半.
    is_above_sums = following and not following.label and split_drill(following.text)
    if (
        is_above_sums
        and len(text) <= 20
        and count_numbers(text) < 2
        and not _ASKS_ABOUT_THEM.search(fold(text))
    ):
        return True
    opens_list = following is not None and following.label is not None and label.rank < following.label.rank
    is_above_items = opens_list and (label.rank < Rank.ITEM or not re.search("[图表]", fold(text)))
    if _leads_to_drills(text, following) or (is_above_items and _is_order(text, following)):
        return True
    # A longer text could be the first line of a wrapped problem, unless a label comes next.
    next_line = following.text if following and not following.label else ""
    is_whole = len(text) <= 10 or is_finished(text) or not next_line or is_arithmetic(next_line)
    is_name = is_title(text) or (len(text) <= 20 and not count_numbers(text) and not asks(text))
    if is_heading(text):
        return is_whole or "，" not in text or not text[-1].isalnum()
    return label.rank < Rank.ITEM and is_whole and is_name and text[-1] not in "，,"

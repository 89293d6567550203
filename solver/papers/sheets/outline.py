"""A sheet as a tree: sections hold items, and items hold their parts."""

from dataclasses import dataclass, field

from solver.core.paper import Option
from solver.language.sentences import asks, count_numbers, is_arithmetic, is_finished
from solver.papers.sheets.answers import is_answer_line
from solver.papers.sheets.boilerplate import is_boilerplate, is_heading, is_title, take_marks
from solver.papers.sheets.labels import Label, Rank
from solver.papers.sheets.lines import HEADING_SIGN
from solver.papers.sheets.numbering import Piece

Line = str | tuple[Option, ...]
"""A table is one string with a line for each row."""

_MAX_DEPTH = 8
_RECENT_LINES, _RECENT = 12, 600


@dataclass(eq=False)
class Node:
    label: Label | None = None
    heading: str = ""
    box: str = ""
    lines: list[Line] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    @property
    def rank(self) -> Rank:
        return self.label.rank if self.label else Rank.SUBSECTION

    @property
    def text(self) -> str:
        return "".join(line for line in self.lines if isinstance(line, str))

    @property
    def recent(self) -> str:
        return "".join(line for line in self.lines[-_RECENT_LINES:] if isinstance(line, str))[-_RECENT:]


def build_outline(pieces: list[Piece], set_aside: list[str], *, has_headings: bool = True) -> Node:
    """What is neither heading nor text goes to `set_aside`."""
    path = [Node()]
    for (label, whole_text, written, box), following in zip(pieces, [*pieces[1:], None], strict=False):
        text, marks = take_marks(whole_text)
        if label and not whole_text and _heads_a_list(label, following):
            label, text = None, HEADING_SIGN + written
        if label:
            _close_for(label, path)
            _open(Node(_counted_on(label, path[-1]), box=box), path)
        elif has_headings and _is_stray(text, path[-1]):
            set_aside.append(written)
            continue
        elif has_headings and _starts_section(text, path[-1]):
            while len(path) > 1 and path[-1].rank != Rank.SECTION:
                path.pop()
            _open(Node(heading=text.removeprefix(HEADING_SIGN)), path)
            set_aside.append(written.removeprefix(HEADING_SIGN))
            continue
        if label and has_headings and _names_section(label, text, following):
            path[-1].heading = text
            set_aside.append(written)
            continue
        set_aside.extend(marks)
        if text:
            path[-1].lines.append(text.removeprefix(HEADING_SIGN))
    return path[0]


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


def _starts_section(text: str, current: Node) -> bool:
    if text.startswith(HEADING_SIGN):
        return not (asks(text) and count_numbers(text) and not is_title(text))
    last = current.lines[-1] if current.lines else ""
    if isinstance(last, str) and last:
        has_ended = is_arithmetic(last) or is_answer_line(last) or current.rank == Rank.CHOICE
        if text[:1] in "(（" or not (has_ended or (is_finished(last) and asks(last))):
            return False
    elif current.label and not current.heading and current.rank >= Rank.ITEM:
        return False
    return not is_answer_line(text) and (is_heading(text) or is_title(text))


def _names_section(label: Label, text: str, following: Piece | None) -> bool:
    if label.rank >= Rank.PART or not text:
        return False
    # A longer text could be the first line of a wrapped problem, unless a label comes next.
    next_line = following.text if following and not following.label else ""
    is_whole = len(text) <= 10 or is_finished(text) or not next_line or is_arithmetic(next_line)
    is_name = is_title(text) or (len(text) <= 20 and not count_numbers(text) and not asks(text))
    if is_heading(text):
        return is_whole or "，" not in text or not text[-1].isalnum()
    return label.rank < Rank.ITEM and is_whole and is_name and text[-1] not in "，,"

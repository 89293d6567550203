"""A list of unnumbered problems, one a line. A stray label in it numbers its own problem and no more."""

from itertools import pairwise

from solver.language.sentences import asks, is_finished, is_whole_problem, share_words
from solver.papers.sheets.answers import is_answer_line
from solver.papers.sheets.drafts import divide, goes_on
from solver.papers.sheets.labels import Piece, Rank
from solver.papers.sheets.outline import Line, Node

_LINES_LOOKED_BACK = 4


def is_bare_list(pieces: list[Piece]) -> bool:
    """Whether several lines are new problems with no label, and they outnumber the labels."""
    labels = sum(piece.label is not None and piece.label.rank < Rank.CHOICE for piece in pieces)
    bare = sum(
        piece.label is None and _is_new_problem(piece.text, before.text)
        for before, piece in pairwise([Piece(None, "", ""), *pieces])
    )
    return bare > max(labels, 1)


def cut_bare_problems(node: Node) -> Node | None:
    """Take from the node whatever follows its own problem."""
    has_asked = False
    for place, line in enumerate(node.lines):
        if has_asked and _starts_problem(line, node.lines[max(place - _LINES_LOOKED_BACK, 0) : place]):
            rest = Node(lines=node.lines[place:], children=node.children, stop=node.stop)
            node.lines, node.children = node.lines[:place], []
            return rest
        has_asked = has_asked or not isinstance(line, str) or asks(line)
    return None


def _is_new_problem(line: str, before: str) -> bool:
    has_ended = is_finished(before) or asks(before)
    return has_ended and is_whole_problem(line) and not goes_on(line) and not share_words(before, line)


def _starts_problem(line: Line, before: list[Line]) -> bool:
    """As it would be read with no label above it."""
    if not isinstance(line, str) or not asks(line) or is_answer_line(line):
        return False
    earlier, drafts = (
        divide(lines, is_numbered=False, has_results=True) for lines in (before, [*before, line])
    )
    return len(drafts) > len(earlier) and not drafts[len(earlier)].follows_on

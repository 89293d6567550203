"""Making an answer key from a paper, and the teacher's changes to it. Each returns a new key."""

from solver.classroom.editing.answers import accept, correct, relabel
from solver.classroom.editing.items import add, join_with_next, remove, renumber, reread, rewrite
from solver.classroom.editing.making import Solving, continues, make_key, set_grade, set_headings

__all__ = [
    "Solving",
    "accept",
    "add",
    "continues",
    "correct",
    "join_with_next",
    "make_key",
    "relabel",
    "remove",
    "renumber",
    "reread",
    "rewrite",
    "set_grade",
    "set_headings",
]

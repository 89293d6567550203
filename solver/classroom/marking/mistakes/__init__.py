"""Saying what went wrong: which small change to the right working gives the pupil's answer."""

from solver.classroom.marking.mistakes.naming import Mistake, Mistakes

__all__ = ["Mistake", "Mistakes"]

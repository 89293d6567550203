"""Model-written stories with slots and choices, and the seeded problems that are drawn from them."""

from solver.research.data.curriculum.drawing import draw_rows
from solver.research.data.curriculum.stories import load_contrasts, load_stories

__all__ = ["draw_rows", "load_contrasts", "load_stories"]

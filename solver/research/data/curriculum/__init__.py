"""Model-written stories with slots and choices, and the seeded problems that are drawn from them."""

from solver.research.data.curriculum.drawing import Draws, draw_rows
from solver.research.data.curriculum.stories import KINDS, load_stories

__all__ = ["KINDS", "Draws", "draw_rows", "load_stories"]

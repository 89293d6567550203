"""Bar models (线段图), drawn from a solution's program where one is true to it."""

from solver.classroom.exports.bar_models.bars import BarModel, draw_bars
from solver.classroom.exports.bar_models.shapes import bar_model

__all__ = ["BarModel", "bar_model", "draw_bars"]

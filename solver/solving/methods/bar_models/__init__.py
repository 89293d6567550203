"""Bar models (线段图), made from a solution's program where one is true to it."""

from solver.solving.methods.bar_models.bars import Bar, BarModel
from solver.solving.methods.bar_models.shapes import bar_model

__all__ = ["Bar", "BarModel", "bar_model"]

"""Suanshu solves Chinese primary-school word problems and shows every step.

The names in `__all__` are the public library. Submodules may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.api import Solver
    from solver.core.messages import SuanshuError
    from solver.core.solution import Solution
    from solver.models.trace import Trace

__all__ = ["Solution", "Solver", "SuanshuError", "Trace"]

_HOMES = {
    "Solution": "core.solution",
    "Solver": "api",
    "SuanshuError": "core.messages",
    "Trace": "models.trace",
}


def __getattr__(name: str) -> object:
    # On demand, so that importing a light submodule doesn't load torch.
    if name not in _HOMES:
        raise AttributeError(f"module 'solver' has no attribute {name!r}")
    return getattr(import_module(f"solver.{_HOMES[name]}"), name)

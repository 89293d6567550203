"""A working that no decode stands behind, a line at a time."""

from typing import NamedTuple

from solver.core.solution import Layout, Solution, Working

_PARTS = ("notes", "steps", "combined", "columns")


class Stage(NamedTuple):
    part: str
    line: str
    so_far: Working


def stages_of(solution: Solution, layout: Layout) -> list[Stage]:
    """The last is the answer. There are none without one."""
    if not solution.answers:
        return []
    whole, so_far, stages = solution.workings.get(layout, Working()), Working(), []
    for part in _PARTS:
        lines = getattr(whole, part)
        for count, line in enumerate(lines, 1):
            so_far = so_far.model_copy(update={part: lines[:count]})
            stages.append(Stage(part, line if isinstance(line, str) else "", so_far))
    return [*stages, Stage("answer", whole.sentence or solution.written_answer, whole)]

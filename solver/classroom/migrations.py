"""Bringing a saved key of an earlier version up to the present one."""

import re
from fractions import Fraction
from typing import Any

from solver.core.expression import Expression, Number, map_operands
from solver.core.numbers import PI, write_exact
from solver.core.parser import parse
from solver.core.problem import Problem
from solver.core.storage import Migration
from solver.language.reader import is_sound
from solver.solving.outcomes.binding import bind_to_story, require_workable
from solver.solving.story.text import Story

_FRACTION_OR_SLASH = re.compile(r"(?:(?<![a-z])\(|^)(-?[0-9]{1,99}/[1-9][0-9]{0,99})(?:\)|$)|/")


def _from_version_1(key: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept a solution's expression as text. Items gain their ids as any key's do."""
    for entry in key["entries"]:
        for solution in filter(None, (entry["computed"], entry.get("correction"))):
            if solution.get("source") == "arithmetic":
                solution["source"] = "rule"
            if expression := solution.pop("expression", None):
                finish = entry.get("finish", "auto") if solution.get("source") == "teacher" else "auto"
                solution["program"] = {
                    "outputs": [_tree(expression, solution.get("problem"))],
                    "finish": finish,
                }
    return key


def _tree(plain: str, stored_problem: object) -> Expression:
    def keep_fraction(found: re.Match[str]) -> str:
        is_fraction = found[1] and write_exact(Fraction(found[1])) == found[1]
        return found[0] if is_fraction else found[0].replace("/", "÷")

    tree = parse(_FRACTION_OR_SLASH.sub(keep_fraction, plain), fractions=True)
    require_workable(tree)
    if stored_problem and is_sound(problem := Problem.model_validate(stored_problem)):
        return _with_pi(bind_to_story(Story(problem), tree))
    return tree


def _with_pi(node: Expression) -> Expression:
    if isinstance(node, Number):
        return Number(PI, "π") if node.value == PI and node.quantity is None else node
    return map_operands(node, _with_pi)


MIGRATIONS: tuple[Migration, ...] = (_from_version_1,)

"""A story that the model has solved, set out as its paper asks: 列方程解, 用比例解 or 列竖式."""

from solver.core.expression import INVERSE, Number, Operation, leaves
from solver.core.messages import message
from solver.core.paper import Method
from solver.core.solution import Solution
from solver.language.terms import Joined, Sides, Term, symbol, without_times
from solver.solving.methods.balancing import write_equation
from solver.solving.methods.bar_models import bar_model
from solver.solving.rules.column_work import in_columns
from solver.solving.rules.conclusion import unfollowed
from solver.solving.rules.equations import work_equation
from solver.solving.rules.rule import Finding, Query

_X = symbol("x")
# Estimates are the gaps' to judge.
_JUDGED_ELSEWHERE: list[Method] = ["estimate"]


def as_asked(query: Query, solution: Solution) -> Solution:
    """The model's solution with the working that its item asks for, or else with a doubt that says so."""
    asked, program = query.item.methods, solution.program
    if "columns" in asked and not {"equation", "proportion"} & set(asked):
        return _with_columns(query, solution)
    if not {"equation", "proportion"} & set(asked):
        return solution
    shown: list[Method] = [*_JUDGED_ELSEWHERE, "columns"]
    if program and program.equations:
        sides = [side for each in program.equations for side in (each.front, each.back)]
        shown += ["equation", "proportion"] if all(map(_is_product, sides)) else ["equation"]
    elif reworked := _reworked(query, solution):
        return reworked
    return _doubted(solution, shown)


def with_diagram_checked(solution: Solution) -> Solution:
    """An item that asks for a bar model is to be checked where none can be drawn."""
    if "diagram" not in solution.question.methods or not solution.answers or bar_model(solution):
        return solution
    doubt = message("rules.unfollowed", method=message("rules.method_diagram"))
    return solution.model_copy(update={"doubts": (*solution.doubts, doubt), "status": "check"})


def _with_columns(query: Query, solution: Solution) -> Solution:
    tree, *others = (
        solution.program.outputs if solution.program and not solution.program.equations else [None]
    )
    working = (
        in_columns(query, tree, Finding.of(solution)) if isinstance(tree, Operation) and not others else None
    )
    if working is None:
        return _doubted(solution, _JUDGED_ELSEWHERE)
    changes = {"notes": working.notes, "columns": working.columns}
    workings = {layout: each.model_copy(update=changes) for layout, each in solution.workings.items()}
    return solution.model_copy(update={"workings": workings})


def _doubted(solution: Solution, shown: list[Method]) -> Solution:
    doubts = (*solution.doubts, *unfollowed(solution.question, shown))
    return solution.model_copy(update={"doubts": doubts, "status": "check" if doubts else solution.status})


def _reworked(query: Query, solution: Solution) -> Solution | None:
    trees = solution.program.outputs if solution.program else ()
    if len(solution.answers) != 1 or [tree.value for tree in trees] != [solution.answers[0].number]:
        return None
    sides = _proportion(trees[0]) if "proportion" in query.item.methods else _undone(_X, trees[0])
    finding = work_equation(query, *sides) if sides else None
    if not sides or not finding or finding.answers[0].value != solution.answers[0].value:
        return None
    first, *others = finding.working.steps
    lines = (_naming(query, solution), write_equation(sides), first.partition("：")[2], *others)
    workings = {
        layout: working.model_copy(update={"steps": lines, "combined": ()})
        for layout, working in solution.workings.items()
    }
    return solution.model_copy(update={"workings": workings})


def _naming(query: Query, solution: Solution) -> str:
    """The answer's sentence, with x for the answer."""
    answer = solution.answers[0]
    words = solution.workings["mainland"].sentence.removeprefix("答：").removesuffix("。")
    before, found, after = words.rpartition(answer.printed)
    if not (before and found) or query.item.choices:
        return query.say("rules.let_it_be", letter="x")
    return query.say("explaining.let", unknowns=f"{before}x{answer.unit}{after}")


def _is_product(term: Term) -> bool:
    return isinstance(term, Operation) and term.operator in ("*", "/")


def _undone(front: Term, back: Term) -> Sides | None:
    """(72＋16)÷2 comes from 2x－16＝72. A product of two given amounts is left standing, as in 4x＝12×5."""
    is_given = isinstance(front, Operation) and isinstance(back, Operation) and len(leaves(back)) == 2
    if isinstance(back, Number) or (is_given and _stands(front, back)):
        return None if front is _X else (without_times(front), back)
    if back.operator not in INVERSE:
        return None
    kept, taken = back.front, back.back
    if back.operator in "+*" and (len(leaves(taken)), taken.value) > (len(leaves(kept)), kept.value):
        kept, taken = taken, kept
    return _undone(Operation(INVERSE[back.operator], front, taken), kept)


def _stands(front: Term, back: Operation) -> bool:
    return back.operator == "*" or (isinstance(front, Operation) and front.operator == back.operator == "/")


def _proportion(tree: Term) -> Sides | None:
    """Of three amounts: x:c＝a:b where they rise together, and cx＝a×b where their product is fixed."""
    if not isinstance(tree, Operation) or len(leaves(tree)) != 3:
        return None
    pair, lone = (tree.front, tree.back) if isinstance(tree.front, Operation) else (tree.back, tree.front)
    if not isinstance(pair, Operation):
        return None
    rate = Joined("/", pair.front, pair.back, ":")
    match tree.operator, pair.operator, pair is tree.front:
        case "*", "/", _:
            return Joined("/", _X, lone, ":"), rate
        case "/", "/", False:
            return Joined("/", lone, _X, ":"), rate
        case "/", "*", True:
            return Joined("*", lone, _X), pair
    return None

"""解方程 and 解比例, from 解： to 检验."""

import re

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.patterns import regex
from solver.core.printer import spell
from solver.core.program import Equation, Program
from solver.core.solution import Working
from solver.language.terms import TERM, Term, as_solved, number_like, symbol, symbols, write_term
from solver.solving.methods.balancing import checked_sides, equation_lines, root_of
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.statements import read_chain
from solver.solving.rules.unknowns import OPEN

_CHECK = "(?:并且?|要|需)?(?:写出)?[检验][验算](?:过程)?"
_EQUATION = regex(
    rf"(?:(?:解下?[列面]?的?(?:方程式?|比例式?)|求出?未知数[a-z]?|求[a-z]的值)(?:,?{_CHECK})?[:,.。]?|方程|比例)?"
    rf"(?P<equation>{TERM}={TERM}?)"
    rf"(?:的解[是为](?:[a-z]=)?{OPEN}|,求[a-z](?:的值)?|[,。]?解:?)?(?:[,(]{_CHECK}\)?)?"
)


def solve(query: Query) -> Finding | None:
    found = _EQUATION.fullmatch(query.text.replace("χ", "x").replace("ⅹ", "x"))
    chain = read_chain(found["equation"]) if found else None
    if not chain or len(names := symbols(*chain[0])) != 1 or not names[0].isalpha():
        return None
    # x=5 gives a letter its value, and asks nothing.
    is_given = re.fullmatch("[a-z]=[^a-z]+", query.text) and query.item.type != "equation"
    return None if is_given else work_equation(query, *chain[0])


def work_equation(query: Query, front: Term, back: Term) -> Finding | None:
    """`front` and `back` have one letter between them."""
    if (amount := root_of(front, back)) is None:
        return None
    [name] = symbols(front, back)
    root = number_like(amount, (front, back))
    result = f"{name}＝{spell(root)}"
    first, *others = equation_lines(front, back) or [result]
    left, right = checked_sides(front, back, root)
    check = query.say("rules.check_equation", left=left, right=right, root=result)
    solved = [as_solved(side, {name: amount}) for side in (symbol(name), front, back)]
    return Finding(
        (Answer(value=amount, written=spell(root) if "/" in spell(root) else ""),),
        Working(steps=(query.say("rules.solving") + first, *others, check)),
        doubts=(message("rules.unlikely_value", value=write_term(root)),) * (amount < 0),
        written=result,
        methods=("equation", "proportion", "verify", "stepwise"),
        program=Program(outputs=(solved[0],), equations=(Equation(front=solved[1], back=solved[2]),)),
    )

"""A plain sum, by the method that the paper asks for."""

from dataclasses import replace
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import FOUR_OPERATORS, INVERSE, Expression, Number, Operation, leaves, operations
from solver.core.messages import Message, message
from solver.core.paper import Method
from solver.core.patterns import regex
from solver.core.solution import Solution, Working
from solver.language.reader import read_problem
from solver.language.sums import read_sum
from solver.language.terms import write_term
from solver.solving.explain import explain_sum
from solver.solving.methods.shortcuts import find_shortcut
from solver.solving.methods.stepwise import down_the_page, rounds
from solver.solving.rules.column_work import in_columns
from solver.solving.rules.headings import unmet_rounding
from solver.solving.rules.rule import Finding, Query
from solver.solving.story.precision import find_precision
from solver.solving.story.text import Story

_LAST_GRADE_WITH_REMAINDERS = 4
_NAMES_A_FORM = regex("[小分]数|保留|精确|概数|近似|四舍五入|除尽|除到.{0,3}整除|[进去][一尾]法|无条件")
_ONLY_WHERE_POSSIBLE = regex("[能可].{0,6}简|怎样|怎么|喜欢|合适|灵活|合理")
_DIVISION = regex(r"([0-9]+(?:\.[0-9]+)?)÷([0-9]+(?:\.[0-9]+)?)=?(?:_(?:…+_)?)?([,(]?[^0-9]+)?")
_ASKS_REMAINDER = regex("商和余数|(?<!不用)(?<!不必)[写求]出?余数")
_LEAD_IN = regex("^(?:想一想|填一填|填填看)[:：，]")


def solve(query: Query) -> Finding | None:
    item = query.as_item()
    if finding := _with_decimal_remainder(query):
        return finding
    if (term := read_sum(_LEAD_IN.sub("", item.body))) is None:
        return None
    solution = explain_sum(item, term)
    if solution.status == "unsolved" or not isinstance(term, Operation):
        return Finding.of(solution)
    doubts: list[Message] = []
    if _leaves_a_remainder(term) and len(solution.answers) == 1 and not _NAMES_A_FORM.search(query.context):
        solution, doubts = _in_the_grades_form(query, term, solution)
    finding = _by_method(query, term, Finding.of(solution))
    return replace(finding, doubts=(*doubts, *finding.doubts, *unmet_rounding(query, finding)))


def _with_decimal_remainder(query: Query) -> Finding | None:
    """7.5÷0.4 is 18……0.3, where the quotient stops at a named place and the remainder is asked for."""
    if "余数" not in query.text and "remainder" not in query.item.methods:
        return None
    if not (division := _DIVISION.fullmatch(query.text)) or not _ASKS_REMAINDER.search(query.context):
        return None
    precision = find_precision(Story(read_problem(query.item.body)))
    places = precision.places if precision else 0
    if places < 0 or not (places or "." in division[1] + division[2]) or (division[3] and not precision):
        return None
    dividend, divisor, step = Fraction(division[1]), Fraction(division[2]), Fraction(1, 10**places)
    quotient = dividend / divisor // step * step
    answers = (Answer(value=quotient), Answer(value=dividend - quotient * divisor))
    written = "……".join(answer.printed for answer in answers)
    check = f"{division[2]}×{answers[0].printed}＋{answers[1].printed}＝{division[1]}"
    steps = (f"{division[1]}÷{division[2]}＝{written}", query.say("rules.verifying") + check)
    return Finding(
        answers, Working(steps=steps), written=written, methods=("stepwise", "remainder", "verify")
    )


def _leaves_a_remainder(term: Operation) -> bool:
    if term.operator != "/" or any(leaf.value.denominator > 1 or leaf.value < 0 for leaf in leaves(term)):
        return False
    are_whole = term.front.value.denominator == term.back.value.denominator == 1
    return are_whole and term.value.denominator > 1 and term.value > 0


def _in_the_grades_form(query: Query, term: Operation, exact: Solution) -> tuple[Solution, list[Message]]:
    """527÷4 is 131……3 up to grade 4, and 131.75 after it."""
    item = query.as_item()
    # Late in grade 4, Taiwan teaches quotients with decimals, and the mainland moving the point: 52÷1000.
    may_be_decimal = query.is_traditional or term.value < 1 or term.back.value in (10, 100, 1000, 10_000)
    grade = None if item.grade == _LAST_GRADE_WITH_REMAINDERS and may_be_decimal else item.grade
    is_simple = isinstance(term.front, Number) and isinstance(term.back, Number)
    divided = explain_sum(item, term, "remainder")
    if "remainder" in item.methods or (grade and grade <= _LAST_GRADE_WITH_REMAINDERS and is_simple):
        return divided, []
    is_settled = exact.answers[0].choice or (item.included_answer and not exact.included_answer_differs)
    if grade or is_settled or not is_simple or term.value < 1 or "÷" not in query.text.replace("除以", "÷"):
        return exact, []
    doubt = message("rules.which_grade", remainder=divided.written_answer, exact=exact.written_answer)
    return (divided if "columns" in item.methods else exact), [doubt]


def _by_method(query: Query, term: Operation, finding: Finding) -> Finding:
    asked, working = query.item.methods, finding.working
    if any(step.operator not in (*FOUR_OPERATORS, "^") for step in operations(term)):
        return finding
    shown: list[Method] = ["stepwise", "remainder"]
    is_exact = [answer.number for answer in finding.answers] == [term.value]
    if "shortcut" in asked and is_exact and (shortcut := find_shortcut(term)):
        lines = down_the_page([term, *shortcut.lines, *rounds(shortcut.lines[-1], [term])])
        laws = "、".join(query.say(f"laws.{law}") for law in shortcut.laws)
        working = Working(notes=(*working.notes, laws), combined=lines)
        shown.append("shortcut")
    elif "columns" in asked and (with_grids := in_columns(query, term, finding)):
        working = with_grids
        shown += ["columns", "verify"]
    elif {"stepwise", "shortcut"} & set(asked) and is_exact and working.combined:
        working = working.model_copy(update={"steps": ()})
    if (
        "verify" in asked
        and "verify" not in shown
        and is_exact
        and len(leaves(term)) == 2
        and term.value
        and term.operator in INVERSE
    ):
        check = query.say("rules.verifying") + f"{write_term(_inverse(term))}＝{write_term(term.front)}"
        working = working.model_copy(update={"steps": (*working.steps, check)})
        shown.append("verify")
    if _ONLY_WHERE_POSSIBLE.search(query.context):
        shown += ["shortcut", "columns"]
    return replace(finding, working=working, methods=tuple(shown))


def _inverse(term: Operation) -> Expression:
    return Operation(INVERSE[term.operator], next(rounds(term)), term.back)

"""用字母表示数: simplifying `5a+3a`, and stories, which the generator solves with stand-in numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

from solver.core.answers import Answer
from solver.core.expression import FOUR_OPERATORS, Number, Operation, operations
from solver.core.messages import message
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.solution import Solution, Working
from solver.language.lexicon import HOW_MANY
from solver.language.terms import (
    TERM,
    Term,
    number_like,
    polynomial,
    read_term,
    substituted,
    symbol,
    symbols,
    value,
    without_times,
    write_polynomial,
    write_term,
)
from solver.language.units import unit_at
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.systems import settled, solutions
from solver.solving.rules.unknowns import OPEN

_SIMPLIFY = regex(
    rf"(?P<told>化简[:,]?)?(?P<term>{TERM}?)(?:(?P<sign>=|可?以?(?:简写|省略乘号)(?:可以)?[成为是写作]*){OPEN}?)?"
)
_LETTER = regex(r"(?<![a-z0-9_.)少几])[a-z](?![a-z0-9])")
_IN_BRACKETS = regex(r"\(?请?用含有?(?:字母|[a-z][、和]?)*的?(?:式子|算式)(?:来)?表示\)?")
_THEN_GIVEN = regex(
    rf"[,;。?](?:当|如果|若)(?P<values>(?:[a-z]=[0-9.]+[,、]?)+)时?,?(?:那么|则)?(?P<words>[^,_]*){OPEN}[^,_]*$"
)
_NOT_A_STORY = regex("[=+×÷]|方程|设")
# A story may need its first letter to be the larger, or its last, or all to be small beside its numbers.
_STAND_INS = (
    (840, 7, 3),
    (1260, 6, 4),
    (7, 6, 3),
    (6, 4, 9),
    (6, 840, 7),
    (7, 1260, 3),
    (24, 18, 6),
    (36, 12, 4),
)


def as_answer(term: Term, unit: str = "") -> Answer | None:
    """In its simplest form, but (a＋b)÷2 is left as pupils write it."""
    form = polynomial(term)
    divides = any(step.operator == "/" for step in operations(term))
    if form is not None and not form.degree:
        return Answer(value=form.coefficient(), unit=unit)
    if form is None or (divides and any(factor.denominator > 1 for factor in form.terms.values())):
        written = write_term(without_times(term))
    else:
        written = write_polynomial(form, [term])
    plain = written.translate(str.maketrans("＋－", "+-"))
    if unit and (re.search("[＋－÷]", written) or unit.isascii()):
        written = f"[{written}]" if "(" in written else f"({written})"
    return Answer(kind="expression", value=plain, unit=unit, written=written)


def simplify(query: Query) -> Finding | None:
    asked = _SIMPLIFY.fullmatch(query.text)
    if not asked or not (asked["told"] or asked["sign"] or re.search("化简|简写|省略乘号", query.context)):
        return None
    term = read_term(asked["term"])
    if not isinstance(term, Operation) or not (names := symbols(term)) or not all(map(str.isalpha, names)):
        return None
    # 3m=（ ） is a conversion whose unit was lost, and 3x= asks nothing.
    if (
        polynomial(term) is None
        or re.fullmatch("[0-9./]+[a-z]", asked["term"])
        or not (answer := as_answer(term))
    ):
        return None
    return Finding((answer,), Working(steps=(f"{write_term(term)}＝{answer.printed}",)))


def solve_story(query: Query) -> Finding | None:
    """Two sets of numbers have to lead the generator to the same expression."""
    if not query.is_whole or query.item.type == "truth" or not re.search("[a-z]", query.text):
        return None
    given = _THEN_GIVEN.search(query.text)
    story = query.clause(0, given.start() if given else len(query.text))
    if len(re.findall(f"_|{HOW_MANY}", story.text)) > 1:
        return None
    places = [
        each.start() for each in _LETTER.finditer(_IN_BRACKETS.sub(lambda m: " " * len(m[0]), story.text))
    ]
    names = list(dict.fromkeys(story.text[place] for place in places))
    if (
        not 0 < len(names) <= 3
        or _NOT_A_STORY.search(story.text)
        or not all(_is_amount(story, at) for at in places)
    ):
        return None
    sure: list[tuple[Term, Solution]] = []
    unsure: list[tuple[Term, Solution]] = []
    for numbers in _stand_ins(story.text, names):
        solution = query.solvers.by_model(_with_numbers(story, places, numbers))
        if (term := _with_letters(solution, numbers)) is not None:
            (sure if solution.status == "confident" else unsure).append((term, solution))
        if len(sure) == 2 or len(unsure) == 4:
            break
    if not (tried := sure or unsure) or not (answer := as_answer(tried[0][0], tried[0][1].unit)):
        return None
    term = tried[0][0]
    is_sure = len(sure) == 2 and settled(Operation("-", term, sure[1][0]), solutions([], [term])) == 0
    line = "＝".join(dict.fromkeys([write_term(term), (as_answer(term) or answer).printed]))
    finding = Finding(
        (answer,), Working(steps=(line,)), () if is_sure else (message("rules.letters_unsure"),)
    )
    finding = replace(finding, confidence=min(solution.confidence for _, solution in tried))
    return _with_value(finding, term, given, story) if given else finding


def _is_amount(story: Query, place: int) -> bool:
    """The m of 有m页, but not the A of A地."""
    if story.written[place].isupper() or re.match(
        "[地点班车站组种]", story.text[place + 1 : place + 2] or " "
    ):
        return story.text[place + 1 : place + 2] == "组" and story.written[place].islower()
    return bool(unit_at(story.text, place + 1) or re.search("[是为长宽高径]$", story.text[:place]))


def _stand_ins(text: str, names: Sequence[str]) -> Iterator[dict[str, int]]:
    taken = {Fraction(each) for each in re.findall(r"[0-9]+(?:\.[0-9]+)?", text)}
    for numbers in _STAND_INS:
        chosen: list[int] = []
        for number, _ in zip(cycle(numbers), names):
            while number in taken or number in chosen:
                number += 1 if number < 10 else 6
            chosen.append(number)
        yield dict(zip(names, chosen, strict=True))


def _with_numbers(story: Query, places: Sequence[int], numbers: Mapping[str, int]) -> Item:
    characters = [
        str(numbers[story.text[at]]) if at in places else each for at, each in enumerate(story.written)
    ]
    for note in _IN_BRACKETS.finditer(story.text):
        characters[note.start() : note.end()] = [""] * len(note[0])
    text = "".join(characters).replace("_", "（ ）") + ("。" if "_" in story.text else "？")
    return Item(text=text, body=text)


def _with_letters(solution: Solution, numbers: Mapping[str, int]) -> Term | None:
    """None unless the answer is the value of one plain expression, which uses every letter."""
    program = solution.program
    if not program or program.equations or len(solution.answers) != 1 or len(program.outputs) != 1:
        return None
    tree, names = program.outputs[0], {Fraction(number): name for name, number in numbers.items()}
    if solution.answers[0].number != tree.value or any(
        s.operator not in (*FOUR_OPERATORS, "^") for s in operations(tree)
    ):
        return None

    def visit(node: Term) -> Term:
        if isinstance(node, Operation):
            return replace(node, front=visit(node.front), back=visit(node.back))
        is_letter = node.quantity is not None and node.value in names
        return symbol(names[node.value]) if is_letter else Number(node.value, node.written)

    term = visit(tree)
    return term if set(symbols(term)) == set(numbers) else None


def _with_value(finding: Finding, term: Term, given: re.Match[str], story: Query) -> Finding | None:
    """当a=5时,还剩_页 asks the same again."""
    words = given["words"]
    if not (words and re.search(f"{re.escape(words)}{OPEN}", story.text)) and not re.search(
        "式子的值", words
    ):
        return None
    values = {
        name: Fraction(number)
        for name, number in re.findall(r"([a-z])=([0-9]+(?:\.[0-9]+)?)", given["values"])
    }
    if (amount := value(term, values)) is None:
        return None
    filled = substituted(term, {name: number_like(each, []) for name, each in values.items()})
    answer = Answer(value=amount, unit=finding.answers[0].unit)
    return Finding.joined([finding, Finding((answer,), Working(steps=(in_one_line(filled),)))])

"""The laws of arithmetic, and missing signs: `(a+b)×c=_×_+_×_`, `8○2=4`, and which law a line uses."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from solver.core.answers import Answer
from solver.core.expression import Number, Operation, leaves
from solver.core.messages import translate
from solver.core.patterns import regex
from solver.core.printer import SCHOOL_SIGNS
from solver.language.script import fold
from solver.language.terms import TERM, Term, read_term, symbols, value
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.statements import holds, read_chain

_ATOM = regex(r"[0-9]+(?:[./][0-9]+)?%?|[a-z]")
_OPERAND_END, _OPERAND_START = r"[0-9a-z)\]%_□]", r"[0-9a-z(\[_□]"
_SIGN_BLANK = regex(rf"(?<={_OPERAND_END})○(?={_OPERAND_START})|(?<=[0-9)])[_□](?=[0-9(])")
_WHICH_LAW = regex(
    rf"(?:算式)?(?P<line>{TERM}={TERM}?),?(?:这里|这是|这|是)?(?:[运应使利]用了?|根据了?|依据)的?(?:运算定?律|定律)?是?了?"
    r"(?:_(?P<suffix>律)?)(?:进行简算|进行计算|使计算简便)?"
)
_MOST_TRIALS = 3000


def fill(query: Query) -> Finding | None:
    """With the line's own numbers, so that it holds whatever those numbers are."""
    text = _SIGN_BLANK.sub("○", query.text).replace("□", "_")
    blanks = re.findall("[_○]", text)
    if text.count("=") != 1 or not blanks or not re.fullmatch(f"{TERM}={TERM}", text):
        return None
    if set(blanks) == {"○"} and len(_SIGN_BLANK.findall(query.text)) == len(blanks) <= 4:
        signs = "+-" if re.search('[“"「]?[+][”"」]?或[“"「]?-', query.context) else "+-×÷"
        fits = [each for each in product(signs, repeat=len(blanks)) if holds(_filled(text, each))]
        return _finding(text, fits[0]) if len(fits) == 1 else None
    atoms = list(dict.fromkeys(_ATOM.findall(text)))
    if (
        len(blanks) < 2
        or not 1 < len(atoms) <= 4
        or len(atoms) ** blanks.count("_") * 4 ** blanks.count("○") > _MOST_TRIALS
    ):
        return None
    for filling in product(*(atoms if blank == "_" else "+-×÷" for blank in blanks)):
        front, back = _filled(text, filling).split("=")
        if (
            front != back
            and ("○" in blanks or set(_ATOM.findall(front)) == set(_ATOM.findall(back)))
            and _always_equal(front, back, atoms)
        ):
            return _finding(text, filling) if _is_telling(front, back) else None
    return None


def as_product(query: Query) -> Finding | None:
    """6+6+6+6 is 6×4."""
    if not (
        repeated := re.fullmatch(
            r"([0-9./]+)(?:\+\1)+(?:=|,?改?写成乘法算式是?)[_□]×[_□](?P<total>=[_□])?", query.text
        )
    ):
        return None
    each, count = read_term(repeated[1]), Fraction(query.text.count("+") + 1)
    if not isinstance(each, Number):
        return None
    answers = [Answer(value=each.value, written=each.written), Answer(value=count)]
    return found(
        answers + [Answer(value=each.value * count)] * bool(repeated["total"]),
        in_one_line(Operation("*", each, Number(count))),
    )


def _is_telling(front: str, back: str) -> bool:
    """Three numbers can be regrouped in several true ways. Only the one that keeps their order is certain."""
    first, second = _ATOM.findall(front), _ATOM.findall(back)
    return len(first) != len(second) or len(first) == 2 or first == second or "(" not in front + back


def _filled(text: str, filling: tuple[str, ...]) -> str:
    waiting = iter(filling)
    return re.sub("[_○]", lambda _: next(waiting), text)


def _always_equal(front: str, back: str, atoms: list[str]) -> bool:
    stand_ins = dict(zip(atoms, ("(1009)", "(107)", "(13)", "(29)"), strict=False))
    terms = [read_term(_ATOM.sub(lambda atom: stand_ins[atom[0]], side)) for side in (front, back)]
    values = {None if term is None else value(term) for term in terms}
    return len(values) == 1 and None not in values


def _finding(text: str, filling: tuple[str, ...]) -> Finding:
    answers = []
    for each in filling:
        term = read_term(each)
        if term is None:
            answers.append(Answer(kind="text", value=SCHOOL_SIGNS.get(each, each)))
        elif symbols(term):
            answers.append(Answer(kind="expression", value=each))
        else:
            answers.append(Answer(value=term.value, written=each))
    return found(answers, _filled(text, filling).translate(str.maketrans("+-=", "＋－＝")))


def name(query: Query) -> Finding | None:
    asked = _WHICH_LAW.fullmatch(query.text)
    chain = read_chain(asked["line"]) if asked else None
    if not asked or not chain or not holds(asked["line"]) or not (laws := list(_laws_between(*chain[0]))):
        return None
    names = [query.say(f"laws.{law}") for law in laws]
    if not query.item.choices:
        text = "和".join(names)
        return found([Answer(kind="text", value=text.removesuffix("律") if asked["suffix"] else text)])
    wanted = [translate(f"laws.{law}", "zh-Hans") for law in laws]
    kinds, operation = {each[-3:-1] for each in wanted}, wanted[0][0]
    places = [
        place
        for place, option in enumerate(query.item.choices, 1)
        if set(re.findall("交换|结合|分配", text := fold(option.text))) == kinds
        and set(re.findall("([加乘])法", text)) <= {operation}
    ]
    return (
        found([Answer(kind="text", value="和".join(names), choice=places[0])]) if len(places) == 1 else None
    )


def _laws_between(front: Term, back: Term) -> Iterator[str]:
    first, second = ([leaf.written for leaf in leaves(side)] for side in (front, back))
    signs = set(_operators(front)) | set(_operators(back))
    if signs in ({"+"}, {"*"}) and Counter(first) == Counter(second):
        operation = "addition" if signs == {"+"} else "multiplication"
        if first != second:
            yield f"{operation}_commutes"
        if _is_grouped(front) != _is_grouped(back) or first == second:
            yield f"{operation}_associates"
    elif isinstance(front, Operation) and isinstance(back, Operation):
        tops = sorted((front, back), key=lambda side: side.operator != "*")
        if tops[0].operator == "*" and tops[1].operator in "+-" and "*" in _operators(tops[1]):
            yield "distributes"


def _operators(term: Term) -> list[str]:
    return (
        [] if isinstance(term, Number) else [term.operator, *_operators(term.front), *_operators(term.back)]
    )


def _is_grouped(term: Term) -> bool:
    return isinstance(term, Operation) and (isinstance(term.back, Operation) or _is_grouped(term.front))

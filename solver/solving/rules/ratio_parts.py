"""Amounts in a stated ratio, of which one or the total is given: 水与果汁的比是7:2,果汁140克,水_克."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import Number, Operation
from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.core.program import Program
from solver.core.solution import Working
from solver.language.lexicon import NUMERALS
from solver.language.units import unit_at
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.phrases.discourse import spelt
from solver.solving.rules.rule import Finding, Query

_FIGURE = r"[0-9]+(?:\.[0-9]+)?"
_RATIO = regex(
    rf"(?P<names>[^,。;0-9]+?)(?:的?(?:质量|重量|人数|个数|体积|数量)?的?(?:之|调?配)?比例?[是为]|按照?)"
    rf"(?P<terms>{_FIGURE}(?::{_FIGURE})+)(?:的[^,。;0-9]*|配[制成][^,。;0-9]*)?(?=[,。;])"
)
_AMOUNT = regex(f"{_FIGURE}|_")
_TOTAL = regex("共|总|配[制成]")
_WHOLE = regex("全|总|.[水液]$")
# Each of these changes an amount, or makes it something other than a part or the whole.
_MORE_TO_IT = regex(
    f"[比多少剩余还再又已每各倍半差加减增/%:]|[周棱]长|面积|平均|原来|现在|后|其他|[{NUMERALS[3:]}]"
)


def solve(query: Query) -> Finding | None:
    if ":" not in query.text or not (ratio := _RATIO.search(text := spelt(query.text))):
        return None
    terms = [Number(Fraction(each)) for each in ratio["terms"].split(":")]
    others = f"{text[: ratio.start()]},{text[ratio.end() :]}"
    clauses = [
        each for each in re.split("[,。;?]|(?<=[^,。;?])(?=需要?[^0-9,。]*_)", others) if _AMOUNT.search(each)
    ]
    if len(_AMOUNT.findall(others)) != 2 or len(clauses) != 2 or "_" not in clauses[1] or "_" in clauses[0]:
        return None
    if _MORE_TO_IT.search(text[ratio.end() :] + clauses[0]) or re.search("[周棱]长|速|效|时间|价", ratio[0]):
        return None
    first, *names = re.split("[与和、]", ratio["names"])
    # The first name follows words that set the scene, so it is known by its use later on.
    first = next((first[at:] for at in range(len(first)) if first[at:] in "".join(clauses)), first)
    names = [first, *names]
    if len(names) != len(terms) or any(
        a in b for at, a in enumerate(names) for b in names[:at] + names[at + 1 :]
    ):
        return None
    amount = re.search(_FIGURE, clauses[0])
    if not amount or not (unit := unit_at(clauses[0], amount.end())):
        return None
    given, asked = (_share(clause, names, terms, unit) for clause in clauses)
    if given is None or asked is None or given == asked:
        return None
    if clauses[1].partition("_")[2] not in (unit, *(unit + name for name in names)):
        return None
    tree = Operation("*", Operation("/", Number(Fraction(amount[0])), given), asked)
    if decimal_places(tree.value) is None or (tree.value % 1 and unit in "人名个只本棵辆"):
        return None
    return Finding(
        (Answer(value=tree.value, unit=query.own(unit)),),
        Working(steps=(in_one_line(tree),)),
        program=Program(outputs=(tree,)),
    )


def _share(clause: str, names: list[str], terms: list[Number], unit: str) -> Number | Operation | None:
    """The term of the name that stands by the clause's amount, or the sum of the terms."""
    named = [term for name, term in zip(names, terms, strict=True) if name in clause]
    if not named and _TOTAL.search(clause):
        if any(_WHOLE.search(name) for name in names):
            return None
        total: Number | Operation = terms[0]
        for term in terms[1:]:
            total = Operation("+", total, term)
        return total
    # 糖水 and 药水 are the whole, though they end in a part's name.
    bare = re.sub(f"({_FIGURE}|_){re.escape(unit)}的?", "#", clause)
    beside = [
        term
        for name, term in zip(map(re.escape, names), terms, strict=True)
        if re.search(f"(?:^|[有要用了需中果若入备放]){name}[有是为要用需了]*#$|#{name}$", bare)
    ]
    return beside[0] if len(beside) == 1 and not _TOTAL.search(clause) else None

"""A known and the unknown change places: the reverse operation of Liu et al. (2021)."""

import re
from fractions import Fraction
from random import Random

from solver.core.expression import FOUR_OPERATORS, Expression, Number, Operation, leaves, operations
from solver.core.numbers import PI, write_exact
from solver.core.problem import Problem, Quantity
from solver.research.data.augmenting.clauses import (
    ASK,
    CONDITION,
    Clause,
    Clauses,
    Variant,
    is_plainly_stated,
    is_share,
    is_tidy,
    read_story,
    tell,
    unbound,
)

_INEXACT = re.compile("至少|最[多少]|约|保留|精确|够|吗|估|左右|以上|超过|不足|利率|税|[（(]\\D|“")
_LEAD_IN = re.compile("^(?:那么|那|请问|试问|问|求|则|请你?算一?算|算一算|你知道)+")
_CONNECTIVE = re.compile("^(?:已知|其中|而且?|但是?|并且|且|结果|如果|若)")
_NEEDS_ITS_PLACE = re.compile(
    "^(?:[比是占为也就才却共把给从到按用以当]|正好|恰好|刚好|相当|一共|这时|这样|可|能|要|需)|[又再各第、和]|[后时]$"
)
_POINTS_BACK = re.compile("^(?:[比是占为又再也照]|正好|恰好|刚好|相当|其中|按这|这[时样些]|它)")
_A_WHOLE = re.compile(
    "(?P<opening>.*?)一(?P<thing>[本根条堆桶袋批段块捆瓶箱卷][^\\d，]{1,4}?)(?P<verb>共有|一共有|有|全长|长|共重|重|共)?"
)
_GETS = re.compile("(?:有|运来|运进|买来|买了|购进|买回|养了)了?[^\\d比是每]{0,4}$")
_DURATIONS = ("小时", "天", "分钟", "秒")
_ONE = Fraction(1)


def swap_known_and_unknown(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    story = read_story(problem)
    if story is None or not is_plainly_stated(problem) or _INEXACT.search(re.sub(r"\(\d", "", problem.text)):
        return None
    if any(node.operator not in FOUR_OPERATORS or node.value <= 0 for node in operations(equation)):
        return None
    clauses = [*story.facts, story.question]
    stated = [quantity.value for clause in clauses for _, quantity in clause.quantities]
    used = [leaf.value for leaf in leaves(equation)]
    answer = _written_answer(story.question.text, equation.value, problem)
    if answer is None or equation.value in (*stated, *used) or not set(stated) <= set(used):
        return None
    options = []
    for place, clause in enumerate(clauses):
        for _, quantity in clause.quantities:
            # A 1 or a 2 in the equation may be a constant that only looks like the stated number.
            is_once = used.count(quantity.value) == stated.count(quantity.value) == 1
            if is_once and quantity.value not in (1, 2, PI):
                text = _retell(story, place, quantity, answer.written, rng)
                if text and (inverse := solve_for(quantity.value, equation, answer)):
                    options.append(Variant(text, unbound(inverse)))
    return rng.choice(options) if options else None


def solve_for(unknown: Fraction, tree: Expression, result: Expression) -> Expression | None:
    """Undo `tree = result` step by step, down to its one leaf of this value. None if a step is untidy."""
    while isinstance(tree, Operation):
        is_in_front = any(leaf.value == unknown for leaf in leaves(tree.front))
        inner, other = (tree.front, tree.back) if is_in_front else (tree.back, tree.front)
        if change := _rate_of_change(unknown, tree, inner, other, result):
            return change
        if tree.operator in "+*":
            result = Operation("-" if tree.operator == "+" else "/", result, other)
        elif is_in_front:
            result = Operation("+" if tree.operator == "-" else "*", result, other)
        else:
            result = Operation(tree.operator, other, result)
        if result.value <= 0 or not (is_tidy(result.value, 3) or result.value.denominator <= 60):
            return None
        tree = inner
    is_clumsy = any(node.front == node.back == Number(_ONE) for node in operations(result))
    return None if is_clumsy else result


def _rate_of_change(
    unknown: Fraction, tree: Operation, inner: Expression, other: Expression, result: Expression
) -> Expression | None:
    """A teacher finds the x of a×(1＋x)＝b as (b－a)÷a."""
    if not (isinstance(inner, Operation) and inner.operator in "+-" and unknown < 1):
        return None
    if (inner.front, inner.back) != (Number(_ONE), Number(unknown)):
        return None
    if tree.operator == "*":
        base, changed = other, result
    elif tree.operator == "/" and inner is tree.back:
        base, changed = result, other
    else:
        return None
    gap = Operation("-", changed, base) if inner.operator == "+" else Operation("-", base, changed)
    return Operation("/", gap, base)


def _written_answer(question: str, value: Fraction, problem: Problem) -> Number | None:
    as_fraction = f"{value.numerator}/{value.denominator}" if value < 1 and value.denominator <= 40 else ""
    if "百分之" in question:
        written = write_exact(value * 100) + "%" if is_tidy(value * 100, 1) else ""
    elif "几分之几" in question:
        written = as_fraction
    elif (
        not problem.asked_unit and "倍" not in question and any(q.unit for q in problem.quantities)
    ) or re.search("率|几[折成]|时间", question):
        written = ""
    elif value.denominator > 1 and any(q.kind == "fraction" and q.unit for q in problem.quantities):
        written = as_fraction
    else:
        written = write_exact(value) if is_tidy(value) else ""
    return Number(value, written) if written else None


def _statement(question: str, answer: str) -> str:
    words = _LEAD_IN.sub("", question).removesuffix("呢").replace("多少钱", "多少元")
    return ASK.sub(answer, words)


def _retell(story: Clauses, place: int, quantity: Quantity, answer: str, rng: Random) -> str | None:
    facts, question = story
    clause = [*facts, question][place]
    before, after = clause.around(quantity)
    ask = _ask_for(quantity, before, after, rng)
    if ask is None:
        return None
    if clause is question:
        is_duration = (
            quantity.unit in _DURATIONS and not re.search("[每第前后了]", before) and "每" not in after
        )
        if not is_duration or not re.match("[可能行走修做生加打看织共一]", after) or ASK.search(before):
            return None
        return tell(facts, before + ask + _statement(after, answer))
    if any(CONDITION.search(other.text) for other in (*facts, question) if other is not clause):
        return None
    statement = Clause(_statement(question.text, answer), rng.choice("，。"))
    if not facts[-1].quantities and re.search("[算问想]|知道", facts[-1].text):
        return None
    earlier, later = facts[:place], [*facts[place + 1 :], statement]
    if len(clause.quantities) > 1:
        return None
    if place == 0 and not after and (whole := _A_WHOLE.fullmatch(before)) and whole["verb"]:
        verb = (
            "原来" + whole["verb"][-1] if re.search("剩", "".join(c.text for c in later)) else whole["verb"]
        )
        opening = Clause(f"{whole['opening']}一{whole['thing']}")
        return tell([opening, *later], f"这{whole['thing']}{verb.replace('来共', '来有')}{ask}")
    before = _CONNECTIVE.sub("", before)
    if not before or _NEEDS_ITS_PLACE.search(re.sub("第[一二三][天次周]", "", before) + "#" + after):
        return None
    if _needs_the_clause_before(later, clause) or _is_ambiguous(before, quantity, [*earlier, *later]):
        return None
    if _POINTS_BACK.match(later[0].text):
        return None
    if place == 0 and not _names_its_subject(later[0], before):
        if not _GETS.search(before) or not quantity.unit or "每" in before:
            return None
        earlier = [Clause(f"{before}一些{after}" if after else f"{before}若干{quantity.unit}")]
        before = re.sub("^一(?=[个本幢座辆列块条根堆批桶])", "这", before)
        if "原" not in before and re.search("剩|现在|还有", "".join(c.text for c in later)):
            before = re.sub("(?:一?共)?有", "原来有", before, count=1)
    elif Clause(before).has_subject and place and _leans_on(later[0]):
        return None
    if earlier:
        earlier[-1] = earlier[-1]._replace(mark="，")
    later[:-1] = [fact._replace(mark="，") for fact in later[:-1]]
    return tell([*earlier, *later], before + ask + after)


def _ask_for(quantity: Quantity, before: str, after: str, rng: Random) -> str | None:
    """The question words that stand in for the number and its unit."""
    if is_share(quantity):
        # 用去了几分之几 is of the whole, while 的3/4多5个 and 1/3是男生 can't be asked in place.
        if after or quantity.value >= 1 or not re.search("[的多少了去走出约产价低高加]$", before):
            return None
        return "百分之几" if quantity.kind == "percent" else "几分之几"
    if (
        quantity.kind not in ("digits", "fraction")
        or re.search("[的多少长宽高厚深重/]|\\d", after)
        or len(after) > 5
    ):
        return None
    if quantity.unit == "倍" or after == "倍":
        return None if after not in ("", "倍") else "几" + quantity.unit
    if quantity.unit in ("", "时", "点", "h") or re.search("(?:[每的这那前后第]|一[个根条块本])$", before):
        return None
    return ("几" if quantity.value < 10 and rng.random() < 0.6 else "多少") + quantity.unit


def _needs_the_clause_before(later: list[Clause], moved: Clause) -> bool:
    if moved.has_subject and any(re.search("[他她它](?!们)", clause.text) for clause in later):
        return True
    return bool(re.search("[又再]|[余剩]下的[\\d(]|^[\\d(][^，]{0,6}$|^只", later[0].text))


def _is_ambiguous(before: str, quantity: Quantity, others: list[Clause]) -> bool:
    """Whether, away from its place, the clause could be about another part of the story."""
    rate = re.match("(?:平均)?(每.)", before)
    opening = rate[1] if rate else before if Clause(before).has_subject else before[0]
    if any(opening in other.text and (rate or before in other.text or len(opening) == 1) for other in others):
        return True
    same_unit = [q for other in others for _, q in other.quantities if q.unit == quantity.unit]
    return bool(same_unit) and len(before) < 3 and before[0] in "有长宽高重"


def _names_its_subject(following: Clause, before: str) -> bool:
    """Whether the second clause can open the story: it compares with the first, or runs parallel to it."""
    if not following.has_subject or re.search("[他她它这其]", following.text):
        return False
    compared = re.search("^.{1,8}?(?:比|是|相当于)(..)", following.text)
    if compared and (compared[1] in before or following.text[:2] in before):
        return True
    if not following.quantities:
        return False
    opening = following.around(following.quantities[0][1])[0]
    return len(opening) == len(before) > 2 and opening[-1] == before[-1]


def _leans_on(following: Clause) -> bool:
    return (
        bool(following.quantities)
        and not following.has_subject
        and not re.match("[还一共两]", following.text)
    )

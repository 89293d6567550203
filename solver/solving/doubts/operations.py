"""Operations that go against the story's own words."""

import re
from collections.abc import Iterator

from solver.core.expression import DIVISIONS, Expression, Number, Operation, leaves, operations
from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.stated import PURE
from solver.solving.story.text import WrittenUnit

_LOSS = regex(
    "(?:[飞游跑开拿借运搬取][走去]|[吃用花喝剪卖][了掉去]|[卖借送]出去?|下[车去])了?$",
)
_GAIN = regex("(?:[飞游跑开买运搬走爬跳送拿][来进]|(?<![出下起])来(?=了)|上[车来]|又来|又买|放[入进])了?$")
_ASKS_FOR_NOW = regex("现在|还剩|剩下|这时")
_MULTIPLE_OF = regex("(?:[是比占]|相当于)([^,。.?是比的0-9]{2,12})的\\(?$")
_DIFFERS_FROM = regex("比([^,。.?比0-9]{2,8}?)([多贵高重长大]|[少矮轻短小]|便宜)了?$")
_ATTRIBUTE = regex("的?(?:[人个只棵本]数|数量|[长高]度|[质重]量|年龄|价[格钱])$")
_ASKS_RELATIVE_GAP = regex("比([^,比0-9]{1,8}?)(?:[多少贵高低重轻长短快慢]|便宜|增加|减少)了?$")
_ASKS_MULTIPLE = regex("(?:[是占]|相当于)([^,是0-9]{1,8})的$")
_RELATES_TWO = regex("[比共和与]|总|合计|几倍|分之|相[差当]")
_ABOUT_THE_REST = "[剩余没未不还比后]"
# What each further operator does in place of the four.
_PLAIN_SIGNS = {"floor": "/", "ceil": "/", "mod": "/-", "^": "*", "gcd": "/", "lcm": "*"}
_SHAPES = ("length", "area")


def doubt_operations(outcome: Outcome) -> Iterator[Message]:
    if outcome.division:
        return
    if missing := _missing_operation(outcome):
        yield missing
    for leaf in outcome.leaves:
        if leaf.quantity is not None and (_has_wrong_sign(outcome, leaf) or _is_inverted(outcome, leaf)):
            yield message("explaining.reversed", number=outcome.story.quote_quantity(leaf.quantity))
            break
    if base := _wrong_base(outcome):
        yield message("explaining.wrong_base", base=base)
    if subject := _share_taken_as_the_rest(outcome):
        yield message("explaining.share_not_rest", subject=subject)
    for step in outcome.steps:
        if unit := _squared_unit(outcome, step):
            yield message("explaining.squared_unit", unit=unit)
            break


def _missing_operation(outcome: Outcome) -> Message | None:
    story, ask = outcome.story, outcome.ask
    signs = {sign for step in outcome.steps for sign in _PLAIN_SIGNS.get(step.operator, step.operator)}
    has_shares = any(outcome.dimensions.of(leaf) == PURE for leaf in outcome.leaves)
    told = story.plain[: ask.clause.start]
    wants_rest = re.search("(?:还剩|剩下|找回)下?$", ask.before) and not re.search("[剩余]|一半", told)
    wants_gap = re.search("比.{1,12}(?:[多少贵高重长大]|便宜)了?$", ask.before) and not re.search(
        "[比多少]", told
    )
    wants_saving = re.search("(?:节[约省]|提前)[^,]{0,3}$", ask.before) and not re.search(
        "(?:节[约省]|提前|[多少])[^,。]{0,6}[0-9]|[%/折]", story.plain
    )
    wants_difference = wants_rest or wants_saving or (wants_gap and not has_shares and "/" not in signs)
    if signs and "-" not in signs and wants_difference:
        return message("explaining.needs_subtraction")
    wants_quotient = ask.form == "times" or re.match("平均每", ask.before)
    if signs and "/" not in signs and wants_quotient and not has_shares and "每" not in told:
        return message("explaining.needs_division")
    if ask.unit and signs and "/" not in signs and _asks_for_groups(outcome, ask.unit):
        return message("explaining.needs_grouping", unit=ask.unit.written)
    return None


def _asks_for_groups(outcome: Outcome, asked: WrittenUnit) -> bool:
    """每页插4张 and 多少页, where nothing is stated in 页: only dividing by the 4 gives 页."""
    stated = [dimension for leaf in outcome.leaves if (dimension := outcome.dimensions.of(leaf))]
    if len(stated) < len(outcome.leaves) or any(d.unit and d.unit.equals(asked) for d in stated):
        return False
    return any(each.equals(asked) for dimension in stated for each in dimension.per)


def _share_taken_as_the_rest(outcome: Outcome) -> str:
    """其中45%是女生，女生有多少人 needs the 45% itself, not 1－45%."""
    story, ask = outcome.story, outcome.ask
    subject = re.sub("(?:一共|大约)?[有是为]?$", "", ask.before).split("的")[0]
    if len(subject) < 2 or re.search(_ABOUT_THE_REST, subject):
        return ""
    for step in outcome.steps:
        share = step.back
        if (
            step.operator == "-"
            and step.front.value == 1
            and isinstance(share, Number)
            and share.quantity is not None
        ):
            start, end = story.spans[share.quantity]
            clause = story.clause_at(start)
            if subject in story.plain[end : clause.end] and not re.search(
                _ABOUT_THE_REST, story.plain[slice(*clause)]
            ):
                return story.text[ask.clause.start : ask.clause.start + len(subject)]
    return ""


def _wrong_base(outcome: Outcome) -> str:
    """男生比女生多百分之几 divides by the 女生, not by the 男生."""
    ask, root = outcome.ask, outcome.expression
    compared = _ASKS_RELATIVE_GAP.search(ask.before) or _ASKS_MULTIPLE.search(ask.before)
    if (
        compared is None
        or ask.form not in ("percent", "fraction", "times")
        or not isinstance(root, Operation)
    ):
        return ""
    if root.operator != "/" or not isinstance(root.back, Number) or root.back.quantity is None:
        return ""
    base = _ATTRIBUTE.sub("", compared[1])
    stated = (leaf for leaf in leaves(root) if leaf.quantity is not None)
    named = [
        leaf.value for leaf in stated if re.search(f"^[^比]*{re.escape(base)}", _words_before(outcome, leaf))
    ]
    if not base or not named or root.back.value in named:
        return ""
    start = ask.clause.start + compared.start(1)
    return outcome.story.text[start : start + len(base)]


def _words_before(outcome: Outcome, leaf: Number) -> str:
    assert leaf.quantity is not None
    start = outcome.story.spans[leaf.quantity].start
    return outcome.story.plain[max(outcome.story.clause_at(start).start, start - 20) : start]


def _sign(expression: Expression, leaf: Number) -> int:
    """1 or -1 as the leaf is a term that is added or taken away, and 0 where it is no term of the sum."""
    if not isinstance(expression, Operation):
        return int(expression is leaf)
    if expression.operator not in "+-":
        return 0
    back = _sign(expression.back, leaf)
    return _sign(expression.front, leaf) + (back if expression.operator == "+" else -back)


def _has_wrong_sign(outcome: Outcome, leaf: Number) -> bool:
    """下车4人 is added, or 上来15人 taken away, where the question is how many there are now."""
    story, ask = outcome.story, outcome.ask
    if not _ASKS_FOR_NOW.search(ask.before) or "比" in story.plain or not story.has("有"):
        return False
    words, sign = _words_before(outcome, leaf), _sign(outcome.expression, leaf)
    is_spending = ask.kind == "money" or "剩" in ask.before
    return bool((sign > 0 and _LOSS.search(words)) or (sign < 0 and _GAIN.search(words) and not is_spending))


def _is_inverted(outcome: Outcome, leaf: Number) -> bool:
    """甲是乙的3倍 with 乙 asked for needs ÷3, and 甲比乙多3 needs －3."""
    words, asked = _words_before(outcome, leaf), outcome.ask.before
    match = _MULTIPLE_OF.search(words) or _DIFFERS_FROM.search(words)
    if match is None:
        return False
    reference = _ATTRIBUTE.sub("", match[1])
    if _RELATES_TWO.search(asked):
        return match.re.pattern == _DIFFERS_FROM.pattern and _totals_wrongly(
            outcome, leaf, reference, match[2]
        )
    # Named only in the comparison and in the question, the reference has no amount of its own to work from.
    if len(reference) < 2 or not _opens_with(asked, reference) or outcome.story.plain.count(reference) > 2:
        return False
    if match.re.pattern == _DIFFERS_FROM.pattern:
        return _sign(outcome.expression, leaf) == (
            1 if match[2] in "多贵高重长大" else -1
        ) and not outcome.story.has("共|和")
    uses = [step for step in outcome.steps if leaf is step.front or leaf is step.back]
    return bool(uses) and all(step.operator == "*" for step in uses) and not _divides(outcome.expression)


def _totals_wrongly(outcome: Outcome, leaf: Number, reference: str, comparative: str) -> bool:
    """面粉3吨，比大米多1吨: the two together are 3＋3－1."""
    told = outcome.story.plain[: outcome.ask.clause.start]
    is_simple = told.count(reference) == told.count("比") == 1 and not re.search("[共和他她它]", told)
    if not is_simple or "共" not in outcome.ask.before or len(outcome.leaves) != 3:
        return False
    return len(reference) > 1 and _sign(outcome.expression, leaf) == (
        1 if comparative in "多贵高重长大" else -1
    )


def _opens_with(asked: str, reference: str) -> bool:
    return re.sub("^(?:那么|请?问|求|则)", "", asked).startswith(reference)


def _divides(expression: Expression) -> bool:
    return any(step.operator in DIVISIONS for step in operations(expression))


def _squared_unit(outcome: Outcome, step: Operation) -> str:
    """75架×50架 measures nothing. 个 counts too many different things to tell."""
    if step.operator != "*":
        return ""
    front, back = (outcome.dimensions.unit_of(side) for side in (step.front, step.back))
    if front is None or back is None or not front.equals(back):
        return ""
    name = front.meaning.name
    is_own_rate = outcome.story.has(f"[每一1]{re.escape(name)}")
    return "" if front.kind in _SHAPES or name == "个" or is_own_rate else front.written

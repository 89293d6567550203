"""The answer, written out: on its own, and in the words of the question."""

import re
from collections.abc import Sequence

from solver.core.numbers import write_exact
from solver.core.solution import Layout
from solver.solving.outcomes.comparison import find_verdict
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story
from solver.solving.story.wanted import Ask, asks_in_two_units, find_asks, wants_several_values
from solver.solving.working.notation import Notation

_INVITATION = (
    "(?:请你?|你能|你会|试着?)?(?:[帮给替][^,]{0,4}?)?(?:算一?算|算一下|算出|想一想|猜一?猜|计算出?)看?"
)
_LEAD_IN = re.compile(
    rf"(?:[\])]|\([0-9]\)|[①-⑩]|那么|那(?![些个本条只天])|则|[请试]?问(?!题)|[试请]?求出?|你知道|{_INVITATION}|列式)*"
)
_TAIL = re.compile(r"(?:\((?![0-9]+/[0-9]+\))[^()]{0,60}\)?|[呢吗啊呀=])*$")
_LAST_CLAUSE = re.compile(r",[^,.。?;(]{2,24}(?=[.。?]?$)")
_AFTERTHOUGHT = re.compile("请|你|保留|精确|[算答吗呢]|什么|表示|四舍五入")
_LINK = re.compile("[是为有]$")


def write_amounts(outcome: Outcome) -> list[str]:
    """Each value that fills a blank, with its unit."""
    notation = Notation(outcome)
    if outcome.division:
        return [write_exact(answer.value) + answer.unit for answer in outcome.answers]
    answer = outcome.answers[0]
    larger, smaller = (outcome.asks[0].unit, outcome.ask.unit) if outcome.asks else (None, None)
    if larger and smaller and asks_in_two_units(outcome.asks) and answer.value >= 0:
        whole, rest = divmod(answer.value, larger.meaning.size / smaller.meaning.size)
        return [f"{whole}{larger.written}", write_exact(rest) + smaller.written]
    amount = notation.number(answer.value) + ("倍" if outcome.ask.form == "times" else answer.unit)
    if outcome.asks and not notation.is_percentage and (about := notation.approximation()):
        amount += "（" + outcome.story.say("explaining.about", amount=about + answer.unit) + "）"
    return [amount]


def write_answer(outcome: Outcome) -> str:
    """`14元`, `25%`, `6盒……2个`."""
    return ("……" if outcome.division else "").join(write_amounts(outcome))


def write_sentence(
    outcome: Outcome, layout: Layout, further: Sequence[Outcome] = (), choice: str = ""
) -> str:
    """`further` are the other values of a question that asks 各是多少. `choice` is a letter."""
    story, amounts = outcome.story, write_amounts(outcome)
    is_complete = bool(further) or len(outcome.answers) > 1 or not wants_several_values(story)
    if further:
        amounts = ["、".join(map(write_answer, (outcome, *further)))]
    elif _is_rounded_to_nearest(outcome) and (layout == "taiwan" or "约" not in outcome.ask.before):
        amounts[0] = story.say("explaining.about", amount=amounts[0])
    if verdict := find_verdict(outcome):
        words = verdict.conclusion
    elif layout == "mainland" and is_complete and len(outcome.asks) == len(amounts) == len(find_asks(story)):
        words = _in_own_words(story, outcome.asks, amounts)
    elif len(amounts) == 2 and outcome.division:
        key = "explaining.left_over" if outcome.answers[1].unit else "explaining.with_remainder"
        words = story.say(key, quotient=amounts[0], remainder=amounts[1])
    else:
        words = "".join(amounts)
    if layout == "taiwan":
        return f"答：{choice}（{words}）" if choice else f"答：{words}"
    return f"答：{story.say('explaining.choose', answer=words, letter=choice) if choice else words}。"


def _is_rounded_to_nearest(outcome: Outcome) -> bool:
    rounding = outcome.rounding
    return rounding is not None and rounding.direction == "half_up" and rounding.before != rounding.after


def _in_own_words(story: Story, asks: tuple[Ask, ...], amounts: list[str]) -> str:
    first, last = asks[0], asks[-1]
    lead_in = _LEAD_IN.match(first.before)
    assert lead_in is not None
    words, position = "", first.clause.start + lead_in.end()
    for ask, amount in zip(asks, amounts, strict=True):
        words += re.sub("[？?]", "，", story.text[position : ask.slot.start])
        words = _fill(story, ask, words, amount)
        position = ask.slot.end
    # 再过几分钟，两车相遇？ goes on past its comma.
    follow_on = _LAST_CLAUSE.match(story.plain, last.clause.end)
    if follow_on and not _AFTERTHOUGHT.search(follow_on[0]):
        return words + story.text[position : follow_on.end()]
    tail = _TAIL.search(last.after[-80:])
    return words + story.text[position : last.clause.end - (len(tail[0]) if tail else 0)]


def _fill(story: Story, ask: Ask, before: str, amount: str) -> str:
    asked = story.plain[ask.slot.start : ask.slot.end]
    if amount[0] in "约約" and before.endswith(("=", "＝", "是")):
        return before[:-1].rstrip("大约約") + amount[0] + "是" + amount[1:]
    if before.endswith(("=", "＝")):
        return before[:-1].removesuffix("是") + "是" + amount
    if not asked:
        return before + ("" if _LINK.search(ask.before) else "是") + amount
    if len(asked) == 2 and asked[0] == "多" and asked[1] in "长高重深宽厚":
        adjective = story.text[ask.slot.end - 1]
        if ask.after.startswith("的"):
            return before + amount + adjective
        # 绳子有多长 → 绳子长12米, but 还剩多长 → 还剩12米.
        if not re.search("[剩下了要去出是为]$|还有$", ask.before):
            return before.removesuffix("有") + adjective + amount
    return before + amount

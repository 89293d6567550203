"""The answer, written out: on its own, and in the words of the question."""

import re
from collections.abc import Sequence
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.core.solution import Layout
from solver.solving.outcomes.comparison import find_verdict
from solver.solving.outcomes.outcome import Amount, Outcome
from solver.solving.story.text import Story
from solver.solving.story.wanted import Ask, asks_in_two_units, find_asks, wants_several_values
from solver.solving.working.notation import Notation

_INVITATION = (
    "(?:请你?|你能|你会|试着?)?(?:[帮给替][^,]{0,4}?)?(?:算一?算|算一下|算出|想一想|猜一?猜|计算出?)看?"
)
_LEAD_IN = regex(
    rf"(?:[\])]|\([0-9]\)|[①-⑩]|那么|那(?![些个本条只天])|则|[请试]?问(?!题)|[试请]?求出?|你知道|{_INVITATION}|列式)*"
)
_TAIL = regex(r"(?:\((?![0-9]+/[0-9]+\))[^()]{0,60}\)?|[呢吗啊呀=])*$")
_LAST_CLAUSE = regex(r",[^,.。?;(]{2,24}(?=[.。?]?$)")
_AFTERTHOUGHT = regex("请|你|保留|精确|[算答吗呢]|什么|表示|四舍五入")
_LINK = regex("[是为有]$")


def write_amounts(outcome: Outcome) -> list[str]:
    """Each value that fills a blank, with its unit."""
    notation = Notation(outcome)
    if parts := outcome.answers if outcome.division else _in_two_units(outcome):
        return [write_exact(part.value) + part.unit for part in parts]
    answer = outcome.answers[0]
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
    return with_choice(story, words, choice, layout)


def restate_questions(outcomes: Sequence[Outcome], amounts: Sequence[str]) -> str | None:
    """The questions that these outcomes answer, as a statement of `amounts`; None if they have none."""
    by_ask: dict[Ask, list[str]] = {}
    for outcome, amount in zip(outcomes, amounts, strict=True):
        by_ask.setdefault(outcome.ask, []).append(amount)
    if not outcomes or list(by_ask) != list(find_asks(outcomes[0].story)):
        return None
    return _in_own_words(outcomes[0].story, tuple(by_ask), ["、".join(each) for each in by_ask.values()])


def with_choice(story: Story, words: str, choice: str, layout: Layout) -> str:
    if choice and layout == "taiwan":
        words = f"{choice}（{words}）"
    elif choice:
        words = story.say("explaining.choose", answer=words, letter=choice)
    return plain_sentence(words, layout)


def plain_sentence(words: str, layout: Layout) -> str:
    return f"答：{words}" if layout == "taiwan" else f"答：{words}。"


def sentence_around(story: Story, amount: str, layout: Layout) -> str:
    """For an amount that we didn't compute."""
    asks = tuple(find_asks(story))
    in_words = layout == "mainland" and len(asks) == 1 and not wants_several_values(story)
    return plain_sentence(_in_own_words(story, asks, [amount]) if in_words else amount, layout)


def typed_answers(outcome: Outcome) -> list[Answer]:
    """One for each blank: 几元几角 has two."""
    if parts := _in_two_units(outcome):
        return [Answer(value=part.value, unit=part.unit) for part in parts]
    spell = write_exact if outcome.division else Notation(outcome).number
    return [
        Answer(value=value, unit=unit, written="" if spell(value) == write_exact(value) else spell(value))
        for value, unit in outcome.answers
    ]


def _in_two_units(outcome: Outcome) -> list[Amount]:
    larger, smaller = (outcome.asks[0].unit, outcome.ask.unit) if outcome.asks else (None, None)
    if outcome.division or not (larger and smaller and asks_in_two_units(outcome.asks)) or outcome.value < 0:
        return []
    whole, rest = divmod(outcome.value, larger.meaning.size / smaller.meaning.size)
    return [Amount(Fraction(whole), larger.written), Amount(rest, smaller.written)]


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

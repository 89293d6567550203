"""Division of whole things: when it leaves a remainder, and when it rounds up or down."""

import re
from collections.abc import Sequence

from solver.core.expression import WHOLE_DIVISIONS, Expression, Number, Operation, operations
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.solving.outcomes.dimensions import Dimensions
from solver.solving.story.precision import Direction
from solver.solving.story.stated import PURE
from solver.solving.story.text import Story
from solver.solving.story.wanted import Ask

# Everything has to be carried, seated or packed, so a part load takes a whole container.
_FINISHING = regex("才[能够可]|[运装搬看读做写吃用放坐住载送修插渡走][得的]?[完下]|全部|全都|都能|都有|都坐")
_ALL_DONE = regex("才[能够可]|[运装搬看读写载送]得?完")
_FILLING = regex("[装坐排倒放住]满")
_ROOM_FOR = regex(f"(?:能|可以?)[装放坐住摆容][得纳]?下{HOW_MANY}")
_EVERYTHING = regex("全部|全都|都[要能]")
_NEEDING = regex("需|要|[租备]|得用|必须|应")
# Only complete items count, so what is left over is dropped.
_MAKING = regex("[可能够]|[装坐排倒放]满|[做剪切截锯编串扎分围换]成")
_AT_LEAST = regex("至少|最少|起码")
_AT_MOST = regex("最多|至多|顶多")
_PERIODS = {"天", "周", "个月", "年"}
_SHARING = regex("平均?分[给成到]|均分|分给|分成")
_CAN_BE_CUT = "饼(?!干)|蛋糕|[披比匹]萨|[西哈密木]瓜|面包|巧克力|吐司|分数|小数"
_GROUPING = regex("每[^,。?]{0,12}$")
_MAKES_GROUP = regex("[^,。?0-9]{0,8}[一1][^0-9]")
_ALREADY_TAKEN = regex("[装买用分做拿吃剪卖坐串扎运倒借看][了去走掉出]|[买卖][一1]|付")


def is_bounded(ask: Ask) -> bool:
    return bool(_AT_LEAST.search(ask.words) or _AT_MOST.search(ask.words))


def counts_whole_things(ask: Ask) -> bool:
    if ask.unit is None or ask.form != "number":
        return False
    # Days are counted when the question sets a bound on them, and measured otherwise.
    bounded = is_bounded(ask) or ask.before.endswith("第")
    return ask.unit.counts or (ask.unit.meaning.name in _PERIODS and bounded)


def may_count_days(story: Story, ask: Ask) -> bool:
    """每天看15页，几天看完: some keys give 6又2/3天, and others 7天."""
    is_daily = ask.unit is not None and ask.unit.meaning.name == "天" and story.has("每天")
    return is_daily and re.search("完(?!成)|够", ask.words) is not None


def can_be_cut(story: Story) -> bool:
    return story.has(_CAN_BE_CUT)


def shares_out_whole_things(story: Story, ask: Ask) -> bool:
    """26颗糖平均分给4人，每人分几颗: each gets the whole quotient, unless the things can be cut up."""
    is_shared = _SHARING.search(story.plain, 0, ask.clause.start) and "每" in ask.before
    return bool(is_shared) and not is_bounded(ask) and not can_be_cut(story)


def clear_direction(ask: Ask) -> Direction | None:
    """The direction where the question leaves no room for the other: 至少需要几条船, 最多能做几套."""
    words = ask.words
    if "平均" in words or "每" in ask.before:
        return None
    needing, making = _NEEDING.search(words), _MAKING.search(words)
    if _AT_MOST.search(words):
        return "down" if making and not needing else None
    if _FILLING.search(words) or _ROOM_FOR.search(words):
        return None if needing or "才" in words else "down"
    return "up" if (needing and _AT_LEAST.search(words)) or _ALL_DONE.search(words) else None


def whole_direction(story: Story, ask: Ask) -> Direction | None:
    """Up for containers needed, down for items made, and None where the words don't say."""
    words = ask.words
    if direction := clear_direction(ask):
        return direction
    if "平均" in words or ("每" in ask.before and not is_bounded(ask)):
        return "down" if shares_out_whole_things(story, ask) else None
    lead_in = story.plain[story.clause_at(max(ask.clause.start - 1, 0)).start : ask.clause.start]
    follow_on = story.plain[ask.clause.end : story.clause_at(ask.clause.end + 1).end]
    if ask.before.endswith("第") or _FINISHING.search(words) or follow_on[1:].startswith("才"):
        return "up"
    needing, making = _NEEDING.search(words), _MAKING.search(words)
    if needing and making:
        return "up" if _AT_LEAST.search(words) else "down" if _AT_MOST.search(words) else None
    if needing:
        return "up"
    if making:
        # 全部装完，可以装几盒 may want the last, unfilled box, or may not.
        return "down" if not _EVERYTHING.search(lead_in) else "up" if _AT_LEAST.search(words) else None
    if _AT_LEAST.search(words):
        return "up"
    return "down" if _AT_MOST.search(words) or ask.before.endswith(("买", "换")) else None


def ends_in_grouping(expression: Expression, dimensions: Dimensions) -> bool:
    """Whether the fraction comes from a last division into groups, give or take some whole groups."""
    if not isinstance(expression, Operation):
        return False
    if expression.operator == "/":
        return dimensions.of(expression.back) != PURE
    if expression.operator in "+-" and expression.back.value.denominator == 1:
        return ends_in_grouping(expression.front, dimensions)
    if expression.operator == "+" and expression.front.value.denominator == 1:
        return ends_in_grouping(expression.back, dimensions)
    return False


def leftover_division(story: Story, asks: Sequence[Ask], expression: Expression) -> Operation | None:
    """The division whose remainder a lone 还剩几个 asks for, which the model writes as ÷ or −."""
    if not isinstance(expression, Operation) or expression.operator not in "-/":
        return None
    ask, divisor = asks[-1], expression.back
    if (
        not isinstance(divisor, Number)
        or divisor.quantity is None
        or not 0 < divisor.value <= expression.front.value
    ):
        return None
    if any(step.operator in WHOLE_DIVISIONS for step in operations(expression)):
        return None
    if "余数" in ask.before:
        return expression if expression.operator == "/" else None
    quantity = story.problem.quantities[divisor.quantity]
    if not ask.wants_leftover or quantity.kind in ("fraction", "percent", "half") or "每" in ask.before:
        return None
    span = story.spans[divisor.quantity]
    clause = story.clause_at(span.start)
    before, after = story.plain[clause.start : span.start], story.plain[span.end : clause.end + 1]
    unit = story.unit(quantity.working_unit)
    in_asked_unit = unit is not None and (unit.equals(ask.unit) if ask.unit else unit.kind == ask.kind)
    is_shared_out = _SHARING.search(before) is not None
    if expression.operator == "/":
        return expression if in_asked_unit or is_shared_out else None
    # A subtraction is right once the story says that something was taken: 每盒6个，装了一盒.
    if _ALREADY_TAKEN.search(story.plain, span.end, asks[0].clause.start):
        return None
    is_group_size = _GROUPING.search(before) or _MAKES_GROUP.match(after)
    divides = is_group_size if in_asked_unit else is_shared_out
    return Operation("/", expression.front, divisor) if divides else None

"""Two travellers: speeds joined against the way that they travel, or only their first meeting."""

from collections.abc import Iterator

from solver.core.expression import Expression, Number, Operation, leaves
from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.solving.outcomes.outcome import Outcome

_SAME_WAY = regex("(?:同一?个?|相同的?|一样的)方向|同向|方向(?:相同|一样)")
_OPPOSITE_WAYS = regex("相反的?方向|方向相反|反方向|[相反背]向|相[对背](?=[而开行出])|背道|迎面|面对面")
# After a turn or in a current, the direction no longer tells the sign.
_OTHER_MOTION = "返|回|[掉调]头|转身|[顺逆][水流风]|平均速度"
_ASKS_FOR_GAP = regex("相[距隔]|距离|[离距]|追[上及到]|赶上|相遇|遇[到上]")
_MEET_AGAIN = regex("第[二三四五2-9]次(?:迎面)?(?:相遇|遇[到上]|追[上及到])")
_COMPARES = "[比差]|中点|多[行走跑]|少[行走跑]"


def doubt_directions(outcome: Outcome) -> Iterator[Message]:
    story = outcome.story
    again = _MEET_AGAIN.search(story.plain, outcome.ask.clause.start)
    if again and len(outcome.leaves) == 3 and all(leaf.value > 9 for leaf in outcome.leaves):
        yield message("explaining.later_meeting", words=story.quote(again))
    same, opposite = _SAME_WAY.search(story.plain), _OPPOSITE_WAYS.search(story.plain)
    if bool(same) == bool(opposite) or story.has(_OTHER_MOTION):
        return
    if not _ASKS_FOR_GAP.search(story.plain, outcome.ask.clause.start):
        return
    sign = _sign_between_speeds(outcome)
    if same and sign > 0:
        yield message("explaining.same_way", words=story.quote(same))
    elif opposite and sign < 0 and not story.has(_COMPARES):
        yield message("explaining.opposite_ways", words=story.quote(opposite))


def _sign_between_speeds(outcome: Outcome) -> int:
    """1 where two speeds, or their distances, are added; -1 where one is taken from the other; else 0."""
    speeds = {leaf.value for leaf in outcome.leaves if _is_speed(outcome, leaf)}
    uses = [leaf for leaf in leaves(outcome.expression) if leaf.value in speeds]
    # A head start uses one speed twice, and takes it away whichever way they go.
    if not len(speeds) == len(uses) == 2:
        return 0
    for step in outcome.steps:
        front, back = _sign(step.front, uses[0]), _sign(step.back, uses[1])
        if front and back:
            return front * back * {"+": 1, "-": -1}.get(step.operator, 0)
    return 0


def _is_speed(outcome: Outcome, leaf: Number) -> bool:
    dimension = outcome.dimensions.of(leaf)
    if dimension is None or dimension.unit is None:
        return False
    return dimension.unit.kind == "length" and bool(dimension.per_times)


def _sign(expression: Expression, leaf: Number) -> int:
    """-1 under an odd number of subtractions, and 0 where the leaf isn't in the expression."""
    if not isinstance(expression, Operation):
        return int(expression is leaf)
    back = _sign(expression.back, leaf)
    return _sign(expression.front, leaf) + (-back if expression.operator == "-" else back)

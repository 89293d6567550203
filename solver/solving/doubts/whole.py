"""Doubts about all of a problem's answers together."""

from collections.abc import Callable, Iterator

from solver.core.messages import Message, message
from solver.solving.doubts.weights import doubt_group
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.worked import Worked
from solver.solving.story.wanted import count_values_wanted, find_asks

# The other groups suppose that one expression tells the whole story.
_OF_ANY_AMOUNT = ("question", "wording", "result", "rounding", "other")


def doubt_whole(worked: Worked, doubt_one: Callable[[Outcome], list[Message]]) -> Iterator[Message]:
    story, has_equations = worked.story, bool(worked.formulation.equations)
    if worked.is_plain:
        yield from doubt_one(worked.outcomes[0])
        return
    yield from filter(None, (verdict.doubt for verdict in worked.verdicts))
    settled = {"explaining.several_values"} | ({"explaining.comparison"} if worked.verdicts else set())
    groups = _OF_ANY_AMOUNT if has_equations else (*_OF_ANY_AMOUNT, "units")
    for outcome in worked.outcomes:
        yield from (d for d in doubt_one(outcome) if doubt_group(d) in groups and d.key not in settled)
        if outcome.value < 0 and not outcome.steps:
            yield message("explaining.negative")
    for side in (side for verdict in worked.verdicts for side in verdict.sides):
        yield from (doubt for doubt in doubt_one(side) if doubt_group(doubt) in ("units", "wording"))
    asks, count = find_asks(story), len(worked.outcomes)
    wanted = count_values_wanted(story) if asks or not worked.verdicts else 0
    # 求两车的速度 wants two, though no word says so. Questions that are spelt out can be counted.
    if worked.parts and (count < wanted or (count > wanted and len(asks) > 1)):
        yield message("explaining.answer_count", count=count)

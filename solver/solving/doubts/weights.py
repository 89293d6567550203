"""Which doubts force a check, and the groups in which the others are weighed."""

from solver.core.messages import Message

# Each group's decisive doubts, then its signals.
_GROUPS = {
    "question": (
        "comparison not_a_number about_writing several_values answer_count",
        "unclear_question estimate",
    ),
    "wording": ("unfamiliar unpriced", ""),
    "stray_constant": ("", "stray_constant"),
    "unused_number": ("", "unused zero copied cancels"),
    "operation": ("same_way opposite_ways later_meeting", ""),
    "result": (
        "negative part_of_a_thing",
        "negative_step nothing fractional_count never_ends over_the_whole unlikely_age unlikely_average",
    ),
    "rounding": (
        "",
        "rounding_direction unasked_rounding uneven_shares less_than_one read_as_remainder may_round_up",
    ),
    "units": (
        "mixed_units unlike_units wrong_dimension",
        "unsettled_units doubtful_units doubtful_dimension",
    ),
    "other": ("", "low_confidence"),
}
DOUBT_GROUPS = tuple(_GROUPS)
_GROUP_OF = {
    f"explaining.{name}": group for group, lists in _GROUPS.items() for name in " ".join(lists).split()
}
_SIGNALS = {f"explaining.{name}" for _, signals in _GROUPS.values() for name in signals.split()}


def is_decisive(doubt: Message) -> bool:
    """Whether the doubt forces `check`. So does any about the sheet or a gap in the problem."""
    return doubt.key not in _SIGNALS


def doubt_group(doubt: Message) -> str:
    """One of DOUBT_GROUPS; `other` for a doubt about the sheet or a gap in the problem."""
    return _GROUP_OF.get(doubt.key, "other")

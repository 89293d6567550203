"""The words for the parts of a day, and what they make of an hour. Patterns here are for folded text."""

import re
from fractions import Fraction

MORNING = "上午|早上|早晨|清晨|凌晨|早"
LATE = "下午|午后|傍晚|晚上|晚间|夜里|夜间|夜晚|深夜|半夜|午夜|晚"
PART_OF_DAY = "[上中下]午|[早晚]上|凌晨|早晨|傍晚|夜里|深夜"
"""The usual ones, with which an answer is given."""


def since_midnight(hours: Fraction | int, part: str) -> Fraction:
    """下午3时 is 15时, 晚上12时 is 24时, and 夜里2时 stays 2时."""
    hours = Fraction(hours)
    if "夜" in part and hours < 6:
        return hours
    if part == "凌晨" and 12 <= hours < 13:
        return hours - 12
    is_midnight = 12 <= hours < 13 and re.search("[晚夜]", part)
    is_late = (re.fullmatch(LATE, part) and hours < 12) or (part == "中午" and hours < 3)
    return hours + 12 if is_late or is_midnight else hours

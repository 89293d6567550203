"""What a printed paper has besides its problems: the line along the binding, and illustrations."""

import re

from solver.core.messages import Message, message
from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.language.sentences import count_numbers
from solver.papers.files.layout import LABEL, SUB_LABEL
from solver.papers.files.notation import ASIDE

_BINDING = regex(
    r"(?:[弥彌密]?封[线線]|[装裝][订訂][线線])(?:[内內外](?:不[得要准許许]|[请請]勿|禁止)(?:作答|答[题題]))?"
)
_POINTS_TO_PICTURE = regex(
    "[图圖表]|[上下左右][面边邊列方侧側]|以下|如下|[这這]些|信息|[资資][讯訊]|[标標][价價]"
    # A problem about a shape often leaves its measures to the figure.
    "|形|[围圍]|周[长長]|[面体體容][积積]"
)


def is_binding_line(text: str) -> bool:
    """弥封线 and its like, however its characters are spaced and dotted."""
    return bool(_BINDING.fullmatch(re.sub(r"[\W_oO〇]", "", text)))


def settle_pictures(text: str) -> tuple[str, tuple[Message, ...]]:
    """A picture at the side only illustrates a problem that has its numbers and points to nothing.

    Any other stays a picture, since it may hold a fact. A notice counts those that were left out.
    """
    problems: list[list[str]] = [[]]
    for line in text.split("\n"):
        start = line.lstrip().lstrip(ASIDE)
        if LABEL.match(start) and not SUB_LABEL.match(start):
            problems.append([])
        problems[-1].append(line)
    settled = []
    for problem in problems:
        mark = "" if any(ASIDE in line for line in problem) and _stands_alone(problem) else PICTURE
        settled += [line.replace(ASIDE, "") + mark * line.count(ASIDE) for line in problem]
    kept = "\n".join(settled)
    count = text.count(ASIDE) + text.count(PICTURE) - kept.count(PICTURE)
    return kept, (message("files.illustrations", count=count),) if count else ()


def _stands_alone(problem: list[str]) -> bool:
    text = re.sub(rf"{LABEL.pattern}|[(（]\d+ ?分[)）]", " ", "\n".join(problem))
    return count_numbers(text) >= 2 and not _POINTS_TO_PICTURE.search(text)

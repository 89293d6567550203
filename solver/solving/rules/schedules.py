"""When something ends, from its start and its length, or when it starts, from its end."""

import re
from dataclasses import replace

from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.day_parts import PART_OF_DAY
from solver.language.lexicon import PLURAL_COUNTS
from solver.solving.rules.rule import Finding, Query

_TIME = regex(rf"(?:{PART_OF_DAY})?[0-9]{{1,2}}(?::[0-5][0-9]|[时点](?:[0-9]{{1,2}}分(?!钟)|半|整)?)")
_LENGTH = regex("[0-9.]+个?小时(?:[0-9]+分钟?)?|[0-9]+分钟")
_ASKED = regex(
    rf"(?P<part>{PART_OF_DAY})?(?:(?P<both>[几_][时点][几_]分)|什么时[候间刻]|何时|几[时点]钟?|_(?![时点分小]))"
)
_STARTS = regex("开始|开演|开场|出发|出门|开出|发车|起飞|上课")
_ENDS = regex("结束|到|抵达|降落|下课|散场|完")
_MORE_TO_IT = regex(
    f"[0-9每半比还已再]|[{PLURAL_COUNTS}][个小分节场]|[明次隔][天日]"
    "|提[前早]|[推延]迟|晚点|[早迟]到|休息|中途|时差"
)


def solve(query: Query) -> Finding | None:
    text = query.text
    if not (length := _LENGTH.search(text)) or not (time := _TIME.search(_hidden(text, length))):
        return None
    rest = _hidden(_hidden(text, length), time)
    asked = list(_ASKED.finditer(rest))
    if len(asked) != 1 or _MORE_TO_IT.search(rest):
        return None
    given, wanted = _clause(rest, time), _clause(rest, asked[0])
    if _STARTS.search(given) and not _STARTS.search(wanted) and _ENDS.search(rest[time.end() :]):
        side, sign = "后", "＋"
    elif _ENDS.search(given) and not _STARTS.search(given) and _STARTS.search(wanted):
        side, sign = "前", "－"
    else:
        return None
    blank = "（ ）时（ ）分" if asked[0]["both"] else "（ ）"
    finding = query.solve(f"{time[0]}的{length[0]}{side}是{asked[0]['part'] or ''}{blank}")
    if finding is None:
        return None
    written = finding.printed
    if asked[0]["both"]:
        hour, minute = (answer.plain for answer in finding.answers)
        written = f"{query.own(asked[0]['part'] or '')}{hour}{query.own(asked[0]['both'][1])}{minute}分"
    step = f"{query.quote(time.span())}{sign}{query.quote(length.span())}＝{written}"
    return replace(finding, working=Working(steps=(step,)), written=written, solution=None)


def _hidden(text: str, found: re.Match[str]) -> str:
    return text[: found.start()] + "#" * len(found[0]) + text[found.end() :]


def _clause(text: str, found: re.Match[str]) -> str:
    return re.split("[,。;?]", text[: found.start()])[-1] + re.split("[,。;?]", text[found.end() :])[0]

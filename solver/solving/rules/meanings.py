"""What a percentage or a fraction means in its sentence: 这里的20%表示_."""

import re

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.patterns import regex
from solver.language.units import find_unit
from solver.solving.rules.phrases.claims import in_script
from solver.solving.rules.phrases.grammar import Context
from solver.solving.rules.rule import Finding, Query

_ASKED = regex(
    r"(?P<story>.+)[,。](?:这里|其中|句中)?的?(?P<share>[0-9.]+%|[0-9]+/[0-9]+)(?:表示|的意[思义]是)_"
)
_WHOLE = r"(?P<whole>[^,。0-9]+?)(?:一?共有?|有)[0-9.]+(?P<unit>[^,。0-9]{1,4}),其中"
_MEASURES = {"area": "面积", "length": "长度", "mass": "质量", "volume": "体积", "money": "钱数"}


def solve(query: Query) -> Finding | None:
    """Always to be checked, since there are many right ways to say it."""
    if query.item.choices or not (asked := _ASKED.fullmatch(query.text)):
        return None
    story, share = asked["story"], re.escape(asked["share"])
    amount = "(?:大?约|有|是)*[0-9.]+[^,。0-9]{0,4},"
    if said := re.search(f"([^,。0-9]+?)(?:{amount})?约?(?:占|是|相当于)([^,。0-9]+)的{share}$", story):
        part, whole = said[1].removeprefix("其中"), said[2]
    elif said := re.search(f"{_WHOLE}的?{share}(?:是|用来)?(?P<part>[^,。0-9]+?)的?$", story):
        unit = find_unit(said["unit"], story)
        part = f"{said['part']}的{_MEASURES.get(unit.dimension if unit else '', '数量')}"
        whole = re.sub("^一(?=[块批条本个根桶袋堆])", "这", said["whole"])
    else:
        return None
    words = in_script(Context(is_traditional=query.is_traditional), f"{part}占{whole}的{asked['share']}")
    return Finding((Answer(kind="text", value=words),), doubts=(message("rules.own_words"),))

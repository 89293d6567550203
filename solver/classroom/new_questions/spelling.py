"""A written question in the teacher's own script and unit names."""

from collections.abc import Sequence

from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.language.script import fold, traditionalise
from solver.language.units import COUNT, find_unit
from solver.models.writer.passage import Passage
from solver.solving.story.text import Story

_LEADS_TO_A_UNIT = regex(f"(?:{HOW_MANY}|每|[0-9一])$")
_TAIWANESE_UNITS = {
    "千米": "公里",
    "厘米": "公分",
    "米": "公尺",
    "千克": "公斤",
    "克": "公克",
    "吨": "公噸",
    "升": "公升",
}
_SHAPED = regex("(平方|立方)?(.+)")


def spell(words: Sequence[str], passage: Passage, story: Story) -> str:
    """A copied word keeps the story's characters, and a generated one follows the story's custom."""
    as_written = dict(zip(reversed(passage.words), reversed(passage.written), strict=True))
    question = ""
    for word in words:
        own = as_written.get(word)
        is_unit = _LEADS_TO_A_UNIT.search(fold(question)) or word.startswith(("平方", "立方"))
        if is_unit and (unit := _unit_name(word, story)):
            question += unit
        # Several words may share a span, as 每分钟 and 行 do where the story has 分速.
        elif own and (fold(own) == word or find_unit(own, story.text)):
            question += own
        else:
            question += _in_script(word, question, story)
    return question + "？"


def _unit_name(word: str, story: Story) -> str | None:
    unit = find_unit(word, story.text)
    if unit is None or unit.dimension == COUNT:
        return None
    stated = {each.unit: find_unit(each.unit, story.text) for each in story.problem.quantities if each.unit}
    for written, meaning in stated.items():
        # 8时 and 3日 are short for what a question calls 小时 and 天.
        if meaning == unit and len(written) >= min(len(word), 2) and not written.isascii():
            return written
    shaped = _SHAPED.fullmatch(unit.name)
    if not shaped or shaped[2] not in _TAIWANESE_UNITS:
        return None
    is_latin = any(meaning == unit and written.isascii() for written, meaning in stated.items())
    if is_latin:
        return next(written for written, meaning in stated.items() if meaning == unit)
    is_taiwanese = story.has("公尺|公分|公克|公吨|公升") or (
        story.script == "zh-Hant" and not story.has("米")
    )
    return (shaped[1] or "") + _TAIWANESE_UNITS[shaped[2]] if is_taiwanese else None


def _in_script(word: str, before: str, story: Story) -> str:
    if word == ",":
        return "，"
    if story.script != "zh-Hant":
        return word
    if (place := story.plain.find(word)) >= 0:
        return story.text[place : place + len(word)]
    # OpenCC takes a lone 只 for "only".
    counted = word.replace("只", "隻") if _LEADS_TO_A_UNIT.search(fold(before)) or word[1:] == "只" else word
    return traditionalise(counted)

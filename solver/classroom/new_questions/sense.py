"""Faults in a question's wording. The solver reads past most of them, so its word is not enough."""

import re
from collections.abc import Sequence

from solver.language.lexicon import GRADES, HOW_LARGE, HOW_MANY, ONE_TO_TEN
from solver.language.words import part_of_speech
from solver.models.writer.passage import Passage

_ASKING = re.compile(f"几分之几|{HOW_MANY}|{HOW_LARGE}")
_STUTTER = re.compile(r"([^0-9.]{2,}?)\1|([的了比和是有共多少])\2(?<!多多)|(.)的\3")
_SAME_ON_BOTH_SIDES = re.compile(
    r"(?:^|,)(.+?)(?:每.{1,2})?(?:比|和|与|是|占)\1(?:多|少|的几|的百分|一共|共|贵|便宜|高|矮|长|短|重|轻|快|慢)"
    r"|^(.{2,}?)[和与]\2"
)
_DOUBLED = re.compile(r"([^多0-9])\1")
_NO_SUBJECT = re.compile("[和差积商]是")
_COMPARISON = re.compile("比([^,.。比的0-9]{1,6}?)([多少])")
_FACT = re.compile(r"(?:^|(?<=[,.。;]))([^,.。;]*[^,.。;0-9(/])[0-9]+(?:\.[0-9]+)?([^,.。;0-9%/)]+)")
_DECORATION = re.compile("一?共|了")
_LEAST_IN_COMMON = 3
_TWO_OF = re.compile("两个?(年级|小时|[周月年天队班])")
# A word of a question, and what its story must then have.
_PRESUMES = {
    "两人": "[人他她俩甲]|小(?!时)|[姐妹哥弟爸妈师徒王李张刘]",
    "产量": "[产收造]",
    "长度": "[长米里m]",
    "便宜": "便宜|[降折价贵]|优惠|元.*元|0\\.[0-9]",
}
_ORDINAL = re.compile(f"第[{ONE_TO_TEN}0-9]+|[{GRADES}]年级|[一二三四五六](?=、)|[甲乙丙丁]")
_NOUNS = ("n", "nr", "ns")
# What a question may speak of though its story doesn't.
_GENERAL = re.compile(
    "[人个份页天次本]数|总.*|.*[价量额]|.*[面体容]积|周长|[半直]径|[棱边全]长|长度|速度|路程|距离|时间|全[程书班校]|"
    "利息|效率|间隔|车身|被?[除减]数|节约|工作|部分|[平立]方.*|人|钱|数|商|差|积|倍"
)


def reads_well(words: Sequence[str], passage: Passage) -> bool:
    text, story = "".join(words), "".join(passage.words[: passage.story_length])
    if len(_ASKING.findall(text)) != 1 or any(word.startswith("<") for word in words):
        return False
    if _STUTTER.search(text) or _SAME_ON_BOTH_SIDES.search(text):
        return False
    if _NO_SUBJECT.match(text) or any(twice[0] not in story for twice in _DOUBLED.finditer(text)):
        return False
    if _splices_a_name(words, story):
        return False
    faults = (_is_stated, _presumes, _turns_a_comparison)
    return not _names_a_stranger(words, story) and not any(fault(text, story) for fault in faults)


def _names_a_stranger(words: Sequence[str], story: str) -> bool:
    """Such as 小红, or 丙, in a story without her."""
    nouns = (word for word in words if part_of_speech(word) in _NOUNS and not _GENERAL.fullmatch(word))
    return any(set(name) - set(story) - {"第"} for name in (*nouns, *_ORDINAL.findall("".join(words))))


def _splices_a_name(words: Sequence[str], story: str) -> bool:
    """李红, out of 李明 and 王红."""
    name = "".join(words[:2])
    is_surname = len(words[0]) == 1 and words[0] not in "甲乙丙丁" and part_of_speech(words[0]) == "nr"
    return is_surname and len(name) == 2 and name not in story and name[1] not in "比和与的是有"


def _is_stated(question: str, story: str) -> bool:
    """还剩多少千克, where the story has 还剩32千克: the target is then something else."""
    if re.search("[全总]长是?多少", question) and re.search("(?:[全总]|一[条根段])长[0-9]", story):
        return True
    asked, unit = _ASKING.split(question)
    if re.search("[比和与、后]", asked):
        return False
    return any(
        _say_the_same(asked, fact[1]) and (unit.startswith(fact[2]) or fact[2].startswith(unit))
        for fact in _FACT.finditer(story)
    )


def _say_the_same(asked: str, told: str) -> bool:
    """One may name more than the other. 一共看了 sums up several turns, so it needs a longer match."""
    shorter, longer = sorted((_DECORATION.sub("", each) for each in (asked, told)), key=len)
    if len(shorter) < _LEAST_IN_COMMON:
        return asked == told
    return longer.endswith(shorter) and ("实际" in told or "实际" not in asked)


def _presumes(question: str, story: str) -> bool:
    """Such as 两个月, of a story with one month."""
    if any(pair[0] not in story and story.count(pair[1]) < 2 for pair in _TWO_OF.finditer(question)):
        return True
    return any(word in question and not re.search(needed, story) for word, needed in _PRESUMES.items())


def _turns_a_comparison(question: str, story: str) -> bool:
    """After 男生比女生少, neither 比女生多多少 nor 女生比男生少多少."""
    asked, told = _COMPARISON.search(question), _COMPARISON.findall(story)
    if asked is None or len(told) != 1 or not _ASKING.search(question, asked.end()):
        return False
    ((base, way),) = told
    return asked[2] != way if asked[1] == base else question.startswith(base + "比") and asked[2] == way

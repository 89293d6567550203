"""Other words, names and clause orders for the same problem."""

import re
from random import Random

from solver.core.expression import Expression
from solver.core.problem import Problem
from solver.language.lexicon import HOW_MANY
from solver.language.script import is_traditional
from solver.research.data.augmenting.clauses import (
    CONDITION,
    PRONOUN,
    Clause,
    Clauses,
    Variant,
    read_story,
    tell,
    unbound,
)
from solver.research.data.augmenting.families import ADULTS, CHILDREN, THINGS

_AMOUNT = rf"(?=[\d(]|{HOW_MANY}|幾)"
_SYNONYMS = tuple(
    (re.compile(pattern), words.split())
    for pattern, words in (
        ("(?<![第周期之十])一共|总共", "一共 总共 共"),
        ("(?<![一总公])共(?=有|[用花买修行卖运要需]|多少)", "一共 总共"),
        (f"还剩下?{_AMOUNT}", "还剩 还剩下 剩下"),
        ("还剩下?(?=(?:多少|\\d+).{1,2}[没未])", "还有"),
        ("剩下的|余下的", "剩下的 余下的 剩余的"),
        (f"(?:用去了?|用掉了?){_AMOUNT}", "用去 用了 用掉 用掉了 用去了"),
        (f"(?:花了|花去了?){_AMOUNT}", "花了 花去 花掉 用了"),
        ("(?:吃了|吃掉了?)(?=[\\d(])", "吃了 吃掉 吃掉了"),
        ("买来|买回(?!来)|购进|买进", "买来 买回 买进 购进"),
        ("运来|运进", "运来 运进 运到"),
        ("(?:卖出|售出|卖掉)(?![去价后时])", "卖出 售出 卖掉"),
        ("平均分(?=[给成])", "平分"),
        ("(?<![水])平分(?=[给成])", "平均分"),
        ("原来有|原有(?!的)", "原来有 原有 原本有 本来有"),
        ("如果|假如", "如果 假如 若 要是"),
        ("照这样计算|照这样算", "照这样计算 照这样算 按这样计算 照此计算"),
        ("正好|恰好|刚好", "正好 恰好 刚好"),
        ("可以(?=[装买做分坐铺行])", "能 可"),
        ("(?<![不才功节可性])能(?=[装买做分坐铺行])", "可以"),
        (f"需要{_AMOUNT}", "要 需"),
        ("相当于", "是 等于"),
        ("已经(?=[看读修行用做走卖])", "已"),
        ("(?<=每小时)行驶?(?=[\\d多])", "行 行驶"),
        ("每人", "每个人"),
        ("每天", "每日"),
        ("多少钱", "多少元"),
        ("自行车", "脚踏车 单车"),
        ("出租车", "计程车"),
        ("公共汽车|公交车", "公车 巴士"),
        ("摩托车", "机车"),
        ("西红柿", "番茄"),
        ("土豆", "马铃薯"),
        ("菠萝", "凤梨"),
        ("圆珠笔", "原子笔"),
        ("橡皮(?![泥筋擦])", "橡皮擦"),
        ("文具盒", "铅笔盒"),
        ("彩带", "缎带"),
        ("幼儿园", "幼稚园"),
        ("连环画", "漫画书"),
        ("(?<=[实明星光望])小学(?!生)", "国小"),
        ("原价(?!格)", "定价"),
        ("(?<![千毫公巧马坦扑])克(?![力服])", "公克"),
        ("千克", "公斤"),
        ("(?<![方])千米", "公里"),
        ("厘米", "公分"),
        ("(?<![千厘分毫大玉小])(?<=[\\d少几)方每])米", "公尺"),
    )
)
_NEW_NAMES = (
    *CHILDREN.members,
    "志明",
    "怡君",
    "家豪",
    "雅婷",
    "阿宏",
    "美美",
    "大雄",
    "佳佳",
    "乐乐",
    "子涵",
)
_SEQUENCE = re.compile("[又再还也就才先后剩余结现原已第共]|正好|恰好|实际|计划|同时")
_STATES_AN_AMOUNT = re.compile("[有是比]|每|价")


def vary_wording(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    if is_traditional(problem.text):
        return None
    story = read_story(problem)
    text = (story and rng.random() < 0.7 and _reorder(story, rng)) or problem.text
    for pattern, words in _SYNONYMS:
        if pattern.search(text) and rng.random() < 0.6:
            word = rng.choice(words)
            # A word that the story already has may mean something else there, as 定价 beside 原价 does.
            if word not in pattern.sub("", text) and (
                word != "多少元" or not re.search("[角万]|\\d分", text)
            ):
                text = pattern.sub(word, text)
    for family, names in ((CHILDREN, _NEW_NAMES), (ADULTS, ADULTS.members)):
        for name in dict.fromkeys(family.pattern.findall(text)):
            # An adult keeps the title, which may be used alone later.
            spare = [n for n in names if n not in text and (family is CHILDREN or n[1:] == name[1:])]
            if spare and not re.search("[他她]", text) and rng.random() < 0.7:
                text = text.replace(name, rng.choice(spare))
    return Variant(text, unbound(equation)) if text != problem.text else None


def _reorder(story: Clauses, rng: Random) -> str | None:
    facts, question = story
    if any(CONDITION.search(fact.text) for fact in facts) or re.search("[前后]者", question.text):
        return None
    options = []
    for place in range(len(facts) - 1):
        first, second = facts[place : place + 2]
        following = [*facts, question][place + 2]
        is_free = following.has_subject or (following is question and re.match("一共|共|总共", question.text))
        if is_free and _stands_alone(first) and _stands_alone(second) and _are_peers(first, second):
            swapped = [second._replace(mark=first.mark), first._replace(mark=second.mark)]
            options.append(tell([*facts[:place], *swapped, *facts[place + 2 :]], question.text))
    last = facts[-1]
    can_wait = len(facts) > 1 and _stands_alone(last) and _STATES_AN_AMOUNT.search(last.text)
    if can_wait and question.has_subject and not PRONOUN.search(question.text) and rng.random() < 0.4:
        afterthought = rng.choice(("（{}）", "已知{}。", "（已知{}）")).format(last.text.removeprefix("已知"))
        options.append(tell(facts[:-1], question.text) + afterthought)
    return rng.choice(options) if options else None


def _stands_alone(fact: Clause) -> bool:
    return (
        bool(fact.quantities)
        and fact.has_subject
        and not (PRONOUN.search(fact.text) or _SEQUENCE.search(fact.text))
    )


def _are_peers(first: Clause, second: Clause) -> bool:
    """Whether both open with their own subject, so that neither sets the scene for the other."""
    if any(
        family.pattern.match(first.text) and family.pattern.match(second.text)
        for family in (CHILDREN, *THINGS)
    ):
        return True
    openings = [clause.around(clause.quantities[0][1])[0] for clause in (first, second)]
    differences = sum(a != b for a, b in zip(*openings, strict=False))
    is_parallel = len(openings[0]) == len(openings[1]) > differences and differences <= 2
    return is_parallel or bool(re.search(f"(?:比|是){re.escape(first.text[:2])}", second.text))

"""A number that the question doesn't need."""

import re
from collections.abc import Iterator
from random import Random

from solver.core.expression import Expression
from solver.core.numbers import decimal_places, write_exact
from solver.core.problem import Problem, Quantity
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
from solver.research.data.augmenting.families import ADULTS, CHILDREN, THINGS, Family

# After any of these, one more person or thing could change the answer.
_GROUP = re.compile(
    "其[余他它中]|[他她它]们|这些|[两二三四几][人种个班队者]|各|都|全[校部班年]|总|同样|相[同等遇向]|一样|给|一套|全家"
)
_WHOLE = re.compile("共|合计|剩|余|平均|找|付")
_COMPARISON = re.compile("比|是|占|相当于")
_LEANS_ON_OTHERS = re.compile("[又再还也和与跟同、后时]|只[行用]|已知|正好|恰好|第")
_PRICE = re.compile(r"[^买\d]*[每一][^买\d]+[\d.]+元")
_TIME = re.compile("[年月岁天日周时点]|星期|分钟|[上下]午")
_AGES = ((CHILDREN, 7, 13), (ADULTS, 48, 66))
_ASIDES = (
    ("小学|学校", "学校", (("建校已有{}年", 12, 80), ("有{}间办公室", 6, 25))),
    ("商店|商场|超市|水果店|书店|粮店|文具店", "", (("有{}名店员", 4, 30), ("已经开业{}年", 3, 25))),
    ("工厂|服装厂|化肥厂|机床厂|玩具厂", "", (("建厂已有{}年", 5, 40), ("有{}间仓库", 3, 12))),
    ("修路队|工程队|筑路队", "", (("的队长今年{}岁", 32, 55), ("成立已有{}年", 3, 20))),
    ("食堂", "", (("有{}名厨师", 3, 12), ("有{}张餐桌", 20, 90))),
    ("果园|农场|养鸡场|饲养场", "", (("的主人今年{}岁", 35, 65), ("有{}名工人", 4, 30))),
    ("汽车|货车|客车|卡车", "", (("的司机今年{}岁", 25, 55), ("的司机已经开了{}年车", 3, 25))),
)


def add_distractor(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    story = read_story(problem)
    if story is None:
        return None
    options = list(_parallel_facts(story, problem, rng))
    # An aside fits almost any story and teaches less, so it mustn't crowd out the parallel facts.
    if not options and rng.random() < 0.5:
        options = list(_asides(story, problem.text, rng))
    stated = {write_exact(quantity.value) for quantity in problem.quantities}
    options = [option for option in options if stated.isdisjoint(re.findall(r"[\d.]+", option[1])[-1:])]
    if not options:
        return None
    place, words = rng.choice(options)
    mark = story.facts[-1].mark if place == len(story.facts) else "，"
    facts = [*story.facts[:place], Clause(words, mark), *story.facts[place:]]
    return Variant(tell(facts, story.question.text), unbound(equation))


def _parallel_facts(story: Clauses, problem: Problem, rng: Random) -> Iterator[tuple[int, str]]:
    """A clause of the story, told again of someone or something new, with the places where it can go."""
    text, question = problem.text, story.question.text
    if _GROUP.search(text):
        return
    for family in (CHILDREN, ADULTS, *THINGS):
        asked = set(family.pattern.findall(question))
        if not family.pattern.search(text) or (family in THINGS and _is_kind_of(family, text)):
            continue
        told = text + "梨子桔子" + "橘子橘树" * ("桔" in text)  # Other spellings name nothing new.
        strangers = [member for member in family.members if member[:2] not in told]
        is_about_a_whole = any(_WHOLE.search(fact.text) for fact in story.facts) or (
            _WHOLE.search(question) and len(asked) < 2 and family in THINGS
        )
        is_bought_by_name = re.search(rf"买了?\d+\D{{1,2}}(?:{family.pattern.pattern})", text)
        for position, fact in enumerate(story.facts):
            is_price = is_bought_by_name and _PRICE.fullmatch(fact.text)
            if not strangers or not (is_price or (asked and not is_about_a_whole)):
                continue
            if clone := _clone(fact, family, rng.choice(strangers), rng):
                for place in _places(story, family):
                    # Far from its model, a clause such as 有黄豆40千克 has no place or time.
                    if place == position + 1 or (place > position and Clause(clone).has_subject):
                        yield place, clone


def _is_kind_of(family: Family, text: str) -> bool:
    """Whether the story sorts one member further, as 公鸡 and 母鸡 do, or makes it into something."""
    return bool(re.search(f"[公母大小养胡](?:{family.pattern.pattern})|[磨榨晒]", text))


def _places(story: Clauses, family: Family) -> Iterator[int]:
    """Before a clause that names its own subject, where nothing later points back."""
    clauses = [*story.facts, story.question]
    for place, clause in enumerate(clauses):
        named = family.pattern.search(clause.text)
        if not named or _COMPARISON.search(clause.text[: named.start()]) or clause.text[0] in "又再还也":
            continue
        follows_on = place > 0 and (
            CONDITION.search(clauses[place - 1].text) or clauses[place - 1].text[-1] in "后时"
        )
        if not follows_on and not any(
            PRONOUN.search(later.text.replace("那么", "")) for later in clauses[place:]
        ):
            yield place


def _clone(fact: Clause, family: Family, stranger: str, rng: Random) -> str | None:
    if len(fact.quantities) != 1 or any(p.search(fact.text) for p in (CONDITION, PRONOUN, _LEANS_ON_OTHERS)):
        return None
    quantity = fact.quantities[0][1]
    before, after = fact.around(quantity)
    number = _similar_number(quantity, rng)
    words = f"{before}{number}{quantity.unit}{after}"
    named = list(family.pattern.finditer(words))
    compared = _COMPARISON.search(words)
    if not number or not named or (compared and compared.start() < named[0].start()):
        return None
    if len(named) > 1 and not (compared and len(named) == 2 and compared.start() < named[1].start()):
        return None
    if not quantity.unit and len(named) < 2 and "倍" not in words:
        return None
    # The place is told once: 果园里有梨树30棵，有杏树20棵.
    opening = re.sub("^[^每]{2,}?(?=有|运来|买来|买了|养了|购进)", "", words[: named[0].start()])
    return opening + stranger + words[named[0].end() :]


def _similar_number(quantity: Quantity, rng: Random) -> str:
    if quantity.kind == "fraction" and quantity.value < 1:
        bottom = rng.choice((3, 4, 5, 7, 8, 9))
        return f"{rng.choice((1, bottom - 1))}/{bottom}"
    if quantity.kind == "percent" and quantity.value < 1:
        return f"{rng.randrange(10, 95, 5)}%"
    places = decimal_places(quantity.value)
    if quantity.kind != "digits" or places is None or not 0 < quantity.value < 10_000:
        return ""
    digits = int(quantity.value * 10**places)
    step = 10 if digits >= 100 and digits % 10 == 0 else 1
    # Smaller, so that a fact such as 比梨少8个 stays possible.
    low, high = max(2, digits // step * 6 // 10), max(5, digits // step - 1)
    return write_exact(quantity.value / digits * step * rng.randint(low, high))


def _asides(story: Clauses, text: str, rng: Random) -> Iterator[tuple[int, str]]:
    opening = story.facts[0].text
    has_time = _TIME.search(text)
    if (
        not has_time
        and re.search("[买卖运修种栽捐]|生产|参加", opening)
        and not re.search("如果|^[一\\d]", opening)
    ):
        yield 0, rng.choice((f"{rng.randint(2005, 2024)}年", f"{rng.randint(3, 12)}月{rng.randint(3, 28)}日"))
    remarks = []
    for family, youngest, oldest in _AGES:
        if (person := family.pattern.match(opening)) and not re.search("[岁年]", text):
            remarks.append(f"{person[0]}今年{rng.randint(youngest, oldest)}岁")
            remarks.append(
                f"{person[0]}家住在{rng.randint(3, 18)}楼" if not re.search("[楼层]", text) else ""
            )
    for pattern, subject, choices in _ASIDES:
        if place := re.search(f"(?<!加)(?:{pattern})", opening[:8]):
            template, low, high = rng.choice(choices)
            clash = "[年岁]" if re.search("[年岁]", template) else "[人名间张员室库]"
            if not re.search(clash, text) and len(set(re.findall(pattern + "|[甲乙两]", text))) == 1:
                remarks.append((subject or place[0]) + template.format(rng.randint(low, high)))
    clauses = [*story.facts, story.question]
    for remark in filter(None, remarks):
        if not re.match("[一某]", opening) and opening.startswith(remark[:2]):
            yield 0, remark
        for place_after, fact in enumerate(story.facts, 1):
            following = clauses[place_after]
            is_break = fact.mark not in "，," or following is story.question
            starts_afresh = following.has_subject or re.match("这[^样时]|每", following.text)
            runs_on = not fact.quantities or CONDITION.search(fact.text) or fact.text[-1] in "后时"
            points_back = re.search("[他她它]", "".join(later.text for later in clauses[place_after:]))
            if is_break and starts_afresh and not (runs_on or points_back):
                yield place_after, remark

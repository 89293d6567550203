"""Several questions in one problem. Each gets the facts stated before it, but not the earlier question."""

import re
from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.folding import HAN, fold
from solver.language.lexicon import EMPTY_BRACKETS, FRACTION_BLANK, HOW_MANY, ONE_TO_NINE
from solver.language.sentences import ASKS_AMOUNT, WHICH, count_numbers, share_units, share_words

_WRITTEN_BLANK = regex(rf"{EMPTY_BRACKETS}|_{{2,}}")
_FRACTION_BLANK = regex(FRACTION_BLANK)
_ASIDE = regex(r"\([^()]{1,80}\)|“[^“”]{1,120}”|「[^「」]{1,120}」|《[^《》]{1,40}》")
_NOTE = rf"(?: *\({HAN}[^()]{{0,80}}\)| *\(π[^()]{{0,20}}\))"
_CLAUSE = regex(r"(?:[^,;。?!.\n]|(?<=\d)[.,](?=\d))*+(?:[,;。?!.\n]+(?: *\(#+\))*+ *|$)")
_ANY_NOTE = regex(_NOTE)

_SURE_ASK = regex(
    r"(?<!不知)(?<!无论)(?<!不管)(?<!不论)多少|(?<![-+×÷*/])▁++(?![-+×÷*/=])|^求|= *(?:[?.。]|$)"
)
_ASK = regex(ASKS_AMOUNT)
_ENDS_IN_ASK = regex(rf"(?:多少|(?<![了好十的成])几){HAN}{{0,4}}[,;.。]")
_WHICH = regex(WHICH)
_ABOUT_THE_LAST = regex(r"为什么|你|理由")
_SAME_QUESTION_AGAIN = regex(r"括号|横线|列式|算式|^多少\W*$")
_LEFT_OVER = regex(rf"还?(?:剩[下余]?|余下?|多出?)(?:{HOW_MANY}|▁+){HAN}{{0,5}}[?.。 ]*(?:\(#+\))?")
_SHARING = regex(r"可以|能|每|平均|最多|平分")
_REFERS_BACK = regex(r"找|剩|够|还[差要需]")
_BUYS_AFRESH = regex(rf"(?:(?![剩余再又还找]).)*\d(?:(?![剩余再又还找]).)*买{HOW_MANY}")
_SUPPOSES = regex(r"如果|若|假如|要是")
_PURCHASE = regex(rf"({HAN}{{0,8}}\d[\d./]*{HAN}[^,]{{0,16}}?)(?:一?共|需?要|需|应|花|用|可以|{HOW_MANY})")
_EVENT = regex(rf"(?=[^,]{{0,16}}(?:\d|[{ONE_TO_NINE}][折半成]))[^,▁]{{2,20}}?(?<![最然前])后(?![面排来])")
_STARTS_OVER = regex(r"^(?:今年|如果|若|假如|要是)|原[来本]")
_GOES_FURTHER = regex(r"再|又|接着|然后")
_MAX_FACTS = 30
_MOST_BLANKS = 20
# Every question repeats what they share. With this much, each is already too long to be solved.
_MOST_SHARED = 1_200


class Parts(NamedTuple):
    questions: list[str]
    facts: list[str]
    """What a further question about the same story would be told."""
    own: list[str]
    """The words of the story that are each question's own."""


class _Clause(NamedTuple):
    written: str
    masked: str
    """Folded, with ▁ for blanks and # inside brackets and quotations."""


class _Asking(NamedTuple):
    facts: list[_Clause]
    question: list[_Clause]


def questions_in(body: str) -> list[str]:
    """Each blank of an item as a question of its own. An item that asks one thing comes back whole."""
    return _split(*_askings(_clauses(body)), body, []).questions


def split_parts(story: str, earlier_facts: list[str], *, is_whole: bool = False) -> Parts:
    """Blanks belong to one item, however many they are; each question that is put in words is its own."""
    askings, trailing = _askings(_clauses(story))
    parts = _split(askings, trailing, story, earlier_facts)
    in_words = sum(not any("▁" in clause.masked for clause in asking.question) for asking in askings)
    if len(askings) > 1 and (is_whole or (not in_words and len(askings) <= _MOST_BLANKS)):
        return Parts(["".join(_still_true(_latest(earlier_facts), story)) + story], parts.facts, [story])
    return parts


def _split(askings: list[_Asking], trailing: list[_Clause], story: str, earlier_facts: list[str]) -> Parts:
    if len(askings) < 2:
        stated = askings[0].facts + trailing if askings else trailing
        told = _still_true(_latest(earlier_facts), story)
        facts = told + [clause.written for clause in stated] + (_facts_inside(askings[0]) if askings else [])
        return Parts(["".join(told) + story], facts, [story])
    ending = _join(trailing)[:_MOST_SHARED]
    notes = _notes(_join(askings[-1].question))[:_MOST_SHARED]
    facts, previous = list(earlier_facts), ""
    questions: list[str] = []
    for asking in askings:
        own_text = _join(asking.facts + asking.question)
        facts = _latest(facts)
        stands_alone = _stands_alone(asking, "".join(facts) + previous, is_in_long_run=len(askings) > 4)
        facts = [] if stands_alone and questions else _still_true(facts, own_text)[-_MAX_FACTS:]
        shared_notes = "" if asking is askings[-1] else notes
        questions.append(_with_stop("".join(facts) + own_text) + shared_notes + ending)
        facts += [clause.written for clause in asking.facts] + _facts_inside(asking)
        previous = _join(asking.question)
    own = [_join(asking.facts + asking.question) for asking in askings]
    return Parts(questions, facts, [*own[:-1], own[-1] + _join(trailing)])


def _latest(facts: list[str]) -> list[str]:
    facts, room = facts[-2 * _MAX_FACTS :], _MOST_SHARED
    for place in reversed(range(len(facts))):
        if len(facts[place]) >= room:
            return [facts[place][-room:], *facts[place + 1 :]]
        room -= len(facts[place])
    return facts


def _stands_alone(asking: _Asking, earlier: str, *, is_in_long_run: bool) -> bool:
    """Whether this is a new problem, run together with the last one."""
    text, stated = _join(asking.facts + asking.question), count_numbers(_join(asking.facts))
    is_unrelated = not share_words(earlier, text)
    if stated > 1:
        return is_unrelated or is_in_long_run
    numbers = count_numbers(_ANY_NOTE.sub("", fold(text)))
    return stated == 1 and numbers > 1 and is_unrelated and not share_units(earlier, text)


def refers_back(question: str) -> bool:
    """Whether it asks for change or for what is left, and so needs what an earlier question bought."""
    return _REFERS_BACK.search(fold(question)) is not None


class _Bought(str):
    """A fact from inside an earlier question: the `买5支，` of `买5支要多少元？`."""


class _Happened(str):
    """Likewise the `打八折后，` of `打八折后卖几元？`."""


def _facts_inside(asking: _Asking) -> list[str]:
    clause = asking.question[0]
    if (event := _EVENT.match(clause.masked)) and not _asks_value(event[0]):
        return [_Happened(clause.written[: event.end()] + "，")]
    purchase = _PURCHASE.match(clause.masked)
    return [_Bought(clause.written[: purchase.end(1)] + "，")] if purchase else []


def _still_true(facts: list[str], question: str) -> list[str]:
    """The facts, less those that the question replaces: `如果每箱装6个，` by `如果每箱装8个，`."""
    if not facts:
        return []
    folded = fold(question)
    shapes = {_shape(clause.written) for clause in _clauses(question)}

    def is_replaced(fact: str) -> bool:
        unit = re.search(rf"\d({HAN})", fold(fact))
        has_same_unit = unit is not None and re.search(rf"\d{unit[1]}", folded) is not None
        if isinstance(fact, _Happened):
            is_other_case = has_same_unit or _EVENT.match(folded) or _STARTS_OVER.search(folded)
            return bool(is_other_case) and not _GOES_FURTHER.search(folded)
        if isinstance(fact, _Bought):
            return has_same_unit or not refers_back(question) or bool(_BUYS_AFRESH.match(folded))
        both_suppose = bool(_SUPPOSES.match(fold(fact)) and _SUPPOSES.match(folded))
        return (unit is not None and _shape(fact) in shapes) or (both_suppose and has_same_unit)

    return [fact for fact in facts if not is_replaced(fact)]


def _shape(clause: str) -> str:
    return re.sub(rf"{_SUPPOSES.pattern}|[\d\W]", "", fold(clause))


def _clauses(story: str) -> list[_Clause]:
    # An empty fraction may be a lost number rather than a blank, so it stays with the question after it.
    masked = _FRACTION_BLANK.sub(lambda match: "#" * len(match[0]), fold(story))
    masked = _WRITTEN_BLANK.sub(lambda match: "▁" * len(match[0]), masked)
    masked = _ASIDE.sub(lambda match: match[0][0] + "#" * (len(match[0]) - 2) + match[0][-1], masked)
    # A bracket that opens the next sentence, as in `？(3/4)吨…`, is no note on this one.
    masked = re.sub(r"\(#+\)", lambda match: _keep_if_note(match, story), masked)
    spans = [match.span() for match in _CLAUSE.finditer(masked) if match[0]]
    return [_Clause(story[start:end], masked[start:end]) for start, end in spans]


def _keep_if_note(match: re.Match[str], story: str) -> str:
    return match[0] if _ANY_NOTE.fullmatch(fold(story[match.start() : match.end()])) else "#" * len(match[0])


def _askings(clauses: list[_Clause]) -> tuple[list[_Asking], list[_Clause]]:
    """The questions, each with the facts since the last one, and the facts that follow them all."""
    askings: list[_Asking] = []
    facts: list[_Clause] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        if not _ends_question(clause, following):
            facts.append(clause)
            continue
        if askings and _belongs_with(askings[-1], facts, clause, is_first=len(askings) == 1):
            askings[-1].question.extend([*facts, clause])
        else:
            askings.append(_Asking(facts, [clause]))
        facts = []
    return askings, facts


def _asks_value(text: str) -> bool:
    return bool(_SURE_ASK.search(text) or _ASK.search(text))


def _ends_question(clause: _Clause, following: _Clause | None) -> bool:
    text = clause.masked
    if "?" in text or following is None:
        return _asks_value(text) or ("?" in text and _WHICH.search(text) is not None)
    if re.fullmatch("▁+, *", text):  # room for a missing condition
        return False
    if "▁" in text:
        return _SURE_ASK.search(text) is not None
    if text.rstrip().endswith(","):
        return bool(_ENDS_IN_ASK.search(text)) and _asks_value(following.masked)
    return bool(_SURE_ASK.search(text) or _ENDS_IN_ASK.search(text))


def _belongs_with(earlier: _Asking, facts: list[_Clause], clause: _Clause, *, is_first: bool) -> bool:
    """Whether the two are one question: `谁多？多几个？`, `可以装几盒？还剩几个？`, `…？为什么？`."""
    asked = "".join(part.masked for part in earlier.question[-8:])
    story = _join(earlier.facts[-_MAX_FACTS:] + earlier.question[:8])
    if is_first and not count_numbers(story) and "▁" not in asked:
        return True
    if _SAME_QUESTION_AGAIN.search(clause.masked):
        return True
    if not _asks_value(clause.masked):
        return _ABOUT_THE_LAST.search("".join(part.masked for part in [*facts, clause])) is not None
    if not _asks_value(asked) and "呢" not in asked:
        return not count_numbers(_join([*facts, clause]))
    is_whole_things = not re.search(r"[/%]|分之", story)
    is_left_over = _LEFT_OVER.fullmatch(clause.masked) or re.fullmatch(r"余数[是为].{1,8}", clause.masked)
    return bool(not facts and is_left_over and is_whole_things and (_SHARING.search(asked) or "商" in asked))


def _with_stop(question: str) -> str:
    bare = question.strip().rstrip("，,；;")
    if bare == question.strip():
        return bare
    return bare + ("。" if _WRITTEN_BLANK.search(fold(bare[-40:])) else "？")


def _notes(question: str) -> str:
    folded = fold(question)
    last_stop = max(folded.rfind("?"), folded.rfind("。"), 0)
    return "".join(question[slice(*match.span())] for match in _ANY_NOTE.finditer(folded, last_stop))


def _join(clauses: list[_Clause]) -> str:
    return "".join(clause.written for clause in clauses)

"""Questions that may have been split wrongly, which shows only beside their neighbours."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from os.path import commonprefix

from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold
from solver.language.units import COUNT
from solver.papers.sheets.drills import split_drill
from solver.papers.sheets.item_text import Placed
from solver.papers.sheets.labels import Label, Rank, unit_at
from solver.papers.sheets.lookalikes import with_digits
from solver.papers.sheets.outline import Node

_LONGEST_RUN_BY_CHANCE = 3
_PARTS_LOOKED_BACK = 5
_MOST_AMOUNTS = 50
_LABEL_OR_NUMBER = regex(r"(\d{1,4})(?:\.\d+| \d+/\d+| \d{3}(?!\d))")
_AMOUNT = regex(rf"(?P<lead>{HAN}?)(?P<amount>(?P<number>\d+(?:[./]\d+)?%?)(?P<unit>{HAN}?))")
_SUPPOSES = regex(rf"(?:如果|假如|要是|若)(?P<opening>{HAN}{{2}})")
_BUILDS_ON = regex(
    either("这些 它们 平均?分 再 (?<![0-9])又 剩 余下 找 够 还[差要需] 便宜 [一总]共 照这样 那时")
)


def doubt_splits(placed: list[Placed]) -> list[Placed]:
    doubted: list[Placed] = []
    for _, members in groupby(placed, _list_of):
        siblings = list(members)
        last = _problem_of(doubted[-1]) if doubted else None
        end = len(doubted) + len(siblings)
        after = [_problem_of(item) for item in placed[end : end + 1]]
        readings = _other_readings(
            siblings, last.label if last else None, after[0].label if after and after[0] else None
        )
        for index, (item, (doubt, other)) in enumerate(zip(siblings, readings, strict=True)):
            doubt = doubt or _lost_fact(item, siblings[max(index - _PARTS_LOOKED_BACK, 0) : index])
            doubt = doubt or (_other_case(item, siblings[index - 1]) if index else None)
            body, mistyped = with_digits(item.question.body)
            changes = {"body": body, "doubt": mistyped or doubt, "other_reading": other}
            question = item.question.model_copy(update=changes)
            doubted.append(item._replace(question=question))
    return doubted


def _list_of(item: Placed) -> tuple[object, ...]:
    return item.question.section, *(node for node in item.path if node.rank < Rank.ITEM)


def _other_readings(
    siblings: list[Placed], last: Label | None, following: Label | None
) -> Iterator[tuple[Message | None, str | None]]:
    """`1.36÷4＝` and `2.25×3＝` are questions 1 and 2, or two sums in decimals.

    `last` and `following` are the labels beside this section, since numbering may run on.
    """
    openings = [_opening(item) for item in siblings]
    numbers = [int(opening[1]) if opening else 0 for opening in openings]
    runs_on = last is not None and last.is_doubtful and numbers[0] == last.number + 1
    is_run = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    counts_up = is_run and (runs_on or (numbers[0] == 1 and len(numbers) > 1))
    may_be_chance = len(numbers) <= (1 if runs_on else _LONGEST_RUN_BY_CHANCE)
    may_be_chance = may_be_chance and not (following and following.number == numbers[-1] + 1)
    for item, opening in zip(siblings, openings, strict=True):
        text = item.question.text
        if opening and counts_up and item.question.label is None:
            yield message("sheets.read_as_decimal", number=opening[0]), text[opening.end(1) + 1 :]
        elif opening and counts_up and may_be_chance and (label := item.path[-1].label):
            yield message("sheets.read_as_label", number=opening[0]), label.written + text
        else:
            yield None, None


def _opening(item: Placed) -> re.Match[str] | None:
    """The number that the item would start with if it had no label."""
    label = item.path[-1].label if item.path and item.question.label else None
    if label and not label.is_doubtful:
        return None
    folded = fold((label.written if label else "") + item.question.text[:_MOST_AMOUNTS])
    opening = _LABEL_OR_NUMBER.match(folded)
    if opening is None or split_drill(item.question.text):
        return opening
    unit = unit_at(folded, opening.end())
    return opening if unit and unit.dimension != COUNT else None


def _lost_fact(item: Placed, earlier_items: list[Placed]) -> Message | None:
    """`每盒8支，6盒有几支？平均分给4人，每人几支？`: only the first question mentions the 6盒."""
    text = fold(item.question.text)
    for earlier in earlier_items:
        other = fold(earlier.question.text)
        shared = re.match(r"(?s).*[,。;.](?!\d)", commonprefix([other, text]))  # noqa: RUF071 (text, not paths)
        if shared is None or _problem_of(earlier) is not _problem_of(item):
            continue
        if not _BUILDS_ON.search(text, shared.end()):
            continue
        own = list(islice(_AMOUNT.finditer(text, shared.end()), _MOST_AMOUNTS))
        for amount in _AMOUNT.finditer(other, shared.end()):
            if not any(_takes_place_of(amount, new) for new in own):
                return message(
                    "sheets.earlier_fact", words=earlier.question.text[slice(*amount.span("amount"))]
                )
    return None


def _other_case(item: Placed, earlier: Placed) -> Message | None:
    """`剪去2米，还剩几米？如果剪去它的1/4，还剩几米？`: one cut, or two?"""
    supposed = _SUPPOSES.search(text := fold(item.question.text))
    if supposed is None or _problem_of(earlier) is not _problem_of(item):
        return None
    fact = re.search(rf"(?<=[,。;]){supposed['opening']}[^,。;]*\d[^,。;]*", text[: supposed.start()])
    if fact is None or fact[0] not in fold(earlier.question.text):
        return None
    return message("sheets.other_case", words=item.question.text[slice(*fact.span())])


def _problem_of(item: Placed) -> Node | None:
    return next((node for node in item.path if node.rank >= Rank.ITEM), None)


def _takes_place_of(earlier: re.Match[str], later: re.Match[str]) -> bool:
    """The same amount again, or the 买8支 that follows a question about 买5支."""
    is_parallel = any(earlier[part] and earlier[part] == later[part] for part in ("lead", "unit"))
    is_further = re.search("[再又]", later.string[max(later.start() - 6, 0) : later.start("amount")])
    return earlier["number"] == later["number"] or (is_parallel and not is_further)

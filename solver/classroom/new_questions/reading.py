"""Everything that a story lets one ask, found by working through its amounts in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solver.classroom.new_questions import rates
from solver.classroom.new_questions.amounts import Amount, read_amounts
from solver.classroom.new_questions.comparisons import compare, is_relative, resolve, side_by_side, together
from solver.classroom.new_questions.events import follow, is_a_loss, outcomes
from solver.classroom.new_questions.shapes import shape_targets
from solver.classroom.new_questions.stories import Told, quantities_in
from solver.classroom.new_questions.targets import NOW, Target, asking, fits_its_unit, is_askable, naming
from solver.core.expression import ONE, Expression, Number, Operation, leaves, operations
from solver.core.patterns import regex
from solver.language.script import fold

_MOST_AMOUNTS = 10
_THE_WHOLE = regex("(?:(?:全.{1,2}|总.{1,2}|它|其中|这.{2,4})的)?")
_PART_OF = regex("(?:其中)?(.{1,6}?)的?(?:人数)?[占是](?:全.{1,6}|总.{1,2})?的?")


class Reading:
    """Of the story up to `story_end`."""

    def __init__(self, told: Told, story_end: int) -> None:
        self.told = told
        self.stated = read_amounts(told, story_end)
        self._found: list[Target] = []
        self._known: list[Amount] = []
        self._unread: list[Amount] = []
        self._spent_rates: list[Amount] = []
        if len(self.stated) <= _MOST_AMOUNTS:
            self._work_out()
        self.events = follow(
            _without(self._known, self._spent_rates), self._unread, fold(told.story_up_to(story_end))
        )
        self.groups = side_by_side(_without(self._known, [*self.events.changes, *self.events.unclear]))
        self.change_groups = side_by_side(list({id(each): each for each in self.events.changes}.values()))
        self.targets = [self._worded(each) for each in self._targets() if self._is_possible(each)]

    @staticmethod
    def of(told: Told, story_end: int) -> "Reading":
        """Kept with the story, which all its questions share."""
        key = (Reading, story_end)
        if key not in told.story.findings:
            told.story.findings[key] = Reading(told, story_end)
        reading: Reading = told.story.findings[key]
        return reading

    def target_for(self, value: Expression) -> Target | None:
        """The one that comes from the same numbers."""
        used = quantities_in(value)
        alike = (t for t in self.targets if t.value.value == value.value and quantities_in(t.value) == used)
        return next(alike, None)

    def _work_out(self) -> None:
        """Turn rates, comparisons and shares into plain amounts."""
        products = list(rates.products(self.stated))
        for place, amount in enumerate(self.stated):
            before = self.stated[place - 1] if place else None
            if before and before.unit is None and before.clause == amount.clause:
                continue
            following = self.stated[place + 1 : place + 2]
            extra = next((each for each in following if each.clause == amount.clause), None)
            if not is_relative(amount):
                self._known.append(amount)
            elif found := resolve(amount, extra, self._known) or (None if extra else self._share(amount)):
                self._known.append(found[0])
                self._found.append(found[1])
            else:
                self._unread.append(amount)
            for rate, count, total in products:
                if total.place == amount.place and not is_relative(rate):
                    rivals = [each for each in self.stated if each.measures_as(rate) and each is not rate]
                    self._known.append(total)
                    self._found.append(rates.total_of(rate, count, total, not rivals))
        # 一箱梨有16个 beside 一箱苹果有24个 is a rate too, though no count goes with it.
        self._spent_rates = [
            each for each in self._known if any(each.per == rate.per for rate, _, _ in products)
        ]

    def _share(self, share: Amount) -> tuple[Amount, Target] | None:
        """看了全书的1/4, 其中女生占45% or 打八折, where the story has one whole."""
        wholes = [each for each in self._known if isinstance(each.value, Number) and not each.each]
        if share.unit or not 0 < share.size < 1 or not wholes or self._unread:
            return None
        whole, kind = wholes[0], self.told.problem.quantities[share.place].kind
        if whole.unit and whole.unit.kind in ("time", "calendar"):  # 3天修了1/6
            return None
        if wholes[1:] and not re.search("全|总", share.lead):
            return None
        part = whole.worth(Operation("*", whole.value, share.value), lead=share.lead, tail=share.tail)
        rest = Operation("*", whole.value, Operation("-", ONE, share.value))
        if kind == "discount":
            if len(self.stated) > 2 or not whole.is_money:
                return None
            cheaper = asking(whole, "比", "原价", "便宜", "了")
            self._found.append(Target(rest, whole.unit, ("便宜|降|省|优惠",), "", (cheaper,)))
            now = asking(whole, "现价", "是")
            return part, Target(part.value, whole.unit, ("现[价在]|折后",), "比|便宜|降|省|优惠", (now,))
        if named := _PART_OF.fullmatch(share.lead):
            part = part.worth(part.value, lead="其中", owner="", verb="有", thing=named[1])
            wording, needs = asking(part, named[1], "有"), naming(named[1])
        elif (
            share.verb
            and _THE_WHOLE.fullmatch(share.lead.partition(share.verb)[2])
            and share.verb not in "是为"
        ):
            part = part.worth(part.value, owner=share.owner, verb=share.verb, thing="")
            wording = asking(part, share.owner, share.verb)
            needs = naming(share.owner[-3:], share.verb.removesuffix("了"))
        else:
            return None
        return part, Target(part.value, whole.unit, needs, f"比|共|没|{NOW}", (wording,), may_cut=True)

    def _targets(self) -> Iterator[Target]:
        yield from outcomes(self.events, self.groups)
        changed = {id(each.value) for each in self._known if self.events.has_changed([each]) and each.is_held}
        for target in self._found:
            yield target.before_a_change() if id(target.value) in changed else target
        yield from shape_targets(self.told, self.stated)
        for group in self.groups:
            yield from compare(
                group, self.events.has_changed(group), self.told.story.has("相[向对背]|合[作做修]|同时")
            )
        for group in self.change_groups:
            yield from compare(group, has_changed=False)
        yield from self._quotients()
        yield from self._rest()
        yield from self._share_left()

    def _quotients(self) -> Iterator[Target]:
        totals = [stock.start for stock in self.events.stocks if not stock.changes]
        for other, total in pairwise(self.stated):  # 4小时行了240千米
            is_alone = sum(each.clause == other.clause for each in self.stated) == 2
            if (
                is_alone
                and other.clause == total.clause
                and not (is_relative(other) or is_relative(total) or total.each)
            ):
                yield from (
                    rates.quotients(total, other, len(self.stated) == 2)
                    if not other.measures_as(total)
                    else ()
                )
        for other in self.stated:
            is_one_of_several = any(
                each is not other and each.measures_as(other) and each.per == other.per
                for each in self.stated
            )
            if is_relative(other) or is_one_of_several or any(each is other for each in self._spent_rates):
                continue
            alike = [each for each in totals if other.place not in quantities_in(each.value)]
            for total in (each for each in alike if self.events.is_clear(each)):
                rivals = [each for each in alike if each.measures_as(total)]
                whole: Amount | None = total
                if rivals[1:]:
                    whole = together(rivals) if rivals in self.groups and total is rivals[0] else None
                if whole and sum(each.clause == other.clause for each in self.stated) <= 2:
                    yield from rates.quotients(whole, other, len(self.stated) == 2)

    def _rest(self) -> Iterator[Target]:
        """Of 有60人，其中男生24人."""
        parts = [each for each in self._known if "其中" in each.lead]
        if len(parts) == 1 and len(self.stated) == len(self._known) == 2:
            whole = self._known[0]
            if whole is not parts[0] and whole.measures_as(parts[0]):
                rest = Operation("-", whole.value, parts[0].value)
                yield Target(rest, whole.unit, ("其[余他它]",), "比", (asking(whole, "其余", "的", "有"),))

    def _share_left(self) -> Iterator[Target]:
        """The writer may ask what is left of a whole whose first share has gone."""
        share = next((each for each in self._unread if each.unit is None), None)
        if (
            share
            and is_a_loss(share)
            and not any(is_a_loss(each) for each in self.stated if each.place < share.place)
        ):
            is_all = [each for each in self.stated if each.clause == share.clause] == [share]
            has_more = any(each.place > share.place for each in self.stated)
            needs = ("剩", "分之", *["后"] * has_more)
            yield from [Target(Operation("-", ONE, share.value), None, needs, "比")] * is_all

    def _worded(self, target: Target) -> Target:
        """Only names that were read whole make a plain question."""
        used = quantities_in(target.value)
        is_plain = all(is_relative(each) or each.is_plain for each in self.stated if each.place in used)
        return target if is_plain else replace(target, wordings=())

    def _is_possible(self, target: Target) -> bool:
        steps = operations(target.value)
        if any(step.operator == "/" and not step.back.value for step in steps):
            return False
        amount = Amount(target.value, target.unit, (), "", "", 0)
        is_whole = target.unit is None or fits_its_unit(amount)
        numbers = [leaf.value for leaf in leaves(target.value)]
        if len(set(numbers)) < len(numbers) and target.value.value in numbers:  # a＋b－a is only b
            return False
        return is_askable(target.value) and is_whole and all(step.value > 0 for step in steps)


def _without(amounts: Sequence[Amount], others: Sequence[Amount]) -> list[Amount]:
    """By identity, since two equal amounts may be told of alike."""
    return [each for each in amounts if not any(each is other for other in others)]

"""What happens to a story's amounts, in order, and so what there is at the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solver.classroom.new_questions.amounts import Amount
from solver.classroom.new_questions.comparisons import names_of, together
from solver.classroom.new_questions.stories import quantities_in
from solver.classroom.new_questions.targets import AT_FIRST, NOW, Target, asking, naming
from solver.core.expression import Expression, Operation, Operator, joined
from solver.core.patterns import regex

_GAINS = regex("[来进入]|[买运收得捡]到|买回|上[车了]|加入|增加|降落|[生招添]了")
_NOT_GAINS = regex("[掉落]下来|[拿取倒]出")
_LOSES = regex(
    "[走去掉出]|下车|^[拿取拔吃喝用花付卖售剪截割锯丢破坏死扣烧送退看读修铺挖]|减少|离开|枯萎|弄丢|打碎"
)
_AGAIN = regex("[又再新]")
_LATER = regex("[又再新]|后来|然后|接着|过了|已经|现在|这时|[剩余]")
_MAKES = regex("^[买摘采收捡钓捉养种栽植做折写画存烤包织印得赚]")
_UNCOUNTED = regex("[0-9].*(?:一些|若干|一?部分|[了走来去出掉]几|全[部都]|[都全][走吃卖用飞]|同样多|一样多)")
_PRONOUN = regex("[他她我]$")


@dataclass
class Stock:
    """An amount that somebody has, and its changes in order."""

    start: Amount
    changes: list[tuple[Operator, Amount]] = field(default_factory=list)

    def after(self, start: Expression) -> Expression:
        for operator, change in self.changes:
            start = Operation(operator, start, change.value)
        return start

    @property
    def now(self) -> Expression:
        return self.after(self.start.value)


@dataclass
class Events:
    stocks: list[Stock] = field(default_factory=list)
    unclear: list[Amount] = field(default_factory=list)
    """Amounts that may change a stock, in a way that can't be told."""

    is_open: bool = False
    """Whether something happens that has no number: 又来了一些."""

    @property
    def changes(self) -> list[Amount]:
        return [change for stock in self.stocks for _, change in stock.changes]

    def is_clear(self, amount: Amount) -> bool:
        """Whether all that happens to amounts in this unit is known."""
        return not self.is_open and all(each.unit and not each.measures_as(amount) for each in self.unclear)

    def has_changed(self, group: Sequence[Amount]) -> bool:
        """Whether a question about these amounts has to say 原来. What was bought stays bought when eaten."""
        stocks = [stock for stock in self.stocks if any(stock.start is each for each in group)]
        ways = {way for stock in stocks for way, _ in stock.changes}
        return "+" in ways or (
            bool(stocks) and group[0].is_held and (bool(ways) or not self.is_clear(group[0]))
        )


def is_a_loss(amount: Amount) -> bool:
    return bool(_LOSES.search(amount.verb) or amount.verb.startswith("行"))


def follow(amounts: Sequence[Amount], unread: Sequence[Amount], story: str) -> Events:
    events = Events(unclear=list(unread), is_open=bool(_UNCOUNTED.search(story)))
    for amount in amounts:
        held = [stock for stock in events.stocks if stock.start.measures_as(amount)]
        if amount.each or (amount.is_money and amount.per and "买" not in amount.lead):
            continue
        if not held or _stands_beside(amount, held):
            events.stocks.append(Stock(amount))
        elif moves := _moves(amount, held):
            for operator, stock in moves:
                stock.changes.append((operator, amount))
        else:
            events.unclear.append(amount)
    return events


def _stands_beside(amount: Amount, held: Sequence[Stock]) -> bool:
    """运来梨 after 运来苹果 changes nothing."""
    if _LATER.search(amount.lead) or "其中" in amount.lead:
        return False
    verbs = {stock.start.verb.rstrip("了着") for stock in held if not stock.changes}
    return amount.verb.rstrip("了着") in (*verbs, "有", "")


def _moves(change: Amount, held: Sequence[Stock]) -> list[tuple[Operator, Stock]]:
    # What was spent or sold is no stock to take from.
    held = [stock for stock in held if not is_a_loss(stock.start)]
    if "给" in change.verb:
        return _handed_over(change, held)
    stock = _changed_by(change, held)
    way = stock and _way(change, stock.start)
    if (
        stock and way == "+" and stock.start.place in quantities_in(change.value)
    ):  # 录入了它的4/9 adds nothing.
        return []
    return [(way, stock)] if stock and way else []


def _way(change: Amount, start: Amount) -> Operator | None:
    verb = change.verb
    if change.is_money and "卖" in change.lead:
        return "+"
    if change.is_money and "买" in change.lead:
        return "-"
    if verb.startswith("还"):
        return "-" if start.verb.startswith("借") else "+" if "来" in verb else None
    if _NOT_GAINS.search(verb):
        return "-"
    if _GAINS.search(verb):
        return "+"
    if _LOSES.search(verb):
        return "-"
    is_more_of_it = verb == start.verb or _MAKES.match(verb)
    return "+" if is_more_of_it and _AGAIN.search(change.lead) else None


def _changed_by(change: Amount, held: Sequence[Stock]) -> Stock | None:
    """The one stock whose thing or owner the change names, or the only one there is."""
    for name in ("thing", "owner"):
        named = [stock for stock in held if _mentions(change, getattr(stock.start, name))]
        held = named or held
    if len(held) != 1:
        return None
    thing = held[0].start.thing
    is_of_another = thing and change.thing and not change.is_money and change.thing not in thing
    return None if is_of_another and thing not in change.words else held[0]


def _mentions(change: Amount, name: str) -> bool:
    return bool(name) and (name in change.words or (len(name) > 3 and name[-2:] in change.lead))


def _handed_over(change: Amount, held: Sequence[Stock]) -> list[tuple[Operator, Stock]]:
    giver, _, taker = change.lead.rpartition("给")
    held = [stock for stock in held if not change.tail or stock.start.thing in change.tail]
    if len(held) == 1:
        owner = held[0].start.owner
        is_given = _PRONOUN.search(taker) or (owner and owner in taker)
        return [("+" if is_given else "-", held[0])]
    givers, takers = ([s for s in held if s.start.owner and s.start.owner in side] for side in (giver, taker))
    if len(givers) != 1 or len(takers) > 1 or givers == takers:
        return []
    return [("-", givers[0]), *(("+", each) for each in takers)]


def outcomes(events: Events, groups: Sequence[Sequence[Amount]]) -> Iterator[Target]:
    """What each changed stock has come to, what a group now makes, and how much went in all."""
    for stock in events.stocks:
        start = stock.start
        if not stock.changes or not events.is_clear(start):
            continue
        group = next((group for group in groups if any(each is start for each in group)), None)
        others = [each for each in events.stocks if each is not stock and each.start.measures_as(start)]
        if others and not group and not start.thing:
            continue
        name = names_of(group)[group.index(start)] if group else start.thing if others else ""
        yield _at_the_end(stock, name)
        taken = [change for operator, change in stock.changes if operator == "-"]
        if len(taken) == len(stock.changes) > 1 and len({change.verb for change in taken}) == 1:
            verb = taken[0].verb.removesuffix("了")
            verb = "花" if start.is_money and verb == "买" else verb
            total = joined("+", [change.value for change in taken])
            wording = asking(start, "一共", verb, "了", thing=name)
            yield Target(total, start.unit, ("共", *naming(verb, name)), f"比|{NOW}", (wording,))
    for group in groups:
        yield from _all_at_the_end(events, group)


def _at_the_end(stock: Stock, name: str) -> Target:
    start = stock.start
    has_only_lost = all(operator == "-" for operator, _ in stock.changes)
    owner = name if name not in ("", start.thing) else start.owner * (start.verb == "有" and not start.per)
    thing = start.thing if name == start.thing or (start.unit and start.unit.counts) else ""
    wordings = [asking(start, "现在", owner, "还" * has_only_lost, "有", thing=thing)]
    if has_only_lost:
        wordings.insert(0, asking(start, owner, "还剩", thing=thing))
    if not name:
        wordings.append(asking(start, "还剩" if has_only_lost else "现在有"))
    bars = f"比|后|{AT_FIRST}" + ("|共|和" if name else "")
    return Target(stock.now, start.unit, (NOW, *naming(name)), bars, tuple(wordings))


def _all_at_the_end(events: Events, group: Sequence[Amount]) -> Iterator[Target]:
    stocks = [stock for stock in events.stocks if any(stock.start is each for each in group)]
    changes = [id(change) for stock in stocks for _, change in stock.changes]
    total = together(group)
    if total and events.is_clear(total) and changes and len(set(changes)) == len(changes):
        value = total.value
        for stock in stocks:
            value = stock.after(value)
        wording = asking(total, "现在", total.owner, "一共", "有", thing=total.thing)
        yield Target(value, total.unit, (NOW, "共", *naming(*names_of(group))), f"比|{AT_FIRST}", (wording,))

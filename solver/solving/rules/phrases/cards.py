"""Numbers made of given digits: `用4、0、6、9组成的最小四位数`."""

from collections.abc import Iterator
from dataclasses import replace

from solver.solving.rules.phrases.claims import Said, asks
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.kinds import whole
from solver.solving.rules.phrases.values import Kind, Value

_MOST_CARDS = 12


def _arrangements(cards: list[int], length: int, falling: bool) -> Iterator[str]:
    if not length:
        yield ""
        return
    for card in sorted(set(cards), reverse=falling):
        rest = cards.copy()
        rest.remove(card)
        yield from (f"{card}{tail}" for tail in _arrangements(rest, length - 1, falling))


@phrase("cards", "<list>")
def _cards(at: Context, values: tuple[Value, ...]) -> list[int] | None:
    return [each.whole for each in values] if all(each.whole < 10 for each in values) else None


@phrase("cards", "<lots>")
def _repeated_cards(at: Context, lots: tuple[tuple[int, Value], ...]) -> list[int] | None:
    is_digits = all(each.whole < 10 and count <= _MOST_CARDS for count, each in lots)
    return [each.whole for count, each in lots for _ in range(count)] if is_digits else None


def _made_from(cards: list[int], kind: Kind) -> Kind | None:
    length = len(str(kind.high)) if kind.high and kind.step else len(cards)
    if not length <= len(cards) <= _MOST_CARDS or (kind.step or 1) < 1:
        return None

    def listed(falling: bool) -> Iterator[Value]:
        for first in sorted(set(cards) - {0}, reverse=falling):
            rest = cards.copy()
            rest.remove(first)
            yield from (Value.of(int(f"{first}{tail}")) for tail in _arrangements(rest, length - 1, falling))

    def uses_them(number: int) -> bool:
        return len(str(number)) == length and all(
            str(number).count(d) <= cards.count(int(d)) for d in str(number)
        )

    made = replace(whole(uses_them), listed=listed)
    return replace(made & kind, of=made)


_WITH_CARDS = "[用由]?(数字)?<cards>(这?.个数字?|这?.张(数字)?卡片)?"
_WITH_CARDS += "(可以|能)?[组排摆]成的?(一个)?(没有重复数字的|不同的)?"


@phrase("kind", f"{_WITH_CARDS}<kind>")
def _from_cards(at: Context, cards: list[int], kind: Kind) -> Kind | None:
    return _made_from(cards, kind)


@phrase("clause", f"{_WITH_CARDS}<noun>")
def _introduces_cards(at: Context, cards: list[int], kind: Kind) -> Said | None:
    return Said(subject=made) if (made := _made_from(cards, kind)) else None


@asks("[用由](数字)?<cards>(这?.个数字?)?(一共|共)?(可以|能)[组排摆]成<a>个(没有重复数字的|不同的)?<kind>")
def _how_many_made(at: Context, cards: list[int], kind: Kind) -> int | None:
    made = _made_from(cards, kind)
    return len(made.members() or ()) if made else None

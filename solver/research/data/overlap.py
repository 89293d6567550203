"""Keeping validation and test problems out of training."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from solver.core.paths import ASSETS
from solver.language.script import simplify
from solver.research.data.rows import Row

_AMOUNTS = re.compile(r"[0-9]+(?:[./][0-9]+)?")
_NUMBERS = re.compile("[0-9]+")


def fingerprint(text: str) -> str:
    """The text without its punctuation, spaces and script."""
    return "".join(filter(str.isalnum, simplify(text))).lower()


def outline(text: str) -> str:
    """The fingerprint without its digits."""
    return _NUMBERS.sub("", fingerprint(text))


class HeldOut:
    """Validation and test problems: those given, and those of every public set, installed or not."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._digests = _public_digests() | {digest for row in rows for digest in digests(row.text)}

    def matches(self, text: str, *, whatever_numbers: bool) -> bool:
        exact, loose = digests(text)
        return (loose if whatever_numbers else exact) in self._digests


def digests(text: str) -> tuple[str, str]:
    """Of the fingerprint and of the outline: they identify a row, and hold none of its text."""
    exact, loose = (
        hashlib.sha256(form.encode()).hexdigest()[:12] for form in (fingerprint(text), f"#{outline(text)}")
    )
    return exact, loose


@cache
def _public_digests() -> frozenset[str]:
    listed = json.loads((ASSETS / "data" / "held-out-digests.json").read_text(encoding="utf-8"))
    return frozenset(digest for digests in listed.values() for digest in digests.split())


class NearMatches:
    """Finds a few texts again in other words, by the pairs of characters and the numbers they share."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [(text, _pairs(text), set(_AMOUNTS.findall(text))) for text in texts]
        self._holders: dict[str, list[int]] = {}
        for index, (_, pairs, _) in enumerate(self._texts):
            for pair in pairs:
                self._holders.setdefault(pair, []).append(index)

    def find(self, text: str) -> str | None:
        pairs, numbers = _pairs(text), set(_AMOUNTS.findall(text))
        shared = Counter(index for pair in pairs for index in self._holders.get(pair, ()))
        for index, count in shared.most_common(5):
            other, other_pairs, other_numbers = self._texts[index]
            # Textbook wording recurs by itself, so it takes fewer words where the numbers recur too.
            same = len(numbers & other_numbers) / max(2, len(other_numbers))
            if 2 * count / (len(pairs) + len(other_pairs)) >= 0.8 - 0.4 * same:
                return other
        return None


def _pairs(text: str) -> set[str]:
    return {first + second for first, second in pairwise(outline(text))}

"""Keeping validation and test problems out of training."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache

from solver.core.paths import ASSETS
from solver.language.script import simplify
from solver.research.data.rows import Row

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

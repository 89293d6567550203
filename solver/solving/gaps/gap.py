"""A gap, and the form of a question in which the checks look for one."""

import re
from typing import NamedTuple, Self

from solver.core.messages import Message
from solver.core.paper import Item, ItemType
from solver.core.patterns import regex
from solver.language.folding import fold, visible
from solver.language.sentences import count_numbers

CLAUSE_START = r"(?:^|(?<=[,.。:;?!()]))"
CLAUSE_END = r"(?=[,;。?]|\.(?!\d)|$)"

_SPACES_BESIDE_WORDS = regex(r"(?<![\d\s])\s+|(?<=\d)\s++(?!\d)")
_MAX_QUOTE = 20


class Gap(NamedTuple):
    message: Message
    fatal: bool
    """No answer should be shown at all."""


class Wording(NamedTuple):
    spaced: str
    written: str
    """With no spaces but those between two numbers."""
    folded: str
    states_little: bool
    """Fewer than two amounts: too few to work with, if anything else is missing."""
    item: Item | None

    @classmethod
    def of(cls, body: str, item: Item | None = None) -> Self:
        spaced = visible(body).strip()
        written = _SPACES_BESIDE_WORDS.sub("", spaced)
        return cls(spaced, written, fold(written), count_numbers(written) < 2, item)

    @property
    def declared_type(self) -> ItemType | None:
        return self.item.type if self.item else None

    def has(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.folded) is not None

    def quote(self, pattern: re.Pattern[str]) -> str | None:
        """What the pattern finds, in the teacher's own characters."""
        match = pattern.search(self.folded)
        return self.written[match.start() : match.end()][:_MAX_QUOTE] if match else None

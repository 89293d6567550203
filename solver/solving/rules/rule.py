"""What every rule is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, Self

from solver.core.answers import Answer
from solver.core.messages import Message, translate
from solver.core.paper import Item, Method
from solver.core.patterns import regex
from solver.core.program import Program
from solver.core.solution import Solution, Working
from solver.language import script
from solver.language.folding import HAN, fold, visible
from solver.language.latex import without_latex
from solver.language.lexicon import EMPTY_BRACKETS, FRACTION_BLANK

_BLANK = regex(rf"({FRACTION_BLANK})|{EMPTY_BRACKETS}|_+|\[ {{1,30}}\]|【 {{0,30}}】")
_IDLE_SPACE = regex(r"(?<![0-9\s])\s+|(?<!\s)\s+(?![0-9\s])")
_SHAPES = str.maketrans(dict.fromkeys("☐▢⬜", "□") | dict.fromkeys("◯⚪", "○") | {"\n": " ", "\t": " "})
_WIDE_GAP = regex(
    r"(?<![\s,，。;；=＝])(?:\s{2,}+|\u3000)(?![\s_,，。;；=＝])|(?<![\s,，。;；=＝])\s{3,}+(?=_\w)"
)
_HAN = regex(HAN)
_STOPS = " ,.。;?!"


@dataclass(frozen=True)
class Finding:
    answers: tuple[Answer, ...]
    """One for each blank or thing asked, in order. A rule that tests the options sets `choice` itself."""
    working: Working = field(default_factory=Working)
    """Without a sentence, the key says `答：` and the answer."""
    doubts: tuple[Message, ...] = ()
    """Any makes the item `check`."""
    written: str = ""
    """The whole answer, where that isn't each one joined by 、: `131……3`, `x＝3`."""
    methods: tuple[Method, ...] = ()
    """The ways of working that the working shows."""
    program: Program | None = None
    confidence: float = 1.0
    """Less where the generator read some of it."""
    solution: Solution | None = None
    """Where the rule has assembled its own, which stands if the finding is for the whole item."""

    @classmethod
    def of(cls, solution: Solution) -> Self:
        working = solution.workings.get("mainland", Working()).model_copy(update={"sentence": ""})
        written = solution.written_answer
        return cls(
            solution.answers,
            working,
            solution.doubts,
            written,
            (),
            solution.program,
            solution.confidence,
            solution,
        )

    @classmethod
    def joined(cls, findings: Sequence["Finding"]) -> Self:
        workings = [finding.working for finding in findings]
        return cls(
            answers=tuple(answer for finding in findings for answer in finding.answers),
            working=Working(
                notes=tuple(dict.fromkeys(note for working in workings for note in working.notes)),
                steps=tuple(line for working in workings for line in working.steps or working.combined),
                columns=tuple(grid for working in workings for grid in working.columns),
            ),
            doubts=tuple({str(doubt): doubt for finding in findings for doubt in finding.doubts}.values()),
            confidence=min(finding.confidence for finding in findings),
            written="；".join(finding.printed for finding in findings),
            methods=tuple(
                way for way in findings[0].methods if all(way in each.methods for each in findings)
            ),
        )

    @property
    def printed(self) -> str:
        return self.written or "、".join(answer.printed for answer in self.answers)


class Solvers(Protocol):
    def by_rule(self, query: "Query") -> Finding | None:
        """From any rules that between them answer all of it."""

    def by_model(self, item: Item) -> Solution:
        """From the generator alone, which this loads."""


@dataclass(frozen=True)
class Query:
    """An item, one of its clauses, or any text that a rule wants solved on the way."""

    text: str
    """Simplified, half-width and lower case, with no final stop. `( )` and `____` are `_`, and a blank for a
    fraction is `_/_`; □ and ○ stay. A space is left only between two digits."""
    written: str
    """The teacher's own characters, one for each of `text`."""
    item: Item
    """Where it comes from: the type, grade, methods and options."""
    solvers: Solvers
    before: str = ""
    """The `text` of the item's earlier clauses, whose subject this one may share."""
    is_whole: bool = False

    @classmethod
    def of(cls, item: Item, solvers: Solvers) -> Self:
        return cls(*_spelt(item.body), item, solvers, is_whole=True)

    def about(self, text: str) -> "Query":
        """Other words, on the same paper, with no options, type or method of their own."""
        item = Item(text=text, body=text, grade=self.item.grade)
        return Query(*_spelt(text), item, self.solvers)

    def solve(self, text: str) -> Finding | None:
        """What the rules make of other words."""
        return self.solvers.by_rule(self.about(text))

    def clause(self, start: int, end: int) -> "Query":
        text, written = _trimmed(self.text[start:end], self.written[start:end])
        return replace(self, text=text, written=written, before=self.text[:start], is_whole=False)

    def as_item(self) -> Item:
        if self.is_whole:
            return self.item
        text = self.written.replace("_", "（ ）")
        changes = {"text": text, "body": text, "choices": (), "included_answer": None, "doubt": None}
        return self.item.model_copy(update=changes)

    def quote(self, span: tuple[int, int]) -> str:
        return self.written[span[0] : span[1]]

    def own(self, words: str) -> str:
        """These words of `text` in the teacher's characters."""
        start = self.text.find(words)
        return words if start < 0 else self.quote((start, start + len(words)))

    @property
    def context(self) -> str:
        """What the headings above the item say, and the item itself, folded."""
        return script.fold("。".join([self.item.section or "", *self.item.instructions, self.item.text]))

    @cached_property
    def is_traditional(self) -> bool:
        return script.script_for(self.item) == "zh-Hant"

    def say(self, key: str, /, **details: object) -> str:
        """Words for the working, in the item's script."""
        return translate(key, script.script_for(self.item), **details)


Rule = Callable[[Query], Finding | None]
"""None unless the rule accounts for every word of the query. It may raise SuanshuError to the same effect."""


def found(answers: Sequence[Answer], *steps: str, written: str = "") -> Finding:
    return Finding(tuple(answers), Working(steps=steps), written=written)


def _spelt(body: str) -> tuple[str, str]:
    written = without_latex(visible(body)).translate(_SHAPES)
    for blank in reversed(list(_BLANK.finditer(fold(written)))):
        written = written[: blank.start()] + ("_/_" if blank[1] else "_") + written[blank.end() :]
    # Blanks set out in a row are clauses of their own.
    cells = _WIDE_GAP.split(written.strip())
    if len(cells) > 1 and all("_" in cell and _HAN.search(cell) for cell in cells):
        written = "；".join(cells)
    for space in reversed(list(_IDLE_SPACE.finditer(fold(written)))):
        written = written[: space.start()] + written[space.end() :]
    written = " ".join(written.split())
    return _trimmed(script.fold(fold(written)), written)


def _trimmed(text: str, written: str) -> tuple[str, str]:
    start, end = len(text) - len(text.lstrip(" ,。;?!")), len(text.rstrip(_STOPS))
    return text[start:end], written[start:end]

"""What holds for an item because of where it stands: its section, type, instructions and stem."""

from dataclasses import dataclass, replace
from typing import Self

from solver.core.paper import PICTURE, ItemType
from solver.core.patterns import regex
from solver.language.folding import fold
from solver.language.sentences import count_numbers, share_units, share_words
from solver.papers.sheets.boilerplate import could_be_heading
from solver.papers.sheets.instructions import (
    Demands,
    asks_more,
    clauses_of,
    demands,
    find_instructions,
    methods_named,
    sets_task_for_each,
    type_named,
)
from solver.papers.sheets.labels import Rank
from solver.papers.sheets.lines import join_lines
from solver.papers.sheets.outline import Node

_SHOWS_SOMETHING = regex(f"[{PICTURE}图表]")
_MOST_HEADINGS = 12


@dataclass(frozen=True)
class Context:
    path: tuple[Node, ...] = ()
    section: str | None = None
    grade: int | None = None
    type: ItemType | None = None
    task: str = ""
    """A heading without which the things under it ask nothing: `化简比`."""
    topic: str = ""
    """The title, until a heading says what to do. `乘法与估算` doesn't make every sum an estimate."""
    headings: tuple[str, ...] = ()
    stem: str = ""
    is_stem_certain: bool = True
    """Text above a list of whole items may be a mere introduction."""

    @classmethod
    def under(cls, title: str, grade: int | None) -> Self:
        lasting = [clause for clause in clauses_of(title) if methods_named(clause) == ["remainder"]]
        return cls(grade=grade, topic=title, headings=(*lasting, *find_instructions(title)))

    @property
    def lists_statements(self) -> bool:
        """Whether `3×4＝12` is an item as it stands, and not a sum with its answer."""
        return self.type in ("truth", "equation", "comparison", "drawing")

    def enter(self, node: Node) -> Self:
        context = replace(self, path=(*self.path, node)) if node.label else self
        if not node.heading:
            return context
        name = node.heading.rstrip("。：:. ")
        is_remark = find_instructions(name) and (self.section or not type_named(name))
        if node.rank < Rank.ITEM and (node.label or not is_remark):
            context = replace(context, section=(node.label.written if node.label else "") + name)
        return replace(
            context,
            type=type_named(node.heading) or self.type,
            task=node.heading if sets_task_for_each(node.heading) else "",
            topic="",
            headings=(*self.headings, node.heading)[-_MOST_HEADINGS:],
        )

    def told(self, text: str) -> Self:
        """After a remark that may say how to answer."""
        found = find_instructions(text)
        if self.section and could_be_heading(text) and not _SHOWS_SOMETHING.search(fold(text)):
            found += [clause for clause in clauses_of(text) if asks_more(clause, over_a_sum=False)]
        if not found:
            return self
        others = [heading for heading in self.headings if heading not in found]
        return replace(self, headings=(*others, *found)[-_MOST_HEADINGS:])

    def with_stem(self, stem: str, *, is_certain: bool) -> Self:
        context = self.told(stem)
        if could_be_heading(stem) and (kind := type_named(stem)):
            context = replace(context, type=kind, headings=(*context.headings, stem)[-_MOST_HEADINGS:])
        if not is_certain and not count_numbers(stem) and not _SHOWS_SOMETHING.search(fold(stem)):
            return context
        above = self.stem if self.is_stem_certain or _needs_stem(stem, self.stem) else ""
        return replace(context, stem=join_lines([above, stem]), is_stem_certain=is_certain)

    def stem_for(self, story: str, *, is_drill: bool) -> str:
        is_needed = self.is_stem_certain or (not is_drill and _needs_stem(story, self.stem))
        return self.stem if is_needed else ""

    def demands_on(self, number: int, *, is_starred: bool, is_sum: bool) -> Demands:
        topic = (self.topic,) if methods_named(self.topic) else ()
        return demands((*topic, *self.headings), number, is_starred, is_sum)

    @property
    def label(self) -> str | None:
        """`1`, `1(2)`, or `三` where a section is itself the question."""
        named = [node for node in self.path if node.label and node.label.name]
        items = [node for node in named if node.rank >= Rank.ITEM]
        if named and named[0].lines and not named[0].heading and not (items and items[0].rank == Rank.ITEM):
            items = named
        names = [node.label.name for node in items if node.label]
        return names[0] + "".join(f"({name})" for name in names[1:]) if names else None


def _needs_stem(story: str, stem: str) -> bool:
    has_facts = count_numbers(stem) > 1 or _SHOWS_SOMETHING.search(fold(stem)) or share_units(story, stem)
    return share_words(story, stem) or (count_numbers(story) < 2 and bool(has_facts))

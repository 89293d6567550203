"""From an outline to its questions, each with the stem and the instructions above it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from solver.core.paper import PICTURE, Section
from solver.core.patterns import regex
from solver.language.folding import fold
from solver.language.sentences import asks, asks_value, count_numbers, is_whole_problem, share_words
from solver.papers.sheets.bare_lists import cut_bare_problems
from solver.papers.sheets.blanks import empty_blanks
from solver.papers.sheets.boilerplate import could_be_heading, is_encouragement, is_heading
from solver.papers.sheets.context import Context
from solver.papers.sheets.drafts import Draft, divide
from solver.papers.sheets.instructions import clauses_of, type_named
from solver.papers.sheets.item_text import ItemWriter, Placed
from solver.papers.sheets.labels import Rank
from solver.papers.sheets.outline import Node
from solver.papers.sheets.parts import refers_back
from solver.papers.sheets.source import Source
from solver.papers.sheets.sublists import absorb_sublists

_HEADING_ON_SAME_LINE = regex(r"[^\d\s:。]{2,16}[:。\s]\s*")
_LEADS_TO_PARTS = regex(r"各|分别|下[列面]|:$")
_MAX_STEM = 2000
_COMPARED_WITH = regex(r"(?:比|是|占|相当于)([^\d,。]{2,8}?)(?:的|多|少|贵|便宜)")


def _number_parts(placed: Iterator[Placed]) -> Iterator[Placed]:
    """Several questions under the label `2` become `2(1)`, `2(2)` and so on."""
    for _, members in groupby(placed, lambda item: item.path):
        siblings = list(members)
        for number, (question, path) in enumerate(siblings, 1):
            if question.label and len(siblings) > 1:
                question = question.model_copy(update={"label": f"{question.label}({number})"})
            yield Placed(question, path)


class Collector:
    """Walks an outline. What is no item goes to `set_aside`, and each heading to `sections`."""

    def __init__(
        self,
        set_aside: list[str],
        source: Source,
        *,
        is_one_problem: bool = False,
        is_bare_list: bool = False,
    ) -> None:
        self.sections: list[Section] = []
        self._set_aside = set_aside
        self._is_one_problem = is_one_problem
        self._is_bare_list = is_bare_list
        self._writer = ItemWriter(source)
        self._facts: list[str] = []

    def collect(self, root: Node, context: Context) -> list[Placed]:
        return list(_number_parts(self._visit(root, context, [])))

    def _visit(self, node: Node, context: Context, earlier_facts: list[str]) -> Iterator[Placed]:
        self._take_heading(node)
        section, context = context.section, context.enter(node)
        if context.section and context.section != section:
            self.sections.append(_section(context.section, node))
        if not context.lists_statements or node.rank >= Rank.ITEM:
            absorb_sublists(node, expects_choices=context.type == "choice")
        rest = cut_bare_problems(node) if self._is_bare_list and node.label and not node.heading else None
        yield from self._visit_own(node, context, earlier_facts)
        if rest:
            sections = tuple(above for above in context.path if above.heading)
            yield from self._visit(rest, replace(context, path=sections, stem=""), [])

    def _visit_own(self, node: Node, context: Context, earlier_facts: list[str]) -> Iterator[Placed]:
        is_item = (
            node.label is not None and not node.heading and (node.rank >= Rank.ITEM or not node.children)
        )
        is_numbered = self._is_one_problem or is_item
        drafts = divide(
            node.lines,
            is_numbered=is_numbered,
            has_results=not context.lists_statements,
            has_cells=bool(context.task),
        )
        stem = (
            drafts.pop()
            if node.children and drafts and _is_stem(drafts[-1], node.children[0], is_numbered)
            else None
        )
        self._facts = earlier_facts
        self._writer.enter(node)
        for index, draft in enumerate(drafts):
            if not (draft.follows_on or (index == 0 and _leans_on(self._facts, draft, context))):
                self._facts = []
            is_preamble = bool(node.heading and node.children) and not draft.sets_task
            if not is_preamble and _is_question(draft, context, stands_for_item=is_numbered and index == 0):
                self._set_aside += draft.answer
                placed, self._facts = self._writer.write(
                    draft, context, self._facts, is_only=len(drafts) == 1
                )
                yield from placed
            else:
                self._set_aside += draft.story + draft.answer
                context = context.told(draft.text)
        if node.label and not (node.lines or node.children or node.heading):
            self._set_aside.append(node.label.written)
        if stem:
            self._set_aside += stem.answer
            context = self._with_stem(context, stem.text, is_certain=is_numbered)
        elif node.children and drafts and is_numbered:
            context = self._with_stem(context, "".join(self._facts), is_certain=True)
        yield from self._visit_children(node, context)

    def _visit_children(self, node: Node, context: Context) -> Iterator[Placed]:
        facts: list[str] = []
        is_item = node.label is not None and node.rank >= Rank.ITEM and not node.heading
        for child in node.children:
            is_part = child.rank >= Rank.PART and (is_item or bool(context.stem))
            yield from self._visit(child, context, facts if is_part else [])
            facts = self._facts
            # A line of its own that says how to answer holds for all that follows it.
            if child.label is None and not child.children and not child.lines:
                context = context.told(child.heading)

    def _take_heading(self, node: Node) -> None:
        """`一、口算：36÷4＝`"""
        first = node.lines[0] if node.lines else None
        if node.label and node.rank < Rank.ITEM and not node.heading and isinstance(first, str):
            lead = _HEADING_ON_SAME_LINE.match(fold(first))
            if lead and is_heading(first[: lead.end()].strip()):
                node.heading, node.lines[0] = first[: lead.end()].strip(), first[lead.end() :]
                self._set_aside.append(node.label.written + node.heading)

    def _with_stem(self, context: Context, stem: str, *, is_certain: bool) -> Context:
        if not is_certain or len(stem) > _MAX_STEM:
            self._set_aside.append(stem)
        return context if len(stem) > _MAX_STEM else context.with_stem(stem, is_certain=is_certain)


def _section(name: str, node: Node) -> Section:
    heading = next(iter(clauses_of(node.heading)), node.heading)
    rest = node.heading.partition(heading)[2].strip("。：:.，, ")
    is_in_brackets = re.fullmatch(r"\([^()]*\)", fold(rest))
    return Section(
        name=name,
        label=node.label.name if node.label else "",
        heading=heading,
        instruction=rest[1:-1] if is_in_brackets else rest,
        marks=node.marks,
        span=node.heading_span,
    )


def _is_stem(draft: Draft, first_child: Node, is_numbered: bool) -> bool:
    if is_encouragement(draft.text):
        return False
    if not draft.sets_task or (could_be_heading(draft.text) and type_named(draft.text) and not draft.choices):
        return True
    if draft.is_drill or draft.choices:
        return False
    if (
        not is_numbered
        and is_whole_problem(draft.text)
        and is_whole_problem(first_child.text)
        and asks_value(draft.text)
    ):
        return False  # Its 各 or 分别 leads to no parts: the next line just has a label.
    is_introduction = not asks_value(draft.text) and (is_numbered or not count_numbers(draft.text))
    return is_introduction or bool(_LEADS_TO_PARTS.search(fold(draft.text)[-12:]))


def _is_question(draft: Draft, context: Context, *, stands_for_item: bool) -> bool:
    """A statement counts too, so that it gets a reason, unless it is a mere remark."""
    if not draft.story or (is_encouragement(draft.text) and not stands_for_item):
        return False
    has_content = count_numbers(draft.text) > 0 or PICTURE in draft.text
    if (
        stands_for_item
        or context.lists_statements
        or draft.is_drill
        or draft.choices
        or asks_value(draft.text)
    ):
        return True
    if asks(draft.text):
        return has_content or draft.follows_on or "?" in fold(draft.text)
    return count_numbers(draft.text) > 1 or draft.text == PICTURE or bool(empty_blanks(draft.text).answers)


def _leans_on(facts: list[str], draft: Draft, context: Context) -> bool:
    """Whether a part needs the facts that the part before it stated."""
    if not facts or draft.is_drill or context.type == "truth" or "=" in fold(draft.text):
        return False
    numbers, told = count_numbers(draft.text), "".join(facts)
    # `比科技书少30本`, where only the part before says how many 科技书 there are.
    compared = " ".join(_COMPARED_WITH.findall(fold(draft.text))) if numbers else draft.text
    if context.stem and share_words(compared, told, apart_from=context.stem):
        return True
    lacks_facts = numbers + count_numbers(context.stem) < 2
    is_related = not numbers or share_words(draft.text, told)
    return numbers < 2 and (refers_back(draft.text) or (lacks_facts and is_related))

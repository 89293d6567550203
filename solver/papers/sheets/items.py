"""From an outline to its questions, each with the stem and the instructions above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from solver.core.paper import PICTURE, Item
from solver.language.folding import fold
from solver.language.latex import without_latex
from solver.language.sentences import (
    asks,
    asks_value,
    count_numbers,
    is_whole_problem,
    share_units,
    share_words,
)
from solver.papers.sheets.answers import empty_blanks, final_answers, question_in_template
from solver.papers.sheets.bare_lists import cut_bare_problems
from solver.papers.sheets.boilerplate import (
    find_instructions,
    follow_instructions,
    is_heading,
    special_task,
    with_instructions,
)
from solver.papers.sheets.drafts import Draft, divide
from solver.papers.sheets.labels import Rank
from solver.papers.sheets.lines import join_lines
from solver.papers.sheets.outline import Node
from solver.papers.sheets.parts import refers_back, split_parts
from solver.papers.sheets.sublists import absorb_sublists
from solver.papers.sheets.tables import spell_out_tables

_HEADING_ON_SAME_LINE = re.compile(r"[^\d\s:。]{2,16}[:。\s]\s*")
_LEADS_TO_PARTS = re.compile(r"各|分别|下[列面]|:$")
_COMPARED_WITH = re.compile(r"(?:比|是|占|相当于)([^\d,。]{2,8}?)(?:的|多|少|贵|便宜)")
_SHOWS_SOMETHING = re.compile(f"[{PICTURE}图表]")
_MAX_STEM = 2000


class Placed(NamedTuple):
    """A question and the numbered nodes above it, by which a key finds it."""

    question: Item
    path: tuple[Node, ...]


@dataclass(frozen=True)
class _Context:
    path: tuple[Node, ...] = ()
    section: str | None = None
    task: str = ""
    instructions: tuple[str, ...] = ()
    stem: str = ""
    is_stem_certain: bool = True
    """Text above a list of whole items may be a mere introduction."""


def collect_questions(
    root: Node,
    set_aside: list[str],
    *,
    title: str = "",
    is_one_problem: bool = False,
    is_bare_list: bool = False,
) -> list[Placed]:
    context = _Context(instructions=tuple(find_instructions(title)))
    return list(_number_parts(_Collector(set_aside, is_one_problem, is_bare_list).visit(root, context, [])))


def _number_parts(placed: Iterator[Placed]) -> Iterator[Placed]:
    """Several questions under the label `2` become `2(1)`, `2(2)` and so on."""
    for _, members in groupby(placed, lambda item: item.path):
        siblings = list(members)
        for number, (question, path) in enumerate(siblings, 1):
            if question.label and len(siblings) > 1:
                question = question.model_copy(update={"label": f"{question.label}({number})"})
            yield Placed(question, path)


class _Collector:
    def __init__(self, set_aside: list[str], is_one_problem: bool, is_bare_list: bool) -> None:
        self._set_aside = set_aside
        self._is_one_problem = is_one_problem
        self._is_bare_list = is_bare_list
        self._facts: list[str] = []

    def visit(self, node: Node, context: _Context, earlier_facts: list[str]) -> Iterator[Placed]:
        self._take_heading(node)
        context = _enter(node, context)
        if not context.task or node.rank >= Rank.ITEM:
            absorb_sublists(node)
        rest = cut_bare_problems(node) if self._is_bare_list and node.label and not node.heading else None
        yield from self._visit_own(node, context, earlier_facts)
        if rest:
            sections = tuple(above for above in context.path if above.heading)
            yield from self.visit(rest, replace(context, path=sections, stem=""), [])

    def _visit_own(self, node: Node, context: _Context, earlier_facts: list[str]) -> Iterator[Placed]:
        is_item = (
            node.label is not None and not node.heading and (node.rank >= Rank.ITEM or not node.children)
        )
        is_numbered = self._is_one_problem or is_item
        drafts = divide(node.lines, is_numbered=is_numbered, has_results=not context.task)
        if node.box and drafts:
            _use_box(node.box, drafts[0])
        stem = (
            drafts.pop()
            if node.children and drafts and _is_stem(drafts[-1], node.children[0], is_numbered)
            else None
        )
        self._facts = earlier_facts
        for index, draft in enumerate(drafts):
            if not (draft.follows_on or (index == 0 and _leans_on(self._facts, draft, context))):
                self._facts = []
            if _is_question(draft, context, stands_for_item=is_numbered and index == 0):
                yield from self._questions(draft, context)
            else:
                self._set_aside += draft.story + draft.answer
                context = replace(context, instructions=with_instructions(context.instructions, draft.text))
        if node.label and not (node.lines or node.children or node.heading):
            self._set_aside.append(node.label.written)
        if stem:
            self._set_aside += stem.answer
            context = self._with_stem(context, stem.text, is_certain=is_numbered)
        elif node.children and drafts and is_numbered:
            context = self._with_stem(context, "".join(self._facts), is_certain=True)
        yield from self._visit_children(node, context)

    def _visit_children(self, node: Node, context: _Context) -> Iterator[Placed]:
        facts: list[str] = []
        is_item = node.label is not None and node.rank >= Rank.ITEM and not node.heading
        for child in node.children:
            is_part = child.rank >= Rank.PART and (is_item or bool(context.stem))
            yield from self.visit(child, context, facts if is_part else [])
            facts = self._facts
            # A line of its own that says how to answer holds for all that follows it.
            if child.label is None and not child.children and not child.lines:
                instructions = with_instructions(context.instructions, child.heading)
                context = replace(context, instructions=instructions)

    def _take_heading(self, node: Node) -> None:
        """`一、口算：36÷4＝`"""
        first = node.lines[0] if node.lines else None
        if node.label and node.rank < Rank.ITEM and not node.heading and isinstance(first, str):
            lead = _HEADING_ON_SAME_LINE.match(fold(first))
            if lead and is_heading(first[: lead.end()].strip()):
                node.heading, node.lines[0] = first[: lead.end()].strip(), first[lead.end() :]
                self._set_aside.append(node.label.written + node.heading)

    def _with_stem(self, context: _Context, stem: str, *, is_certain: bool) -> _Context:
        if not is_certain or len(stem) > _MAX_STEM:
            self._set_aside.append(stem)
        if len(stem) > _MAX_STEM:
            return context
        instructions = with_instructions(context.instructions, stem)
        if not is_certain and not count_numbers(stem) and not _SHOWS_SOMETHING.search(fold(stem)):
            return replace(context, instructions=instructions)
        above = context.stem if context.is_stem_certain or _needs_stem(stem, context.stem) else ""
        return replace(
            context, stem=join_lines([above, stem]), is_stem_certain=is_certain, instructions=instructions
        )

    def _questions(self, draft: Draft, context: _Context) -> Iterator[Placed]:
        story, filled = empty_blanks(draft.text)
        answer = "\n".join(draft.answer)
        self._set_aside += draft.answer
        if not asks(story):
            story += question_in_template(answer)
        texts, self._facts = split_parts(story, self._facts)
        if draft.choices and len(texts) > 1:
            texts = [story]
        uses_stem = context.is_stem_certain or (not draft.is_drill and _needs_stem(story, context.stem))
        included = final_answers(answer, story, len(texts))
        if filled and not any(included):
            included = final_answers("答案：" + "；".join(filled), "", len(texts))
        for own_text, included_answer in zip(texts, included, strict=True):
            text = join_lines([_closed(context.stem) if uses_stem else "", own_text])
            body = follow_instructions(without_latex(spell_out_tables(text)), context.instructions)
            question = Item(
                text=text,
                body=f"{context.task}：{body}" if context.task else body,
                label=_write_label(context.path),
                section=context.section,
                choices=draft.choices,
            )
            yield Placed(with_answer(question, included_answer), context.path)


def with_answer(question: Item, answer: str | None) -> Item:
    """Where the choices are numbered, an answer of `2` names the second."""
    if answer is None:
        return question
    places = {str(place): choice.letter for place, choice in enumerate(question.choices, 1)}
    is_numbered = bool(places) and not places["1"].isalpha()
    return question.model_copy(
        update={"included_answer": places.get(answer, answer) if is_numbered else answer}
    )


def _enter(node: Node, context: _Context) -> _Context:
    if node.label:
        context = replace(context, path=(*context.path, node))
    if not node.heading:
        return context
    name = node.heading.rstrip("。：:. ")
    if node.rank < Rank.ITEM and (node.label or not context.section or not find_instructions(name)):
        context = replace(context, section=(node.label.written if node.label else "") + name)
    return replace(
        context,
        task=special_task(node.heading) or context.task,
        instructions=with_instructions(context.instructions, node.heading),
    )


def _use_box(box: str, draft: Draft) -> None:
    if box[1:-1].strip():
        draft.answer.append(f"答案：{box}")
    if not asks(draft.text) and not (draft.is_drill and "=" not in fold(draft.text)):
        draft.story.append("（ ）")


def _is_stem(draft: Draft, first_child: Node, is_numbered: bool) -> bool:
    if not draft.sets_task:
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


def _is_question(draft: Draft, context: _Context, *, stands_for_item: bool) -> bool:
    """A statement counts too, so that it gets a reason, unless it is a mere remark."""
    if not draft.story:
        return False
    has_content = count_numbers(draft.text) > 0 or PICTURE in draft.text
    if stands_for_item or context.task or draft.is_drill or draft.choices or asks_value(draft.text):
        return True
    if asks(draft.text):
        return has_content or draft.follows_on or "?" in fold(draft.text)
    return count_numbers(draft.text) > 1 or draft.text == PICTURE or bool(empty_blanks(draft.text)[1])


def _leans_on(facts: list[str], draft: Draft, context: _Context) -> bool:
    """Whether a part needs the facts that the part before it stated."""
    if not facts or draft.is_drill or "=" in fold(draft.text):
        return False
    numbers, told = count_numbers(draft.text), "".join(facts)
    # `比科技书少30本`, where only the part before says how many 科技书 there are.
    compared = " ".join(_COMPARED_WITH.findall(fold(draft.text))) if numbers else draft.text
    if context.stem and share_words(compared, told, apart_from=context.stem):
        return True
    lacks_facts = numbers + count_numbers(context.stem) < 2
    is_related = not numbers or share_words(draft.text, told)
    return numbers < 2 and (refers_back(draft.text) or (lacks_facts and is_related))


def _needs_stem(story: str, stem: str) -> bool:
    has_facts = count_numbers(stem) > 1 or _SHOWS_SOMETHING.search(fold(stem)) or share_units(story, stem)
    return share_words(story, stem) or (count_numbers(story) < 2 and bool(has_facts))


def _closed(stem: str) -> str:
    """A stem that ends without a stop must not run into its question."""
    return stem + "，" if stem[-1:].isalnum() and "\t" not in stem.rpartition("\n")[2] else stem


def _write_label(path: tuple[Node, ...]) -> str | None:
    """`1`, `1(2)`, or `三` where a section is itself the question."""
    named = [node for node in path if node.label and node.label.name]
    items = [node for node in named if node.rank >= Rank.ITEM]
    if named and named[0].lines and not named[0].heading and not (items and items[0].rank == Rank.ITEM):
        items = named
    names = [node.label.name for node in items if node.label]
    return names[0] + "".join(f"({name})" for name in names[1:]) if names else None

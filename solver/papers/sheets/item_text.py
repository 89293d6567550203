"""From a draft to its items: their text, what the solver reads, and where they stood in the source."""

import re
from itertools import accumulate
from typing import NamedTuple

from solver.core.paper import Item, ItemType, Span
from solver.core.patterns import regex
from solver.language.folding import fold
from solver.language.lexicon import BLANK
from solver.language.sentences import asks
from solver.papers.sheets.answers import final_answers, question_in_template
from solver.papers.sheets.blanks import empty_blanks
from solver.papers.sheets.context import Context
from solver.papers.sheets.drafts import Draft
from solver.papers.sheets.drills import join_thousands, lead_in
from solver.papers.sheets.instructions import follow_instructions, methods_named, type_named
from solver.papers.sheets.labels import Rank
from solver.papers.sheets.lines import join_lines
from solver.papers.sheets.outline import Node
from solver.papers.sheets.parts import split_parts
from solver.papers.sheets.source import Source, seen
from solver.papers.sheets.tables import spell_out_tables

_LEADING_BOX = regex(r"\( *(?:[A-D√✓✔×✗✘○OX①-④] *)?\) *+(?![-+×÷*/=<>是的])")
_NAMES_TYPE = regex(r"(?:\( *\) *)?(?:是非|判断|选择)题?:")
_LEADER = regex(r"(?:…{3,}+|[.·]{7,}+|[-—]{4,}+)(?= *[(（])")
_SHORT_STEM = 40


class Placed(NamedTuple):
    """A question and the numbered nodes above it, by which a key finds it."""

    question: Item
    path: tuple[Node, ...]


class ItemWriter:
    """Drafts must come in the sheet's order, since each is looked for after the last."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._node = Node()
        self._count = 0
        source.position = 0

    def enter(self, node: Node) -> None:
        self._node, self._count = node, 0
        self._source.position = node.start or self._source.position

    def write(
        self, draft: Draft, context: Context, facts: list[str], *, is_only: bool
    ) -> tuple[list[Placed], list[str]]:
        """The items, and the facts that a further question about their story would be told."""
        self._count += 1
        stem = context.stem_for(draft.text, is_drill=draft.is_drill)
        # A few words before the item act as its heading: `用直式计算：`, `比比看，填入＞、＜或＝：`.
        lead = draft.lead_in or lead_in(draft.text) * draft.is_drill or stem * (len(stem) <= _SHORT_STEM)
        kind = (type_named(lead) if draft.is_drill else None) or context.type
        if named := _NAMES_TYPE.match(fold(draft.text)):
            kind = type_named(named[0])
        box, box_span = self._take_box(draft, kind)
        places = [place for line in draft.story for place in self._source.read(line, self._node.stop)]
        story, filled, blanks = empty_blanks(draft.text, kind)
        answer = "\n".join([*draft.answer, *[f"答案：{box}"] * bool(box[1:-1].strip())])
        if not asks(story):
            story += question_in_template(answer)
        if box and not asks(story) and not (draft.is_drill and "=" not in fold(story) and kind != "truth"):
            story += "（ ）"
        texts, facts, own = split_parts(story, facts, is_whole=draft.is_drill or bool(draft.choices))
        included = final_answers(answer, story, len(texts))
        if len(texts) == 1 and filled:
            included = ["，".join(filled)]
        elif filled and not any(included):
            included = final_answers("；".join(filled), "", len(texts))

        spans = self._spans(places, own if story == draft.text else [draft.text] * (len(own) == 1))
        blank_spans = [*filter(None, [box_span]), *self._blanks(draft.text, places, blanks)]
        end_of_options = self._read_options(draft)
        blank_spans = blank_spans or self._read_answer_space(draft)
        for line in draft.answer:
            self._source.skip(line.lstrip("=＝≈"))

        numbered = [node for node in context.path if node.rank >= Rank.ITEM and not node.heading]
        number = numbered[0].label.number if numbered and numbered[0].label else self._count
        is_starred = draft.is_starred or any(node.is_starred for node in numbered)
        instructions, methods = context.demands_on(number, is_starred=is_starred, is_sum=draft.is_drill)
        shared = join_lines([_closed(stem), _closed(context.task, "：") * draft.is_drill, draft.lead_in])
        placed = []
        for index, (own_text, included_answer) in enumerate(zip(texts, included, strict=True)):
            text = join_lines([shared, own_text])
            span = spans[index] if len(spans) == len(texts) else self._source.span(places)
            asked = [] if kind in ("truth", "choice") else methods_named(text)
            item = Item(
                text=text,
                body=follow_instructions(
                    join_thousands(spell_out_tables(_bare(text)), is_drill=draft.is_drill),
                    instructions,
                ),
                label=context.label,
                section=context.section,
                choices=draft.choices,
                stem=text[: len(text) - len(own_text)],
                type=kind,
                instructions=instructions,
                methods=tuple(dict.fromkeys([*methods, *asked])),
                grade=context.grade,
                marks=self._node.marks if is_only and len(texts) == 1 and not self._node.heading else None,
                span=span and (span[0], max(span[1], end_of_options)),
                blanks=tuple(_within(span, blank_spans) if len(texts) > 1 else blank_spans),
            )
            placed.append(Placed(with_answer(item, included_answer), context.path))
        return placed, facts

    def _take_box(self, draft: Draft, kind: ItemType | None) -> tuple[str, Span | None]:
        """Taiwanese sheets put the brackets for the answer before the label, or just after it."""
        if self._node.box and self._count == 1:
            return self._node.box, self._node.box_span
        box = _LEADING_BOX.match(fold(draft.story[0]))
        if box is None:
            return "", None
        written, rest = draft.story[0][: box.end()].strip(), draft.story[0][box.end() :]
        is_choice = kind == "choice" or bool(draft.choices)
        if not rest or not (kind == "truth" or (is_choice and asks(draft.text[box.end() :]))):
            return "", None
        draft.story[0] = rest
        return written, self._source.span(self._source.read(written, self._node.stop))

    def _spans(self, places: list[int], own: list[str]) -> list[Span | None]:
        ends = list(accumulate(len(seen(text)) for text in own))
        return [self._source.span(places[start:end]) for start, end in zip([0, *ends], ends, strict=False)]

    def _blanks(self, text: str, places: list[int], blanks: list[Span]) -> list[Span]:
        found: list[Span] = []
        position = count = 0
        for start, end in blanks:
            count += len(seen(text[position:start]))
            position = start
            if start == end and (sign := self._source.span(places[count - 1 : count])):
                found.append((sign[1], sign[1]))
            elif span := self._source.span(places[count : count + len(seen(text[start:end]))]):
                found.append(span)
        return found

    def _read_options(self, draft: Draft) -> int:
        if not draft.choices:
            return 0
        self._source.position = max(self._source.position, self._node.last_option)
        span = self._source.span(self._source.read(draft.choices[-1].text, self._node.stop))
        return span[1] if span else 0

    def _read_answer_space(self, draft: Draft) -> list[Span]:
        """The blanks of `答：（ ）元`, where the question itself has none."""
        lines = [line for line in draft.answer if re.search(BLANK, fold(line))]
        found: list[Span] = []
        for line in [line for line in lines if "答" in line] or lines[-1:]:
            places = self._source.read(line, self._node.stop)
            found += self._blanks(line, places, [match.span() for match in re.finditer(BLANK, fold(line))])
        return found


def with_answer(question: Item, answer: str | None) -> Item:
    """Where the choices are numbered, an answer of `2` names the second."""
    if answer is None:
        return question
    places = {str(place): choice.letter for place, choice in enumerate(question.choices, 1)}
    is_numbered = bool(places) and not places["1"].isalpha()
    return question.model_copy(
        update={"included_answer": places.get(answer, answer) if is_numbered else answer}
    )


def _bare(text: str) -> str:
    """Without the name of its type before it, or the dots that lead to its brackets."""
    named = _NAMES_TYPE.match(fold(text))
    return _LEADER.sub("", text[named.end() :] or text if named else text)


def _within(span: Span | None, blanks: list[Span]) -> list[Span]:
    return [blank for blank in blanks if span and span[0] <= blank[0] and blank[1] <= span[1]]


def _closed(stem: str, stop: str = "，") -> str:
    """A stem that ends without a stop must not run into its question."""
    return stem + stop if stem[-1:].isalnum() and "\t" not in stem.rpartition("\n")[2] else stem

"""What is to be written at each item of the teacher's file, whatever the file's format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from solver.classroom.exports.answer_lines import REVIEW_SIGN, AnswerLines, answer_lines, asks_for_working
from solver.classroom.exports.blanks import fills, is_empty
from solver.classroom.exports.drawing import Drawing
from solver.classroom.exports.groups import item_name, remarks_on
from solver.classroom.exports.handout import Handout, HandoutItem
from solver.classroom.exports.printout import NO_ANSWER, PrintedItem, Printout, marked, prepare
from solver.classroom.exports.typesetting import printable, shown_label
from solver.core.columns import ColumnSum
from solver.core.messages import translate
from solver.core.paper import Item, Span
from solver.papers.files import SourceMap, read_file
from solver.papers.files.document import Scan
from solver.papers.files.reader import split_document


class Writing(NamedTuple):
    """For an item's working space: the diagram, then the lines, then the column sums."""

    lines: tuple[str, ...] = ()
    columns: tuple[ColumnSum, ...] = ()
    diagram: Drawing | None = None


class Note(NamedTuple):
    """A paragraph of the added pages."""

    role: Literal["title", "heading", "question", "remark"]
    text: str
    fractions: frozenset[str] = frozenset()


@dataclass(eq=False)
class Placement:
    item: HandoutItem
    printed: PrintedItem
    whole: Writing
    """What to write if the answers can't be put in the blanks."""
    span: Span | None = None
    """Where the item stands in the file's text. None if it isn't there as it now reads."""
    fills: dict[Span, str] = field(default_factory=dict)
    """For every blank, or for none."""
    rest: Writing = field(default_factory=Writing)
    """What is left to write once they are filled."""
    is_placed: bool = False
    """The writer sets it once all that is to be written stands at the item."""


@dataclass(frozen=True)
class Plan:
    printout: Printout
    source: str
    places: SourceMap
    placements: list[Placement]
    scans: Mapping[int, Scan]

    @property
    def pointer(self) -> str:
        return translate("exports.see_added_page", self.printout.language)

    def added_pages(self) -> list[Note | Writing]:
        """The items that found no place, and why each marked item is to be checked."""
        parts: list[Note | Writing] = []
        section = ""
        for each in (each for each in self.placements if not each.is_placed):
            entry = each.printed
            question = f"{shown_label(entry.label)} {entry.bare_question}\n" + "\u3000".join(entry.choices)
            parts += [Note("heading", entry.section)] * (entry.section not in (section, ""))
            parts += [Note("question", question.strip(), entry.fractions), each.whole]
            section = entry.section
        remarks = [
            Note("remark", f"{item_name(each.printed, with_section=True)}\u3000{remark}")
            for each in self.placements
            for remark in filter(None, remarks_on(each.printed))
        ]
        if remarks:
            parts += [Note("heading", self.printout.summary), *remarks]
        title = translate("exports.added_page", self.printout.language, title=self.printout.title)
        return [Note("title", title), *parts] if parts else []


def plan(handout: Handout, name: str, content: bytes) -> Plan:
    """The file is read afresh, so no place depends on how it was read when the key was made."""
    document = read_file(name, content)
    printout = prepare(handout, style="in-place")
    originals = _originals([each.solution.question for each in handout.items], split_document(document).items)
    placements = [
        _placement(item, printed, original, document.text, handout)
        for item, printed, original in zip(handout.items, printout.entries, originals, strict=True)
    ]
    return Plan(printout, document.text, document.source_map(), placements, document.scans)


def _originals(items: Sequence[Item], in_file: Sequence[Item]) -> Iterator[Item | None]:
    """An item is in the file only if the file asks it in the very same words."""

    def wording(item: Item) -> object:
        return item.text, tuple(item.choices), tuple(item.instructions)

    twins: dict[object, list[Item]] = {}
    for item in in_file:
        twins.setdefault(wording(item), []).append(item)
    for item in items:
        same = twins.get(wording(item), []) if item.span else []
        found = next((each for each in same if each.span == item.span), same[0] if same else None)
        if found:
            same.remove(found)
        yield found


def _placement(
    item: HandoutItem, printed: PrintedItem, original: Item | None, source: str, handout: Handout
) -> Placement:
    solution = item.solution
    placement = Placement(item, printed, _writing(item, answer_lines(item, handout), item.needs_review))
    if not (original and original.span):
        return placement
    # Her file keeps its own numbers, whatever she has added or taken out since.
    placement.span, placement.printed = original.span, replace(printed, label=original.label or "")
    if not all(_is_vacant(source, blank, original) for blank in original.blanks):
        is_hers_enough = not (solution.included_answer_differs or item.needs_review or item.has_own_words)
        placement.is_placed = is_hers_enough and bool(solution.question.included_answer)
        return placement
    answers = [printable(each, handout.language) for each in fills(solution, source, original.blanks)]
    placement.fills = dict(zip(original.blanks, marked(answers, item, len(original.blanks)), strict=False))
    if solution.answers and (asks_for_working(item) or solution.question.type not in (None, "drawing")):
        answered = answer_lines(item, handout, is_filled=True)
        if answered.conclusion and not item.has_own_words:  # The blank is in her own 答 sentence.
            answered = replace(answered, beneath=answered.beneath[:-1])
        placement.rest = _writing(item, answered, False)
    return placement


def _is_vacant(source: str, blank: Span, item: Item) -> bool:
    """Her own answer may stand in it, or after a bare ＝."""
    start, end = blank
    is_answered = item.included_answer and source[end : end + 9].lstrip(" ").startswith(
        item.included_answer[0]
    )
    return is_empty(source[start:end]) and not (start == end and is_answered)


def _writing(item: HandoutItem, answered: AnswerLines, is_marked: bool) -> Writing:
    lines = list(answered.beneath)
    if is_marked:
        lines[-1:] = [REVIEW_SIGN + lines[-1] if lines else NO_ANSWER]
    if "shortcut" in item.solution.question.methods:
        lines += [f"（{law}）" for law in answered.notes]
    return Writing(tuple(lines), answered.columns, answered.diagram)

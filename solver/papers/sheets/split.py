"""The whole way from text to questions."""

import re
from collections import defaultdict
from itertools import groupby, pairwise, takewhile

from solver.core.messages import Message, SuanshuError, message
from solver.core.paper import Item, ItemType, Paper, Section
from solver.core.patterns import regex
from solver.language.folding import fold, visible
from solver.language.lexicon import GRADES
from solver.language.script import in_script, script_of
from solver.language.sentences import asks, count_numbers
from solver.papers.grades import with_grade
from solver.papers.sheets.answer_lists import apply_key, split_off_keys
from solver.papers.sheets.bare_lists import is_bare_list
from solver.papers.sheets.boilerplate import is_boilerplate, is_heading, is_title
from solver.papers.sheets.context import Context
from solver.papers.sheets.doubts import doubt_splits
from solver.papers.sheets.instructions import grade_named
from solver.papers.sheets.items import Collector
from solver.papers.sheets.labels import Piece, Rank, find_labels
from solver.papers.sheets.lines import is_endless, read_lines
from solver.papers.sheets.markup import HEADING_SIGN
from solver.papers.sheets.numbering import cut_at_labels
from solver.papers.sheets.outline import Node, build_outline
from solver.papers.sheets.source import Source
from solver.papers.sheets.tables import gather_tables

_FIRST_FIELD = regex(r"\s(?:班 *级|姓 *名|学 *号|座 *号)")
_MAX_NAMED = 10
_LONGEST_HEADER = 12
# Generous averages for a question with its choices and working.
_LINES_A_QUESTION, _CHARACTERS_A_QUESTION, _QUESTION_MARKS_A_QUESTION = 10, 250, 3
_TELLS_THE_SCRIPT = 5_000


def split_sheet(text: str, max_questions: int | None = None) -> Paper:
    """Split anything from one bare problem to a whole paper. Only blank text has no questions.

    Raises SuanshuError for more than `max_questions`, and at once for text far longer than they would be.
    """
    check_length(text, max_questions)
    source = Source(text)
    sheets = [
        _refuse_lines(list(lines), source) if is_refused else _split_lines(list(lines), source)
        for is_refused, lines in groupby(read_lines(text), is_endless)
    ]
    questions = tuple(question for sheet in sheets for question in sheet.items)
    check_count(len(questions), max_questions)
    if not questions:
        whole = _as_it_is(text).model_copy(
            update={"span": (len(text) - len(text.lstrip()), len(text.rstrip()))}
        )
        return Paper(source=text, items=(whole,)) if visible(text).strip() else Paper()
    paper = Paper(
        title=sheets[0].title,
        grade=sheets[0].grade,
        source=text,
        sections=tuple(section for sheet in sheets for section in sheet.sections),
        items=in_script(questions, script_of(text[:_TELLS_THE_SCRIPT])),
        set_aside=tuple(line for sheet in sheets for line in sheet.set_aside),
        notices=tuple(notice for sheet in sheets for notice in sheet.notices),
    )
    return with_grade(paper)


def _refuse_lines(lines: list[str], source: Source) -> Paper:
    return Paper(
        items=tuple(
            _as_it_is(line).model_copy(update={"span": source.span(source.read(line))}) for line in lines
        )
    )


def _split_lines(lines: list[str], source: Source) -> Paper:
    lines = gather_tables(lines)
    title, grade = "", None
    questions: list[Item] = []
    sections: list[Section] = []
    set_aside: list[str] = []
    notices: list[Message] = []
    for index, block in enumerate(split_off_keys(lines)):
        pieces = cut_at_labels(block.lines)
        if index == 0:
            header = _find_header(pieces)
            title = _find_title(pieces)
            grade = grade_named([title]) or grade_named([piece.text for piece in header])
            for piece in header or pieces[: bool(title)]:
                source.read(piece.written)
                set_aside.append(pieces.pop(0).text.removeprefix(HEADING_SIGN))
        outline = build_outline(pieces, set_aside, source, title=title)
        end = source.position
        collector = Collector(set_aside, source, is_bare_list=is_bare_list(pieces))
        placed = doubt_splits(collector.collect(outline, Context.under(title, grade)))
        sections += collector.sections
        source.position = end
        for line in [block.key_heading, *block.key]:
            source.read(line)
        if skipped := _skipped_numbers(outline):
            notices.append(message("sheets.numbering_skips", labels=_name_some(skipped)))
        if block.key:
            placed, unmatched = apply_key(block.key, placed)
            set_aside += [block.key_heading, *block.key]
            if unmatched:
                notices.append(message("sheets.key_unmatched", labels=_name_some(unmatched)))
        questions += [question for question, _ in placed]
    return Paper(
        title=title,
        grade=grade,
        sections=tuple(sections),
        items=tuple(questions),
        set_aside=_in_order(set_aside, lines),
        notices=tuple(notices),
    )


def _find_header(pieces: list[Piece]) -> list[Piece]:
    """The school, the term and the subject, down to the last line for a name or a score."""

    def may_be_in_header(piece: Piece) -> bool:
        is_plain = not (asks(piece.text) or is_heading(piece.text) or re.search("[,。\t=]", fold(piece.text)))
        return piece.label is None and (is_boilerplate(piece.text) or is_plain or piece is pieces[0])

    top = list(takewhile(may_be_in_header, pieces[: min(_LONGEST_HEADER, len(pieces) - 1)]))
    if not top or not (_find_title(pieces) or is_boilerplate(top[0].text)):
        return []
    ends = [end for end, piece in enumerate(top, 1) if is_boilerplate(piece.text) or is_title(piece.text)]
    return top[: max(ends, default=0)]


def split_problem(text: str, kind: ItemType | None = None) -> tuple[Item, ...]:
    """Split text that is known to be one problem into the questions that it asks: always at least one."""
    if is_endless(text):
        return (_as_it_is(text),)
    pieces = cut_at_labels(gather_tables(read_lines(text)), is_one_problem=True)
    outline = build_outline(pieces, [], has_headings=False)
    placed = Collector([], Source(""), is_one_problem=True).collect(outline, Context(type=kind))
    return tuple(question for question, _ in doubt_splits(placed)) or (_as_it_is(text),)


def check_count(count: int, max_questions: int | None) -> None:
    if max_questions is not None and count > max_questions:
        raise SuanshuError("input.too_many_questions", count=f"{count:,}", limit=f"{max_questions:,}")


def check_length(text: str, max_questions: int | None) -> None:
    """Counting the questions of a huge text would take minutes."""
    if max_questions is not None and (
        len(text) > max_questions * _CHARACTERS_A_QUESTION
        or text.count("?") + text.count("？") > max_questions * _QUESTION_MARKS_A_QUESTION
        or sum(bool(line.strip()) for line in text.splitlines()) > max_questions * _LINES_A_QUESTION
    ):
        raise SuanshuError("sheets.too_long", limit=f"{max_questions:,}")


def _as_it_is(text: str) -> Item:
    bare = text if is_endless(text) else visible(text).strip()
    return Item(text=bare, body=bare)


def _find_title(pieces: list[Piece]) -> str:
    if len(pieces) < 2 or pieces[0].label or "\n" in pieces[0].text:
        return ""
    line, following = pieces[0].text, pieces[1]
    field = _FIRST_FIELD.search(fold(line))
    name = (line[: field.start()] if field else line).removeprefix(HEADING_SIGN).strip()
    if is_boilerplate(name) or (is_heading(name) and not is_title(name)):
        return ""
    if is_title(name):
        return name
    if asks(name) or re.search(r"[,。;:]|\.$", fold(name)):
        return ""
    if line.startswith(HEADING_SIGN) or field or is_boilerplate(following.text):
        return name
    # The first line of a wrapped problem is as long as the next; a title is shorter.
    starts_list = following.label is not None and following.label.rank <= Rank.ITEM
    is_short = len(name) <= 14 and len(name) + 4 < len(following.text) and not find_labels(name)
    has_amounts = count_numbers(re.sub(f"[{GRADES}](?:年级|位数|则)|\\d+以内", "", fold(name))) > 0
    return name if (starts_list or is_short) and not has_amounts else ""


def _skipped_numbers(node: Node) -> list[str]:
    """Numbers missing from a list: a question may have been lost, or run into the one before."""
    numbers = sorted(
        {child.label.number for child in node.children if child.label and child.rank == Rank.ITEM}
    )
    gaps = [(low, high) for low, high in pairwise(numbers) if low and high - low <= _MAX_NAMED]
    own = [str(number) for low, high in gaps for number in range(low + 1, high)]
    return own + [number for child in node.children for number in _skipped_numbers(child)]


def _name_some(labels: list[str]) -> str:
    return ", ".join(labels[:_MAX_NAMED]) + ("…" if len(labels) > _MAX_NAMED else "")


def _in_order(set_aside: list[str], lines: list[str]) -> tuple[str, ...]:
    """Whole lines go back to their places, and a piece of a line stays after what was found before it."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, line in reversed(list(enumerate(lines))):
        places[line.removeprefix(HEADING_SIGN)].append(place)
    placed, place = [], 0
    for piece in filter(None, set_aside):
        place = places[piece].pop() if places[piece] else place
        placed.append((place, piece))
    return tuple(piece for _, piece in sorted(placed, key=lambda pair: pair[0]))

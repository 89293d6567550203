"""Items as a paper arranges them: parts under their stem, and drills in rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from solver.classroom.exports.answer_lines import AnswerLines
from solver.classroom.exports.column_sums import sum_width
from solver.classroom.exports.printout import PART_LABEL, PrintedItem
from solver.classroom.exports.typesetting import indents, serif_width, shown_label, width
from solver.core.paper import PICTURE, Figure
from solver.language.script import has_chinese
from solver.language.sentences import shared_clauses

_SECTION_LABEL = re.compile(r".{1,4}?[、.．]|.{1,6}")
_MOST_IN_A_ROW, _LONGEST_NAME = 4, 12


@dataclass(frozen=True)
class Group:
    """Items that follow one another, or the parts of one problem, with the heading that they come under."""

    heading: str
    label: str
    stem: str
    entries: list[PrintedItem]
    figures: tuple[Figure, ...] = ()
    """The stem's."""

    @property
    def runs(self) -> Iterator[tuple[bool, list[PrintedItem]]]:
        """Whether they are drills, to be set in rows, and the items. One alone makes no row."""
        for are_drills, members in groupby(self.entries, lambda entry: entry.is_drill):
            run = list(members)
            yield are_drills and len(run) > 1, run


def grouped(entries: list[PrintedItem]) -> list[Group]:
    """Puts 1(1) and 1(2) under 1, with the stem or the instruction that they share printed once."""

    def parent(entry: PrintedItem) -> tuple[str, str, str]:
        parts = PART_LABEL.fullmatch(entry.label)
        return entry.section, parts[1] if parts else "", entry.instruction

    groups: list[Group] = []
    last_section = ""
    for (section, label, instruction), members in groupby(entries, parent):
        siblings = list(members)
        heading, last_section = section if section != last_section else "", section
        are_drills = all(entry.is_drill for entry in siblings)
        stem = "" if are_drills else shared_clauses([entry.question[:-1] for entry in siblings])
        if not (label and len(siblings) > 1 and (stem or instruction or are_drills)):
            groups.append(Group(heading, "", instruction, siblings))
            continue
        count = stem.count(PICTURE)
        parts = [
            replace(
                entry,
                label=entry.label.removeprefix(label) if entry.has_own_part or not are_drills else "",
                question=entry.question[len(stem) :].strip(),
                figures=entry.figures[count:],
            )
            for entry in siblings
        ]
        above = "\n".join(filter(None, (instruction, stem.strip())))
        groups.append(Group(heading, label, above, parts, siblings[0].figures[:count]))
    return groups


def drill_text(entry: PrintedItem) -> str:
    return f"{shown_label(entry.label)} {entry.question}".lstrip()


def row_length(drills: list[PrintedItem], line_width: float) -> int:
    """How many stand side by side in a line of so many characters, with rows as even as may be."""

    def wanted(entry: PrintedItem) -> float:
        lines, columns = (entry.answered.beneath, entry.answered.columns) if entry.answered else ((), ())
        sums = [
            indent + serif_width(line)
            for line, indent in zip(lines, indents(lines), strict=True)
            if not has_chinese(line.removeprefix("解："))
        ]
        answer = 0 if entry.answered else 3
        return max(
            width(drill_text(entry)) + answer, *sums, *map(sum_width, columns), 13 * (len(sums) < len(lines))
        )

    most = max(1, min(_MOST_IN_A_ROW, int(line_width / (max(map(wanted, drills)) + 1.2))))
    return most if len(drills) <= most else -(-len(drills) // -(-len(drills) // most))


def short_answers(entries: list[PrintedItem]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each section's heading, and its labels with their answers. A problem's number is given once."""
    for section, members in groupby(entries, lambda entry: entry.section):
        cells, last = [], ""
        for entry in members:
            parts = PART_LABEL.fullmatch(entry.label)
            number, part = parts.groups() if parts else (entry.label, "")
            # After `2.`, the answer 7 would read as 2.7.
            label = f"{number}、" * (number not in (last, "")) + part * (
                entry.has_own_part or not entry.is_drill
            )
            cells.append((label, entry.short_answer))
            last = number
        yield section, cells


def item_name(entry: PrintedItem, with_section: bool = False) -> str:
    """Enough to find it on the paper: `二、5`, or a drill's own words."""
    section = _SECTION_LABEL.match(entry.section) if with_section else None
    is_numbered = entry.label and (entry.has_own_part or not entry.is_drill)
    words = " ".join(entry.bare_question.split())
    words = words if entry.is_drill or len(words) <= _LONGEST_NAME else f"{words[:_LONGEST_NAME]}…"
    return (section[0] if section else "") + (
        entry.label if is_numbered else f"［{words}］" if section else words
    )


def remarks_on(entry: PrintedItem, is_named: bool = False) -> list[str]:
    """Why it is to be checked, then any other remarks. Under a row of drills, each names its item."""
    answered = entry.answered or AnswerLines()
    name = f"{item_name(entry)}\u3000" * is_named
    return [remark and name + remark for remark in (answered.warning, answered.remark, answered.generated)]

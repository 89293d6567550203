"""The parts of a table that the Models page, the command and the manual all print."""

from typing import NamedTuple

from solver.core.messages import Language, Message, message
from solver.research.evaluation.metrics import write_p_value
from solver.research.training.reproduction.estimates import Estimate
from solver.research.training.reproduction.verdicts import Comparison, Finding

Words = Message | str


class Cell(NamedTuple):
    text: Words
    margin: str = ""
    """The interval, and for a gap its test."""
    finding: Finding | None = None


class Table(NamedTuple):
    title: Message
    headings: list[Message]
    rows: list[list[Cell]]
    """The first cell names the row."""
    notes: list[Message]


BLANK = Cell("–")


def share_cell(share: Estimate, finding: Finding | None = None) -> Cell:
    return Cell(f"{share.value:.1%}", f"({100 * share.low:.1f}–{100 * share.high:.1f})", finding)


def gap_cell(comparison: Comparison) -> Cell:
    gap, test = comparison.gap, write_p_value(max(comparison.p_values))
    return Cell(points(gap.value), f"({points(gap.low)}, {points(gap.high)}) {test}", comparison.finding)


def points(gap: float) -> str:
    return f"{100 * gap:+.1f}".replace("-", "−")


def say(words: Words, language: Language) -> str:
    return words.render(language) if isinstance(words, Message) else words


def name_finding(finding: Finding) -> Message:
    return message(f"reproduction.verdict_{finding.detail or finding.verdict}")


def as_markdown(table: Table, language: Language) -> str:
    def write(cell: Cell) -> str:
        verdict = f"**{name_finding(cell.finding).render(language)}**" if cell.finding else ""
        return " ".join(filter(None, (say(cell.text, language), cell.margin, verdict)))

    lines = [
        [heading.render(language) for heading in table.headings],
        ["---"] * len(table.headings),
        *([write(cell) for cell in row] for row in table.rows),
    ]
    grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    notes = "\n".join(f"- {note.render(language)}" for note in table.notes)
    return f"## {table.title.render(language)}\n\n{grid}\n\n{notes}\n"

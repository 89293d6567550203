"""A marked class: every cell's mark, each pupil's score, and each item's errors."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.marking.classes import ClassAnswers, Pupil, Ruling
from solver.classroom.marking.columns import Column, columns_of
from solver.classroom.marking.marker import Mark, Marker, Reason
from solver.classroom.marking.mistakes import Mistake
from solver.core.messages import Language, Message, message, translate
from solver.core.numbers import round_half_up, write_exact

SIGNS: dict[Mark, str] = {"right": "✓", "wrong": "✗", "check": "?", "blank": "–"}
COLOURS: dict[Mark, str] = {"right": "D5EFE6", "wrong": "F6B9BB", "check": "FCE3A8", "blank": "E3E3E3"}


class Cell(NamedTuple):
    pupil: str
    """Her name, made unique."""
    pupil_id: str
    column: Column
    given: str
    mark: Mark
    points: Fraction
    mistake: Mistake | None
    reason: Reason | None
    is_ruled: bool

    @property
    def is_missed(self) -> bool:
        return self.mark in ("wrong", "blank")

    def note(self, language: Language) -> str:
        """What went wrong, or why it is to be checked."""
        if self.reason:
            return translate(f"marking.reason_{self.reason}", language)
        return self.mistake.sentence.render(language) if self.mistake else ""


class PupilResult(NamedTuple):
    id: str
    name: str
    cells: list[Cell]

    @property
    def score(self) -> Fraction:
        return sum((cell.points for cell in self.cells), Fraction(0))

    @property
    def is_absent(self) -> bool:
        """She answered nothing, and so counts in no average or rate."""
        return all(cell.mark == "blank" for cell in self.cells)

    def count(self, mark: Mark) -> int:
        return sum(cell.mark == mark for cell in self.cells)


class ItemResult(NamedTuple):
    column: Column
    cells: list[Cell]
    """Of the pupils who were there."""

    @property
    def error_rate(self) -> Fraction | None:
        """Wrong or blank, of those that are decided. None while her answer is unconfirmed."""
        decided = [cell for cell in self.cells if cell.mark != "check"]
        if not decided or any(cell.reason == "unconfirmed" for cell in self.cells):
            return None
        return Fraction(sum(cell.is_missed for cell in decided), len(decided))

    def mistakes(self) -> list[tuple[Message, list[Cell]]]:
        """The commonest first. The unexplained and the blank come last."""
        groups: dict[str, list[Cell]] = defaultdict(list)
        for cell in self.cells:
            if cell.is_missed:
                groups[cell.mistake.kind if cell.mistake else cell.mark].append(cell)
        ordered = sorted(
            groups.items(), key=lambda each: (each[0] == "blank", each[0] == "wrong", -len(each[1]))
        )
        return [(_group_name(kind, cells), cells) for kind, cells in ordered]


def _group_name(kind: str, cells: Sequence[Cell]) -> Message:
    mistakes = {cell.mistake for cell in cells}
    if mistake := mistakes.pop():
        return (Mistake(kind) if mistakes else mistake).sentence
    return message(f"marking.group_{kind}")


def same_answers_together(cells: Sequence[Cell]) -> list[list[Cell]]:
    """Those that one ruling would suit, the commonest first."""
    groups: dict[tuple[object, ...], list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[cell.column.uid, cell.given, cell.mark, cell.points, cell.is_ruled].append(cell)
    return sorted(groups.values(), key=len, reverse=True)


def write_points(points: Fraction) -> str:
    return write_exact(round_half_up(points, 1))


def write_rate(rate: Fraction | None) -> str:
    return "–" if rate is None else f"{round_half_up(100 * rate)}%"


class Report:
    def __init__(
        self, key: AnswerKey, answers: ClassAnswers, marker: Callable[[Entry], Marker] = Marker
    ) -> None:
        self.key, self.paper_columns = key, columns_of(key)
        self.answers = answers = answers.following(self.paper_columns)
        self.columns = [column for column in self.paper_columns if column.uid in answers.items]
        markers = [marker(column.entry) for column in self.columns]
        self.pupils = [
            PupilResult(
                pupil.id,
                name,
                [_cell(pupil, name, *each) for each in zip(self.columns, markers, strict=True)],
            )
            for pupil, name in zip(answers.pupils, _names(answers.pupils), strict=True)
        ]
        self.present = [pupil for pupil in self.pupils if not pupil.is_absent]
        self.items = [
            ItemResult(column, [pupil.cells[at] for pupil in self.present])
            for at, column in enumerate(self.columns)
        ]
        self.total = sum((column.points for column in self.columns), Fraction(0))

    @property
    def title(self) -> str:
        return " ".join(filter(None, (self.key.title, self.answers.name)))

    @property
    def to_check(self) -> int:
        return sum(pupil.count("check") for pupil in self.pupils)

    def summary(self, language: Language) -> list[str]:
        scores = [pupil.score for pupil in self.present] or [Fraction(0)]
        figures = {
            "total": self.total,
            "mean": mean(scores),
            "median": median(scores),
            "highest": max(scores),
            "lowest": min(scores),
        }
        return [
            translate("marking.pupils", language, count=len(self.present)),
            *(
                translate(f"marking.{name}", language, points=write_points(each))
                for name, each in figures.items()
            ),
        ]

    def notices(self) -> list[Message]:
        """What the figures leave out or assume."""
        unmarked = [column.name for column in self.paper_columns if column.uid not in self.answers.items]
        unpriced = [column.name for column in self.columns if not column.has_own_points]
        names = Counter(pupil.name for pupil in self.answers.pupils if pupil.name)
        lists = {
            "unmarked": unmarked if self.columns else [],
            "unpriced": unpriced if len(unpriced) < len(self.columns) else [],
            "same_names": [name for name, count in names.items() if count > 1],
            "absent": [pupil.name for pupil in self.pupils if pupil.is_absent and self.columns],
        }
        listed = (
            message(f"marking.{name}", names=", ".join(each[:12]) + "…" * (len(each) > 12))
            for name, each in lists.items()
            if each
        )
        return [*self.answers.notices, *listed]


def _names(pupils: Sequence[Pupil]) -> list[str]:
    seen, names = Counter[str](), []
    for place, pupil in enumerate(pupils, 1):
        seen[pupil.name] += 1
        names.append(
            pupil.name + f" ({seen[pupil.name]})" * (seen[pupil.name] > 1) if pupil.name else f"#{place}"
        )
    return names


def _cell(pupil: Pupil, name: str, column: Column, marker: Marker) -> Cell:
    given, ruling = pupil.answers.get(column.uid, ""), pupil.rulings.get(column.uid)
    mark, mistake, reason = marker.judge(given)
    if ruling:
        mark, mistake, reason = ruling.mark, mistake if ruling.mark == "wrong" else None, None
    points = column.points if mark == "right" else _part_marks(ruling, column)
    return Cell(name, pupil.id, column, given, mark, points, mistake, reason, ruling is not None)


def _part_marks(ruling: Ruling | None, column: Column) -> Fraction:
    return min(Fraction(str(ruling.points or 0)), column.points) if ruling else Fraction(0)

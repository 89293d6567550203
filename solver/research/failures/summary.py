"""An evaluation's figures as JSON, and as Markdown or LaTeX tables. docs/reference.md lists the fields."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import computed_field

from solver.core.messages import translate
from solver.core.records import Record
from solver.research.evaluation.metrics import interval, write_share
from solver.research.evaluation.probes import Probe, ProbeResult
from solver.research.evaluation.report import RowResult
from solver.research.failures.analysis import Analysis, Measure
from solver.research.failures.classes import RIGHT_CLASSES, WRONG_CLASSES, FailureClass
from solver.research.failures.comparison import CHANGES, Change, compare, shared_measures
from solver.research.failures.slices import FACETS, by_column, own_columns, slice_by

TITLES = {
    "value": "Value accuracy",
    "strict": "Strict equation accuracy",
    "operator": "Operator accuracy",
    "number_selection": "Number selection accuracy",
    "solve": "Right through suanshu solve",
    "confident": "Marked confident",
    "right_when_confident": "Right when confident",
}
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\~{}",
    "^": r"\^{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "–": "--",
}


class Share(Record):
    count: int
    total: int

    @computed_field
    def interval(self) -> tuple[float, float]:
        low, high = interval(self.count, self.total)
        return round(low, 6), round(high, 6)

    def cells(self) -> list[str]:
        low, high = interval(self.count, self.total)
        return [
            write_share(self.count, self.total),
            f"{self.count:,} of {self.total:,}",
            f"{low:.1%} to {high:.1%}",
        ]


class Difference(Record):
    changes: dict[Change, int]
    p_value: float


class Setting(Record):
    """What it takes to get the same figures again."""

    model: str
    model_digest: str
    beam_width: int
    reranking: bool
    data: str
    split: str | None
    rows_digest: str
    against: str | None = None


class Summary(Record):
    format: Literal["suanshu-summary"] = "suanshu-summary"
    version: int = 1
    setting: Setting
    figures: dict[str, Share]
    slices: dict[str, dict[str, Share]]
    """Right through `suanshu solve`, by grade and by the user's own columns."""
    classes: dict[FailureClass, int]
    comparison: dict[Measure, Difference]
    probes: dict[Probe, dict[str, int]]

    @classmethod
    def of(
        cls, setting: Setting, analysis: Analysis, theirs: Sequence[RowResult], probes: Sequence[ProbeResult]
    ) -> Self:
        facets = {"grade": FACETS["grade"]} | {name: by_column(name) for name in own_columns(analysis.cases)}
        slices = {name: slice_by(analysis.cases, facet, "solve") for name, facet in facets.items()}
        measures = shared_measures(analysis.measures, theirs) if theirs else []
        compared = {measure: compare(analysis.report.results, theirs, measure) for measure in measures}
        return cls(
            setting=setting,
            figures={name: Share(count=a, total=b) for name, (a, b) in analysis.report.counts().items()},
            slices={
                name: {group: Share(count=right, total=total) for group, right, total in groups}
                for name, groups in slices.items()
                if groups
            },
            classes=analysis.class_counts(WRONG_CLASSES) | analysis.class_counts(RIGHT_CLASSES),
            comparison={
                measure: Difference(
                    changes={name: each.counts[name] for name in CHANGES}, p_value=each.p_value
                )
                for measure, each in compared.items()
            },
            probes={result.probe: result.counts() for result in probes},
        )

    def shares(self) -> dict[str, Share]:
        """The figures and then the slices, by their titles."""
        return {TITLES[name]: share for name, share in self.figures.items()} | {
            f"Right in {name} {group}": share
            for name, groups in self.slices.items()
            for group, share in groups.items()
        }


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def probe_table(summary: Summary) -> Table:
    rows = [
        [
            translate(f"failures.probe_{probe}", "en"),
            f"{counts['rows']:,}",
            *(
                write_share(counts[name], counts["rows"])
                for name in ("right_before", "right", "confident_errors")
            ),
        ]
        for probe, counts in summary.probes.items()
    ]
    names = ("name", "rows", "right_before", "right", "confident_errors")
    return Table([translate(f"failures.probes_{name}", "en") for name in names], rows)


def _tables(summary: Summary) -> Iterator[Table]:
    setting = summary.setting
    subject = " ".join(filter(None, [setting.model, "on", setting.data, setting.split]))
    yield Table(
        [subject, "Share", "Rows", "95% interval"],
        [[title, *share.cells()] for title, share in summary.shares().items()],
    )
    if summary.comparison:
        yield Table(
            [f"Against {setting.against}", *(name.replace("_", " ").capitalize() for name in CHANGES), "p"],
            [
                [TITLES[measure], *(f"{count:,}" for count in each.changes.values()), f"{each.p_value:.3g}"]
                for measure, each in summary.comparison.items()
            ],
        )
    if summary.probes:
        yield probe_table(summary)


def _markdown(table: Table) -> str:
    def line(cells: list[str]) -> str:
        escaped = (re.sub(r"[\\|*_`<\[&$]", r"\\\g<0>", " ".join(cell.split())) for cell in cells)
        return f"| {' | '.join(escaped)} |\n"

    return (
        line(table.header)
        + "|---|"
        + "---:|" * (len(table.header) - 1)
        + "\n"
        + "".join(map(line, table.rows))
    )


def _latex(table: Table) -> str:
    def line(cells: list[str]) -> str:
        row = " & ".join(
            re.sub(
                r"[&%$#_{}\\~^<>|–]",
                lambda found: _LATEX.get(found[0], f"\\{found[0]}"),
                " ".join(cell.split()),
            )
            for cell in cells
        )
        return f"{row} \\\\\n"

    opening = (
        f"\\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}\n\\hline\n{line(table.header)}\\hline\n"
    )
    return f"{opening}{''.join(map(line, table.rows))}\\hline\n\\end{{tabular}}\n"


WRITERS: dict[str, Callable[[Summary], str]] = {
    ".json": lambda summary: summary.model_dump_json(indent=2) + "\n",
    ".md": lambda summary: "\n".join(map(_markdown, _tables(summary))),
    ".tex": lambda summary: "\n".join(map(_latex, _tables(summary))),
}
"""By the file's extension."""

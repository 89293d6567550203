"""`suanshu eval`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import BeamOption, ModelOption, RerankOption, explained_file_errors, progress_bar
from solver.data.datasets import load_rows
from solver.data.rows import Split
from solver.model.shipped import DEFAULT_MODEL
from solver.storage import write_atomically

_TITLES = {
    "value": "Value accuracy",
    "strict": "Strict equation accuracy",
    "operator": "Operator accuracy",
    "number_selection": "Number selection accuracy",
    "solve": "Right through suanshu solve",
    "confident": "Marked confident",
    "right_when_confident": "Right when confident",
}
_IDS_SHOWN = 12


def evaluate(
    dataset: Annotated[
        str, typer.Argument(help="An installed data set, or a .jsonl file with text and answer.")
    ],
    split: Annotated[Split, typer.Option(help="Choose on validation; score test once.")] = "validation",
    model: ModelOption = DEFAULT_MODEL,
    beam_width: BeamOption = None,
    reranking: RerankOption = True,
    output: Annotated[Path | None, typer.Option(help="Also write each row's result, as JSON lines.")] = None,
) -> None:
    """Score a model on every row of a split."""
    from solver.evaluation import report as reports
    from solver.evaluation.metrics import interval
    from solver.model.gold import OBSTACLES
    from solver.pipeline import Pipeline

    rows = load_rows(dataset, split)
    pipeline = Pipeline(model, beam_width, reranking=reranking)
    with progress_bar() as bar:
        task = bar.add_task("Scoring", total=len(rows))
        report = reports.evaluate(pipeline, rows, lambda: bar.advance(task))

    scope = dataset if dataset.endswith(".jsonl") else f"{dataset} {split}"
    print(
        f"{model} on {scope}: {len(rows):,} rows, beam {pipeline.beam.width}"
        + ", reranked" * pipeline.reranks
    )
    figures = {_TITLES[name]: counts for name, counts in report.counts().items()}
    figures |= {f"Right in grade {grade}": counts for grade, counts in report.by_grade().items()}
    for title, (count, total) in figures.items():
        share, (low, high) = f"{count / total:.1%}" if total else "–", interval(count, total)
        print(f"{title:<28}{share:>7}  ({count:,} of {total:,}; 95% interval {low:.1%} to {high:.1%})")
    for obstacle, ids in (report.inexpressible or {}).items():
        shown = ", ".join(ids[:_IDS_SHOWN]) + (", …" if len(ids) > _IDS_SHOWN else "")
        print(f"Can't express {len(ids):,}: {OBSTACLES[obstacle]} ({shown})")
    if output:
        lines = (json.dumps(r.model_dump() | {"marks": r.marks._asdict()}) + "\n" for r in report.results)
        with explained_file_errors("storage.cannot_write", output):
            write_atomically(output, "".join(lines).encode())

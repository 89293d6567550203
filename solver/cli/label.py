"""`suanshu label`"""

from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import explained_file_errors, progress_bar
from solver.cli.options import ModelOption
from solver.core.storage import write_atomically
from solver.models.shipped import DEFAULT_MODEL
from solver.research.training.workers import refuse_workers


def label(
    datasets: Annotated[list[str], typer.Argument(help="Installed data sets, or .jsonl files.")],
    output: Annotated[Path, typer.Option(help="A JSON file. The labels that it already has are kept.")],
    model: ModelOption = DEFAULT_MODEL,
) -> None:
    """Find equations for training rows that have only an answer."""
    from solver.core.printer import write_plain
    from solver.models.generator.checkpoint import load_checkpoint
    from solver.research.data.datasets import load_rows
    from solver.research.data.labels import labels_file, load_labels
    from solver.research.training.labelling import find_labels, needs_label

    refuse_workers("label")
    checkpoint = load_checkpoint(model)
    labels = load_labels(output) if output.exists() else {}
    for name in datasets:
        found = labels.setdefault(name, {})
        before = len(found)
        rows = [
            row
            for row in load_rows(name, "train")
            if row.id not in found and needs_label(row, checkpoint.config)
        ]
        with progress_bar() as bar:
            for row, equation in bar.track(
                find_labels(checkpoint.every_generator, rows), len(rows), description=name
            ):
                if equation is not None:
                    found[row.id] = write_plain(equation)
        with explained_file_errors("storage.cannot_write", output):
            write_atomically(output, labels_file(labels))
        print(f"{name}: labelled {len(found) - before:,} of {len(rows):,} rows that needed it")

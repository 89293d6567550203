"""`suanshu combine`"""

from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import explained_file_errors
from solver.research.training.workers import refuse_workers


def combine(
    models: Annotated[list[str], typer.Argument(help="Checkpoint folders. One is enough.")],
    output: Annotated[Path, typer.Option(metavar="DIR", help="The new checkpoint's folder.")],
    validation: Annotated[
        list[str], typer.Option(help="A data set, or a .jsonl file, to fit on. Give it once for each.")
    ],
    precision: Annotated[
        float, typer.Option(min=0.5, max=1, help="The share of confident answers that must be right.")
    ] = 0.98,
    encoder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep a tuned bert6 in this new folder, in 8 bits.")
    ] = None,
) -> None:
    """Join checkpoints into one model, and fit its reranker and its status."""
    from solver.research.training import combining

    refuse_workers("combine")
    with explained_file_errors("storage.cannot_write", output):
        judgement = combining.combine(models, validation, precision, output, encoder)
    print(f"The checkpoint is {output}. It is confident above {judgement.confident_above}.")

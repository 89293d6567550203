"""`suanshu data`"""

from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import progress_bar
from solver.core.messages import translate
from solver.research.data.catalogue import DATASETS, SAMPLE

data = typer.Typer(help="Install data sets.", no_args_is_help=True)


@data.command()
def get(
    name: Annotated[str, typer.Argument(help=f"One of: {', '.join(DATASETS)}.")],
    source: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Copy from this folder, with no download.")
    ] = None,
) -> None:
    """Install a data set into $SUANSHU_DATA, or else your data folder."""
    from solver.research.data.datasets import load_splits
    from solver.research.data.download import install

    place = "comes with Suanshu"
    if name != SAMPLE:
        with progress_bar() as bar:
            task = bar.add_task(name, total=100)
            folder = install(
                name, source, lambda file, share: bar.update(task, description=file, completed=100 * share)
            )
        place = f"is in {folder}"
    sizes = ", ".join(f"{len(rows):,} {split}" for split, rows in load_splits(name).items())
    print(f"{name} {place}: {sizes}")
    print(translate(f"sources.credit_{name}", "en"))

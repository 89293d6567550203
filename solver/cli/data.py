"""`suanshu data`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from solver.data.catalogue import DATASETS

data = typer.Typer(help="Install data sets.", no_args_is_help=True)


@data.command()
def get(
    name: Annotated[str, typer.Argument(help=f"One of: {', '.join(DATASETS)}.")],
    source: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Copy from this folder, with no download.")
    ] = None,
) -> None:
    """Install a data set into $SUANSHU_DATA, or else your data folder."""
    from solver.data.datasets import load_splits
    from solver.data.download import install

    folder = install(name, source, lambda file: print(f"Getting {file}", file=sys.stderr))
    sizes = ", ".join(f"{len(rows):,} {split}" for split, rows in load_splits(name).items())
    print(f"{name} is in {folder}: {sizes}")

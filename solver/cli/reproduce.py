"""`suanshu reproduce`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import explained_file_errors, progress_bar
from solver.research.training.workers import refuse_workers


def reproduce(
    seeds: Annotated[int, typer.Option(min=1, metavar="N", help="Train each model with so many seeds.")] = 1,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="By default, runs/RECIPE.")] = None,
    recipe: Annotated[str, typer.Option(help="A TOML file with another size or budget.")] = "reproduction",
) -> None:
    """Train and score the thesis's four models, for its Tables 1 to 3. Run it again to resume."""
    from solver.research.training.recipe import load_recipe
    from solver.research.training.reproduction import run
    from solver.research.training.reproduction.results import RESULTS_FILE
    from solver.research.training.reproduction.split import thesis_split
    from solver.research.training.reproduction.tables import report
    from solver.research.training.run_folder import RunState

    refuse_workers("reproduce")
    settings, split = load_recipe(recipe), thesis_split()
    folder = output or Path("runs") / settings.name
    print(f"Reproducing the thesis in {folder}", file=sys.stderr)
    with progress_bar() as bar, explained_file_errors("storage.cannot_write", folder):
        task = bar.add_task("Training", total=None)

        def show(variant: str, seed: int, state: RunState, total: int) -> None:
            name = f"{variant}, seed {seed}"
            bar.update(task, description=name, completed=state.step, total=total)
            if state.step % (total // settings.training.epochs) == 0:
                epoch = state.curves[-1]
                bar.console.print(f"{name}: epoch {epoch.epoch}  validation {epoch.validation:.1%}")

        results = run.reproduce(settings, split, seeds, folder, show)
    print(report(results, "en"), end="")
    print(f"The results are {folder / RESULTS_FILE}, which the Models page can open.", file=sys.stderr)

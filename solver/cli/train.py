"""`suanshu train`"""

from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import explained_file_errors, progress_bar


def train(
    recipe: Annotated[str, typer.Argument(help="A TOML file, or the name of a shipped recipe.")],
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the run's last saved state.")] = False,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="By default, runs/NAME.")] = None,
) -> None:
    """Train a model, and keep the weights that do best on validation."""
    from solver.research.training.recipe import load_recipe
    from solver.research.training.run import run_recipe
    from solver.research.training.run_folder import RunState
    from solver.research.training.workers import joined_workers

    settings = load_recipe(recipe)
    folder = output or Path("runs") / settings.name
    with (
        joined_workers() as workers,
        progress_bar(workers.is_leader) as bar,
        explained_file_errors("training.cannot_save", folder),
    ):
        if workers.is_leader:
            bar.console.print(f"Training {settings.name} in {folder}")
        task = bar.add_task("Training", total=None)

        def show(state: RunState, total: int) -> None:
            bar.update(task, completed=state.step, total=total)
            if state.step % (total // settings.training.epochs) == 0:
                epoch = state.curves[-1]
                bar.console.print(
                    f"epoch {epoch.epoch}/{settings.training.epochs}  loss {sum(epoch.losses.values()):.3f}  "
                    f"validation {epoch.validation:.1%}  {epoch.seconds / 60:.1f} min"
                )

        checkpoint = run_recipe(settings, folder, resume, show, workers)
    if workers.is_leader:
        print(f"The checkpoint is {checkpoint}. Its README.md tells which rows were left out, and why.")

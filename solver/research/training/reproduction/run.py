"""The whole reproduction. It goes on from whatever its folder holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from solver.core.messages import SuanshuError
from solver.core.printer import write_plain
from solver.core.storage import json_lines, write_atomically
from solver.research.evaluation.expressible import read_texts
from solver.research.training.loop import best_device, train, tuned_torch
from solver.research.training.model_card import describe_hardware
from solver.research.training.recipe import Recipe
from solver.research.training.reproduction.results import (
    RESULTS_FILE,
    VARIANTS,
    Results,
    Run,
    Variant,
    load_results,
    save_results,
)
from solver.research.training.reproduction.scoring import Written, describe_split, mark_rows
from solver.research.training.reproduction.split import ThesisSplit
from solver.research.training.reproduction.tasks import VariantTask, variant_recipe, write_equations
from solver.research.training.run_folder import RunFolder, RunState

PREDICTIONS_FILE = "predictions.jsonl"
_FIXED_DATA = {"train", "validation", "restate", "labels", "added"}


def reproduce(
    recipe: Recipe,
    split: ThesisSplit,
    seeds: int,
    folder: Path,
    on_step: Callable[[Variant, int, RunState, int], None] = lambda *_: None,
) -> Results:
    """Train and score each variant with `seeds` seeds, counted from the recipe's. Finished runs are kept."""
    _refuse_other_data(recipe)
    results = Results(recipe=recipe, split=describe_split(split, recipe.generator))
    if (folder / RESULTS_FILE).exists():
        results = _kept_results(results, folder)
    save_results(results, folder)

    for seed in range(recipe.seed, recipe.seed + seeds):
        for variant in VARIANTS:
            if results.run(variant, seed) is None:
                own, path = variant_recipe(recipe, variant, seed), folder / f"seed-{seed}" / variant
                run = _run_variant(own, variant, split, path, partial(on_step, variant, seed))
                results = results.model_copy(update={"runs": (*results.runs, run)})
                save_results(results, folder)
    return results


def _refuse_other_data(recipe: Recipe) -> None:
    """These would bring in rows from outside the split, or help that the baseline can't be given."""
    data = recipe.data.model_dump(include=_FIXED_DATA, exclude_defaults=True)
    if given := [*data, *recipe.model_dump(include={"start_from", "teacher", "writer"}, exclude_none=True)]:
        raise SuanshuError("reproduction.unfit_recipe", settings=", ".join(given))


def _kept_results(wanted: Results, folder: Path) -> Results:
    try:
        kept = load_results(folder)
    except SuanshuError as error:
        raise SuanshuError("reproduction.unusable", path=folder / RESULTS_FILE, cause=error.message) from None
    if (kept.recipe, kept.split) != (wanted.recipe, wanted.split):
        raise SuanshuError("training.other_run", folder=folder)
    return kept


def _run_variant(
    recipe: Recipe, variant: Variant, split: ThesisSplit, path: Path, on_step: Callable[[RunState, int], None]
) -> Run:
    device = best_device()
    with tuned_torch(recipe.training):
        task = VariantTask(recipe, variant, split, device)
        best, state = train(task, recipe, RunFolder(path), on_step)

    written = write_equations(best, read_texts((row.text for row in split.test), recipe.generator))
    _save_predictions(split, written, path / PREDICTIONS_FILE)
    return Run(
        variant=variant,
        seed=recipe.seed,
        examples=len(task.lengths),
        parameters=sum(parameter.numel() for parameter in best.parameters()),
        hardware=describe_hardware(recipe, device),
        best_epoch=state.best.epoch,
        curves=state.curves,
        marks=mark_rows(split.test, written, recipe.generator),
    )


def _save_predictions(split: ThesisSplit, written: Written, path: Path) -> None:
    records = (
        {"id": row.id, "expression": write_plain(tree) if (tree := written.get(row.text)) else None}
        for row in split.test
    )
    write_atomically(path, json_lines(records))

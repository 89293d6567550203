"""A whole run: from a recipe to a checkpoint with its model card."""

import json
from collections.abc import Callable
from pathlib import Path

import torch

from solver.messages import SuanshuError
from solver.model.checkpoint import save_checkpoint
from solver.training.generator_task import GeneratorTask
from solver.training.loop import best_device, train
from solver.training.model_card import write_model_card
from solver.training.recipe import Recipe
from solver.training.run_folder import RunFolder, RunState


def run_recipe(
    recipe: Recipe,
    path: Path,
    resume: bool = False,
    on_step: Callable[[RunState, int], None] = lambda *_: None,
) -> Path:
    """Train in `path`, and return the checkpoint's folder inside it."""
    folder = RunFolder(path)
    if folder.state_file.exists() and not resume:
        raise SuanshuError("training.run_exists", folder=path)
    torch.set_num_threads(recipe.training.threads)
    # Optimiser moments and saturated gates decay into denormals, on which a CPU is many times slower.
    torch.set_flush_denormal(True)
    try:
        device = best_device()
        task = GeneratorTask(recipe, device)
        best, state = train(task, recipe, folder, on_step)
    finally:
        torch.set_flush_denormal(False)

    checkpoint = path / "checkpoint"
    save_checkpoint([best.generator], checkpoint)
    (checkpoint / "left_out.json").write_text(json.dumps(task.corpus.left_out) + "\n", encoding="utf-8")
    (checkpoint / "curves.jsonl").write_bytes((path / "curves.jsonl").read_bytes())
    write_model_card(checkpoint, recipe, task, state, device)
    return checkpoint

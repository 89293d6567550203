"""A whole run: from a recipe to a checkpoint with its model card."""

from collections.abc import Callable
from pathlib import Path

import torch

from solver.messages import SuanshuError
from solver.model.checkpoint import save_checkpoint
from solver.questions.writer import save_writer
from solver.training.generator_task import GeneratorTask
from solver.training.loop import best_device, train
from solver.training.model_card import write_model_card, write_writer_card
from solver.training.recipe import Recipe
from solver.training.run_folder import RunFolder, RunState
from solver.training.writing.task import WriterTask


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
    checkpoint = path / "checkpoint"
    try:
        device = best_device()
        if recipe.writer:
            writing = WriterTask(recipe, recipe.writer, device)
            writer, state = train(writing, recipe, folder, on_step)
            save_writer(writer, checkpoint)
            write_writer_card(checkpoint, recipe, writing, state, device)
        else:
            solving = GeneratorTask(recipe, device)
            best, state = train(solving, recipe, folder, on_step)
            save_checkpoint([best.generator], checkpoint)
            write_model_card(checkpoint, recipe, solving, state, device)
    finally:
        torch.set_flush_denormal(False)
    (checkpoint / "curves.jsonl").write_bytes((path / "curves.jsonl").read_bytes())
    return checkpoint

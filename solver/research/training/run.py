"""A whole run: from a recipe to a checkpoint with its model card."""

import ctypes
import platform
from collections.abc import Callable
from pathlib import Path

from solver.core.messages import SuanshuError
from solver.models.generator.checkpoint import save_checkpoint
from solver.models.writer.checkpoint import save_writer
from solver.research.training.generator_task import GeneratorTask
from solver.research.training.loop import best_device, train, tuned_torch
from solver.research.training.model_card import describe_hardware, write_model_card, write_writer_card
from solver.research.training.recipe import Recipe
from solver.research.training.run_folder import RunFolder, RunState
from solver.research.training.workers import ALONE, Workers
from solver.research.training.writing.task import WriterTask

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def run_recipe(
    recipe: Recipe,
    path: Path,
    resume: bool = False,
    on_step: Callable[[RunState, int], None] = lambda *_: None,
    workers: Workers = ALONE,
) -> Path:
    """Train in `path`, and return the checkpoint's folder inside it."""
    folder = RunFolder(path)
    if workers.is_leader and folder.state_file.exists() and not resume:
        raise SuanshuError("training.run_exists", folder=path)
    _keep_freed_memory()
    with tuned_torch(recipe.training):
        device = best_device(workers)
        hardware = describe_hardware(recipe, device, workers.count)
        if recipe.writer:
            writing = WriterTask(recipe, recipe.writer, device)
            writer, state = train(writing, recipe, folder, on_step, workers)
            if workers.is_leader:
                with folder.new_checkpoint(state) as checkpoint:
                    save_writer(writer, checkpoint)
                    write_writer_card(checkpoint, recipe, writing, state, hardware)
        else:
            solving = GeneratorTask(recipe, device, workers)
            best, state = train(solving, recipe, folder, on_step, workers)
            if workers.is_leader:
                with folder.new_checkpoint(state) as checkpoint:
                    save_checkpoint([best.generator], checkpoint)
                    write_model_card(checkpoint, recipe, solving, state, hardware)
    return folder.checkpoint


def _keep_freed_memory() -> None:
    """glibc returns each step's tensors to the system, and faulting them in again costs a tenth of a step."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_TRIM_THRESHOLD, 2**30)
        mallopt(_M_MMAP_THRESHOLD, 2**25)

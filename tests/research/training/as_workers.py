"""Commands to run in one process and under torchrun. `as_workers.py INPUTS` runs them with two workers.

One launch serves every test, since loading the libraries costs more than all the work.
"""

import os
import sys
from contextlib import ExitStack, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import safetensors.torch
import torch
from torch.distributed.run import main as torchrun
from torch.optim.optimizer import register_optimizer_step_pre_hook

from solver.cli.main import commands
from solver.core.messages import SuanshuError
from solver.models.writer.words import plain_words
from solver.research.training.recipe import load_recipe
from solver.research.training.run import run_recipe
from solver.research.training.teacher import HINT_WIDTH
from solver.research.training.workers import joined_workers


def made_up_hints(teacher, texts, device):
    rng = torch.Generator().manual_seed(0)
    return [torch.randn(len(text), HINT_WIDTH, generator=rng) for text in texts[: teacher.rows]]


def suanshu(*arguments, into):
    with Path(into).open("w", encoding="utf-8") as output, redirect_stdout(output):
        commands(list(map(str, arguments)), standalone_mode=False)


def train_keeping_gradients(inputs, name):
    gradients = {}

    def keep(optimizer, *_):
        step = len({key.split("/")[0] for key in gradients})
        weights = (weight for group in optimizer.param_groups for weight in group["params"])
        gradients.update(
            {f"{step}/{place}": w.grad.clone() for place, w in enumerate(weights) if w.grad is not None}
        )

    with register_optimizer_step_pre_hook(keep):
        suanshu("train", inputs / f"{name}.toml", "--output", name, into=f"{name}.out")
    safetensors.torch.save_file(gradients, f"{name}.gradients")


def train_with_a_stop(inputs, workers):
    """A second run starts from the first one's state after two epochs, which only the leader has."""
    recipe = load_recipe(inputs / "dropout.toml")

    def keep_second_epoch(state, total):
        if state.step == total * 2 // 3:
            Path("resumed").mkdir()
            Path("resumed/state.safetensors").write_bytes(Path("unbroken/state.safetensors").read_bytes())

    run_recipe(recipe, Path("unbroken"), on_step=keep_second_epoch, workers=workers)
    steps = []
    run_recipe(recipe, Path("resumed"), True, lambda state, _: steps.append(state.step), workers)
    Path("resumed.steps").write_text(str(steps))


def run_all(inputs):
    with ExitStack() as patches:
        patches.enter_context(patch("solver.research.training.generator_task.make_hints", made_up_hints))
        for size in (
            "cli.batches._QUESTIONS",
            "research.evaluation.report._ROWS",
            "cli.evaluate_writer._PAIRS",
        ):
            patches.enter_context(patch(f"solver.{size}_AT_ONCE", 2))
        for name in ("generator", "writer"):
            train_keeping_gradients(inputs, name)
        rows = inputs / "rows.jsonl"
        for style in ("text", "jsonl"):
            suanshu(
                "solve", "--file", rows, "--model", "thesis", "--format", style, into=f"solve-{style}.out"
            )
        suanshu("eval", rows, "--model", "thesis", "--output", "eval.jsonl", into="eval.out")
        writer = inputs / "writer"
        suanshu("eval", rows, "--model", writer, "--output", "asked.jsonl", into="asked.out")


def run_what_needs_several(inputs, workers):
    train_with_a_stop(inputs, workers)
    results = workers.map(lambda item: (item, workers.rank), range(100), int, tuple[int, int])
    Path("dealt").write_text(str([result for _, result in zip(range(3), results, strict=False)]))
    results.close()
    with suppress(SuanshuError):
        workers.agree(str(workers.rank))
        Path("agreed").touch()


def launch(inputs):
    # The workers are forked, so what is loaded here is loaded once.
    torch.optim.SGD([torch.zeros(1)])
    plain_words("篮里有梨")
    options = "--standalone --local-addr 127.0.0.1 --nproc-per-node 2 --start-method fork --run-path"
    torchrun([*options.split(), __file__, inputs])


if __name__ == "__main__" and "TORCHELASTIC_RUN_ID" not in os.environ:
    launch(sys.argv[1])
elif __name__ == "__main__":
    with joined_workers() as joined:
        Path(str(joined.rank)).mkdir()
        os.chdir(str(joined.rank))
        run_all(Path(sys.argv[1]))
        run_what_needs_several(Path(sys.argv[1]), joined)

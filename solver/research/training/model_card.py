"""The README that a checkpoint carries: recipe, data, seed, training time and figures."""

import json
import platform
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from solver.core.storage import write_atomically
from solver.models.generator.gold import OBSTACLES
from solver.research.training.card_files import CARD_FILE, LEFT_OUT_FILE
from solver.research.training.generator_task import GeneratorTask
from solver.research.training.recipe import Recipe
from solver.research.training.run_folder import RunState
from solver.research.training.sources import Source
from solver.research.training.writing.task import WriterTask

_REASONS = {
    "held_out": "matches a validation or test problem",
    "repeated": "is also in an earlier training set",
    "answered_in_part": "asks several questions, and has the answer to only one",
    "ungrounded": "its equation holds a number that nothing in its text implies",
} | OBSTACLES


def describe_hardware(recipe: Recipe, device: torch.device, workers: int = 1) -> str:
    each = f"{platform.machine()} CPU, {recipe.training.threads} thread(s)"
    if device.type == "cuda":
        each = torch.cuda.get_device_name(device)
    return each if workers == 1 else f"{workers} workers, each on {each}"


def write_model_card(
    folder: Path, recipe: Recipe, task: GeneratorTask, state: RunState, hardware: str
) -> None:
    left_out = task.corpus.left_out
    write_atomically(folder / LEFT_OUT_FILE, (json.dumps(left_out) + "\n").encode())
    facts = _facts(recipe, task.corpus.sources, task.model.generator, state, hardware)
    figure = f"{state.best.validation:.1%} value accuracy"
    sections = [
        "\n## Training rows left out\n\n`left_out.json` lists their ids.\n\n| Reason | Rows |\n|---|---:|",
        *(f"| {_REASONS[reason]} | {len(ids):,} |" for reason, ids in left_out.items()),
    ]
    _write(folder, recipe, "A tree-structured equation generator", facts, figure, sections)


def write_writer_card(folder: Path, recipe: Recipe, task: WriterTask, state: RunState, hardware: str) -> None:
    facts = _facts(recipe, task.sources, task.model, state, hardware)
    _write(folder, recipe, "A question writer", facts, f"{100 * state.best.validation:.1f} BLEU-4")


def _facts(
    recipe: Recipe, sources: Sequence[Source[Any]], network: nn.Module, state: RunState, hardware: str
) -> dict[str, object]:
    earlier = f"`{recipe.start_from}`, whose own data and time aren't counted below"
    return {
        **({"Goes on from": earlier} if recipe.start_from else {}),
        "Training data": ", ".join(f"{name} {len(examples):,}" for name, examples, _ in sources),
        "Problems an epoch": f"{sum(count for *_, count in sources):,}",
        "Seed": recipe.seed,
        "Parameters": f"{sum(parameter.numel() for parameter in network.parameters()):,}",
        "Training time": f"{state.seconds / 60:.1f} minutes ({hardware}, torch {torch.__version__})",
        "Weights": f"the running average after epoch {state.best.epoch} of {recipe.training.epochs}",
    }


def _write(
    folder: Path,
    recipe: Recipe,
    what: str,
    facts: dict[str, object],
    figure: str,
    sections: Sequence[str] = (),
) -> None:
    lines = [
        f"# {recipe.name}\n",
        f"{what} for Chinese word problems. `curves.jsonl` holds its curves.\n",
        "| | |\n|---|---|",
        *(f"| {name} | {fact} |" for name, fact in facts.items()),
        f"| Validation | {figure}, greedy, on {', '.join(recipe.data.validation)} |",
        *sections,
        f"\n## Recipe\n\n```toml\n{_as_toml(recipe)}\n```\n",
    ]
    write_atomically(folder / CARD_FILE, "\n".join(lines).encode())


def _as_toml(recipe: Recipe) -> str:
    """Every setting, defaults included. JSON spells these scalars and lists as TOML does."""

    def table(fields: dict[str, object], path: str) -> list[str]:
        inner = {name: value for name, value in fields.items() if isinstance(value, dict)}
        lines = [
            f"{name} = {json.dumps(fields[name], ensure_ascii=False)}" for name in fields if name not in inner
        ]
        for name, value in inner.items():
            lines += [f"\n[{path}{name}]", *table(value, f"{path}{name}.")] if value else []
        return lines

    unused = {"generator"} if recipe.writer else set()
    return "\n".join(table(recipe.model_dump(mode="json", exclude_none=True, exclude=unused), ""))

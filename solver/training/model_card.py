"""The README that a checkpoint carries: recipe, data, seed, training time and figures."""

import json
import platform
from pathlib import Path

import torch

from solver.model.gold import OBSTACLES
from solver.training.generator_task import GeneratorTask
from solver.training.recipe import Recipe
from solver.training.run_folder import RunState

_REASONS = {
    "held_out": "matches a validation or test problem",
    "repeated": "is also in an earlier training set",
    "ungrounded": "its equation holds a number that nothing in its text implies",
} | OBSTACLES


def write_model_card(
    folder: Path, recipe: Recipe, task: GeneratorTask, state: RunState, device: torch.device
) -> None:
    hardware = f"{platform.machine()} CPU, {recipe.training.threads} thread(s)"
    if device.type == "cuda":
        hardware = torch.cuda.get_device_name(device)
    facts = {
        "Training data": ", ".join(f"{name} {len(examples):,}" for name, examples, _ in task.corpus.sources),
        "Problems an epoch": f"{len(task.epoch(0)):,}",
        "Seed": recipe.seed,
        "Parameters": f"{sum(parameter.numel() for parameter in task.model.generator.parameters()):,}",
        "Training time": f"{state.seconds / 60:.1f} minutes ({hardware}, torch {torch.__version__})",
        "Weights": f"the running average after epoch {state.best.epoch} of {recipe.training.epochs}",
        "Validation": f"{state.best.validation:.1%} value accuracy, greedy, on "
        + ", ".join(recipe.data.validation),
    }
    lines = [
        f"# {recipe.name}\n",
        "A tree-structured equation generator for Chinese word problems. `curves.jsonl` holds its curves.\n",
        "| | |\n|---|---|",
        *(f"| {name} | {fact} |" for name, fact in facts.items()),
        "\n## Training rows left out\n\n`left_out.json` lists their ids.\n\n| Reason | Rows |\n|---|---:|",
        *(f"| {_REASONS[reason]} | {len(ids):,} |" for reason, ids in task.corpus.left_out.items()),
        f"\n## Recipe\n\n```toml\n{_as_toml(recipe)}\n```\n",
    ]
    (folder / "README.md").write_text("\n".join(lines), encoding="utf-8")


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

    return "\n".join(table(recipe.model_dump(mode="json", exclude_none=True), ""))

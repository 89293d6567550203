import json

import pytest
import torch
import typer
from typer.testing import CliRunner

from solver.cli import reproduce as command
from solver.core.messages import SuanshuError
from solver.research.evaluation.expressible import read_texts
from solver.research.training.loop import train
from solver.research.training.recipe import load_recipe
from solver.research.training.reproduction import split as splitting
from solver.research.training.reproduction.results import VARIANTS, load_results
from solver.research.training.reproduction.run import reproduce
from solver.research.training.reproduction.tasks import VariantTask, variant_recipe, write_equations
from solver.research.training.run_folder import RunFolder

CPU = torch.device("cpu")


def outcome(results):
    return [
        (run.variant, run.seed, run.marks, [epoch.losses for epoch in run.curves]) for run in results.runs
    ]


def test_the_baseline_starts_with_invalid_equations_and_learns_a_tiny_set(tiny, tmp_path):
    recipe, split = tiny(60)
    task = VariantTask(recipe, "baseline", split, CPU)
    problems = read_texts((row.text for row in split.test), recipe.generator)
    assert None in write_equations(task.model, problems).values()
    best, _ = train(task, recipe, RunFolder(tmp_path / "run"), lambda *_: None)
    written = write_equations(best, problems)
    assert [written[row.text].value for row in split.test] == [row.answer for row in split.test]


def test_each_variant_differs_from_the_generator_in_one_thing(tiny):
    recipe, split = tiny(1)
    tasks = {name: VariantTask(variant_recipe(recipe, name, 1), name, split, CPU) for name in VARIANTS}
    assert len({(tuple(task.lengths), task.model.vocabulary.symbols) for task in tasks.values()}) == 1
    assert [name for name in tasks if not tasks[name].model.config.equation_normalisation] == [
        "no_normalisation"
    ]
    assert [name for name in tasks if not tasks[name].model.encoder.self_attention] == [
        "baseline",
        "no_self_attention",
    ]


def test_an_interrupted_reproduction_ends_as_an_unbroken_one_and_a_new_seed_keeps_the_old(tiny, tmp_path):
    recipe, split = tiny(2)
    unbroken = reproduce(recipe, split, 1, tmp_path / "unbroken")
    folder, steps = tmp_path / "broken", []

    def interrupt(variant, seed, state, total):
        if (variant, state.step) == ("no_normalisation", 4):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reproduce(recipe, split, 1, folder, interrupt)
    assert load_results(folder).seeds == []
    resumed = reproduce(
        recipe, split, 1, folder, lambda variant, _, state, __: steps.append((variant, state.step))
    )
    assert steps[0] == ("no_normalisation", 4)
    assert outcome(resumed) == outcome(unbroken)

    trained = set()
    more = reproduce(recipe, split, 2, folder, lambda _, seed, *__: trained.add(seed))
    assert (trained, more.seeds, more.runs[:4]) == ({2}, [1, 2], resumed.runs)
    assert more.runs[4].curves[0].losses != more.runs[0].curves[0].losses
    assert load_results(folder) == more

    with pytest.raises(SuanshuError, match="another recipe or other data"):
        reproduce(tiny(3)[0], split, 1, folder)
    (folder / "reproduction.json").write_text("{")
    with pytest.raises(SuanshuError, match="Or delete it"):
        reproduce(recipe, split, 1, folder)
    (folder / "reproduction.json").unlink()
    assert reproduce(recipe, split, 1, folder).runs == resumed.runs


def test_a_recipe_that_brings_in_other_rows_is_refused(tiny, tmp_path):
    with pytest.raises(SuanshuError, match="Remove from the recipe: restate"):
        reproduce(load_recipe("math23k-untaught"), tiny(1)[1], 1, tmp_path)


def test_the_command_prints_the_tables_and_keeps_each_models_predictions(tiny, tmp_path, monkeypatch):
    split = tiny(1)[1]
    monkeypatch.setattr(splitting, "thesis_split", lambda: split)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.toml").write_text(
        'based_on = "reproduction"\ngenerator.width = 8\ntraining.epochs = 1'
    )
    app = typer.Typer()
    app.command()(command.reproduce)
    printed = CliRunner().invoke(app, ["--recipe", "small.toml"], catch_exceptions=False).stdout
    assert "33 training, 6 validation and 9 test" in printed and "| Generator | 60.6% |" in printed
    lines = (tmp_path / "runs/small/seed-1/generator/predictions.jsonl").read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == [row.id for row in split.test]

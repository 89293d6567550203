import json

import torch

from solver.models.generator.checkpoint import load_checkpoint
from solver.research.data.datasets import load_rows
from solver.research.training.corpus import build_corpus
from solver.research.training.generator_task import GeneratorTask
from solver.research.training.run import run_recipe


def write(path, *rows):
    path.write_text(
        "\n".join(
            json.dumps(dict(zip(("id", "text", "answer", "expression"), row, strict=False))) for row in rows
        )
    )
    return str(path)


def test_rows_are_labelled_restated_or_left_out_with_the_reason(wide_recipe, tmp_path):
    first = write(
        tmp_path / "first.jsonl",
        ("converted", "6升水每碗装250毫升，能装几碗？", 24, "6*1000/250"),
        ("labelled", "26人乘船，每船4人，至少要几条？", 7),
        ("bare", "有9个，吃了2个，剩几个？", 7),
        ("seen", "有8本书，借走3本，还有几本？", 5, "8-3"),
    )
    second = write(tmp_path / "second.jsonl", ("again", "6升水每碗裝250毫升,能裝幾碗", 24, "6*1000/250"))
    validation = load_rows(write(tmp_path / "held.jsonl", ("v", "有8本書,借走3本,還有幾本", 5)), "validation")
    (tmp_path / "labels.json").write_text(json.dumps({first: {"labelled": "ceil(26/4)"}}))
    recipe = wide_recipe(data={"train": [first, second], "labels": str(tmp_path / "labels.json")})
    (source,), left_out, _ = build_corpus(recipe.data, recipe.generator, validation, seed=1)
    assert [(each.text.values, each.steps[0].choices[0].operator) for each in source.examples] == [
        ([6000, 250], "/"),
        ([26, 4], "ceil"),
    ]
    assert left_out == {
        "unreadable_equation": [f"{first}/bare"],
        "held_out": [f"{first}/seen"],
        "repeated": [f"{second}/again"],
    }


def test_each_epoch_has_every_row_and_the_next_generated_problems(wide_recipe):
    task = GeneratorTask(
        wide_recipe(data={"added": {"curriculum": 5, "numerals": 3}, "fresh_epochs": 2}), torch.device("cpu")
    )
    rows = len(task.corpus.sources[0].examples)
    first, second, third = (set(task.epoch(number)) for number in range(3))
    assert (len(first), first & second, third) == (rows + 8, set(range(rows)), first)


def test_a_run_can_start_from_a_checkpoint_with_another_vocabulary(wide_recipe, tmp_path):
    checkpoint = run_recipe(wide_recipe(), tmp_path / "run")
    (old,) = load_checkpoint(checkpoint).generators
    recipe = wide_recipe(start_from=str(checkpoint), seed=2, data={"added": {"curriculum": 9}})
    new = GeneratorTask(recipe, torch.device("cpu")).model.generator
    assert len(new.vocabulary) > len(old.vocabulary)
    assert torch.equal(new.pool.constants, old.pool.constants)
    assert torch.equal(
        *(each.encoder.embedding.weight[each.vocabulary.encode(["飞走"])] for each in (old, new))
    )


def test_going_on_with_a_few_rows_keeps_every_known_word(wide_recipe, tmp_path):
    checkpoint = run_recipe(wide_recipe(), tmp_path / "run")
    task = GeneratorTask(wide_recipe(start_from=str(checkpoint), data={"limit": 1}), torch.device("cpu"))
    assert (
        task.model.generator.vocabulary.symbols
        == load_checkpoint(checkpoint).generators[0].vocabulary.symbols
    )

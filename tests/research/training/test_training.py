import json
import random
import subprocess
import sys
import tomllib

import pytest
import safetensors.torch
import torch

from solver import Solver, SuanshuError
from solver.models.vocabulary import Vocabulary
from solver.research.training.character_vectors import start_from_bert
from solver.research.training.loop import bucketed_batches
from solver.research.training.recipe import Recipe, load_recipe
from solver.research.training.run import run_recipe


def weights(run):
    return (run / "checkpoint" / "weights.safetensors").read_bytes()


def test_a_tiny_model_overfits_and_its_checkpoint_solves(tiny_recipe, tmp_path):
    recipe = load_recipe(tiny_recipe(epochs=70))
    checkpoint = run_recipe(recipe, tmp_path / "run")
    curves = [json.loads(line) for line in (tmp_path / "run" / "curves.jsonl").read_text().splitlines()]
    assert len(curves) == 70
    assert curves[0]["validation"] < curves[-1]["validation"] == 1
    assert Solver.load(checkpoint).solve("每个4元，买7个，付100元，找回几元？").expression == "100-4*7"
    card = (checkpoint / "README.md").read_text(encoding="utf-8")
    assert Recipe.model_validate(tomllib.loads(card.split("```toml")[1].split("```")[0])) == recipe


def test_a_killed_run_resumes_to_the_same_weights(tiny_recipe, tmp_path):
    recipe = tiny_recipe(epochs=25)
    command = [sys.executable, "-m", "solver", "train", str(recipe), "--output", str(tmp_path / "killed")]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("epoch 2/"))
        process.kill()
    assert not (tmp_path / "killed" / "checkpoint").exists()

    steps = []
    run_recipe(
        load_recipe(recipe),
        tmp_path / "killed",
        resume=True,
        on_step=lambda state, _: steps.append(state.step),
    )
    run_recipe(load_recipe(recipe), tmp_path / "whole")
    assert steps[0] > 2
    assert weights(tmp_path / "killed") == weights(tmp_path / "whole")


def test_a_run_is_never_overwritten_or_resumed_with_another_recipe(tiny_recipe, tmp_path):
    recipe = load_recipe(tiny_recipe(epochs=1))
    run_recipe(recipe, tmp_path / "run")
    with pytest.raises(SuanshuError, match="--resume"):
        run_recipe(recipe, tmp_path / "run")
    reseeded = recipe.model_copy(update={"seed": 2})
    with pytest.raises(SuanshuError, match="another recipe"):
        run_recipe(reseeded, tmp_path / "run", resume=True)
    run_recipe(reseeded, tmp_path / "other")
    assert weights(tmp_path / "run") != weights(tmp_path / "other")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[training]\nepoch = 3", r"training\.epoch"),
        ("[generator]\nwidth = 7", r"generator\.width"),
        ("seed = ", "fault"),
    ],
)
def test_a_faulty_recipe_names_the_setting(tmp_path, content, words):
    (tmp_path / "bad.toml").write_text(content)
    with pytest.raises(SuanshuError, match=words):
        load_recipe(tmp_path / "bad.toml")


def test_a_recipe_changes_only_what_it_names_of_the_one_it_is_based_on(tmp_path):
    (tmp_path / "mine.toml").write_text('based_on = "classroom"\n[data.added]\nswap = 1')
    mine, base = load_recipe(tmp_path / "mine.toml"), load_recipe("classroom")
    assert (mine.name, mine.generator, mine.data.added) == (
        "mine",
        base.generator,
        base.data.added | {"swap": 1},
    )
    (tmp_path / "loop.toml").write_text(f"based_on = {json.dumps(str(tmp_path / 'loop.toml'))}")
    with pytest.raises(SuanshuError, match="based_on"):
        load_recipe(tmp_path / "loop.toml")


def test_batches_hold_every_example_once_among_others_of_its_length():
    lengths = [index % 10 for index in range(100)]
    batches = bucketed_batches(lengths, 10, random.Random(0))
    assert sorted(index for batch in batches for index in batch) == list(range(100))
    assert all(len({lengths[index] for index in batch}) == 1 for batch in batches)


def test_characters_that_are_close_in_bert_start_close(tmp_path):
    (tmp_path / "vocab.txt").write_text("买\n购\n鸟\n", encoding="utf-8")
    table = torch.tensor([[1.0, 0, 0], [1, 0.1, 0], [-1, 0, 3]])
    safetensors.torch.save_file(
        {"bert.embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors"
    )
    vocabulary = Vocabulary.build("买购鸟", 1)
    embedding = torch.nn.Embedding(len(vocabulary), 2)
    start_from_bert(embedding, vocabulary, str(tmp_path))
    buy, purchase, bird = embedding.weight[vocabulary.encode("买购鸟")]
    assert 10 * (buy - purchase).norm() < (buy - bird).norm()

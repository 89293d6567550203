import json

import pytest
import safetensors.torch
import torch

from solver import Solver, SuanshuError
from solver.models.generator.checkpoint import load_checkpoint
from solver.models.generator.pretrained import frozen_encoder
from solver.research.training import features
from solver.research.training.combining import combine
from solver.research.training.generator_task import GeneratorTask
from solver.research.training.gradients import backpropagation, own_parts
from solver.research.training.run import run_recipe
from solver.research.training.workers import ALONE

CPU = torch.device("cpu")


def test_a_words_vector_is_the_mean_of_its_characters(tiny_bert):
    words, characters = frozen_encoder(tiny_bert, 1)([["还剩", "<NUM>"], ["还", "剩", "<NUM>"]])
    assert torch.allclose(words[:2], torch.stack([characters[:2].mean(0), characters[2]]), atol=1e-5)


def test_features_are_made_once(tiny_bert, monkeypatch):
    (first,) = features.frozen_features(tiny_bert, 1, [["有", "几个"]], CPU)
    monkeypatch.setattr(features, "frozen_encoder", None)
    assert torch.equal(features.frozen_features(tiny_bert, 1, [["有", "几个"]], CPU)[0], first)


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:20], lambda whole: whole[:-1] + bytes([whole[-1] ^ 1])]
)
def test_damaged_features_are_made_again(tiny_bert, tmp_path, damage):
    (first,) = features.frozen_features(tiny_bert, 1, [["有", "几个"]], CPU)
    (file,) = (tmp_path / "data").rglob("*.safetensors")
    whole, first = file.read_bytes(), first.clone()
    file.write_bytes(damage(whole))
    assert torch.equal(features.frozen_features(tiny_bert, 1, [["有", "几个"]], CPU)[0], first)
    assert [each.read_bytes() for each in file.parent.iterdir()] == [whole]


def test_features_that_cannot_be_kept_are_still_given(tiny_bert, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    assert features.frozen_features(tiny_bert, 1, [["有", "几个"]], CPU)[0].shape == (2, 8)


@pytest.mark.parametrize("frozen", [True, False])
def test_a_pretrained_encoder_trains_and_is_stored_only_if_tuned(wide_recipe, tiny_bert, tmp_path, frozen):
    pretrained = {"model": tiny_bert, "layers": 1, "frozen": frozen}
    recipe = wide_recipe(generator={"pretrained": pretrained}, training={"pretrained_learning_rate": 0.01})
    checkpoint = run_recipe(recipe, tmp_path / "run")
    tuned = safetensors.torch.load_file(checkpoint / "weights.safetensors").get(
        "encoder.pretrained.tuned.network.embeddings.word_embeddings.weight"
    )
    assert (tuned is None) == frozen
    if not frozen:
        assert not torch.allclose(
            tuned.float(), frozen_encoder(tiny_bert, 1).network.embeddings.word_embeddings.weight, atol=1e-3
        )
    assert Solver.load(checkpoint).trace("有9只鸟，飞走2只，还剩几只？").candidates


def test_the_student_nears_its_teacher_and_ships_without_it(wide_recipe, tiny_bert, tmp_path):
    checkpoint = run_recipe(
        wide_recipe(6, teacher={"model": tiny_bert, "layers": 1, "rows": 30}), tmp_path / "run"
    )
    losses = [
        json.loads(line)["losses"]["teacher"]
        for line in (checkpoint / "curves.jsonl").read_text().splitlines()
    ]
    assert losses[-1] < losses[0] - 0.1
    assert tiny_bert not in (checkpoint / "config.json").read_text(encoding="utf-8")


def test_a_folder_with_no_encoder_says_what_to_do(tmp_path):
    with pytest.raises(SuanshuError, match="check the name"):
        frozen_encoder(str(tmp_path), 1)


def test_the_shipped_encoder_can_be_thawed_and_tuned_in_parts_of_a_batch(wide_recipe, tmp_path, monkeypatch):
    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path / "data"))
    pretrained = {"model": "bert6", "layers": 1}
    start = run_recipe(
        wide_recipe(generator={"pretrained": pretrained}, data={"limit": 4}), tmp_path / "frozen"
    )
    recipe = wide_recipe(
        start_from=str(start),
        data={"limit": 4},
        generator={"pretrained": pretrained | {"frozen": False}, "wide_language": True},
        training={"max_tokens": 40, "bfloat16": True, "pretrained_learning_rate": 0.003},
    )
    tuned = run_recipe(recipe, tmp_path / "tuned")
    combine([str(tuned)], recipe.data.validation, 0.9, tmp_path / "small", encoder=tmp_path / "encoder")
    assert (tmp_path / "small" / "weights.safetensors").stat().st_size < 1e6
    symbols = [["有", "<NUM>", "只", "鸟"]]
    kept = frozen_encoder(load_checkpoint(tmp_path / "small").config.pretrained.model, 1)(symbols)
    learnt = load_checkpoint(tuned).generators[0].encoder.pretrained.tuned(symbols)
    before = frozen_encoder("bert6", 1)(symbols)
    assert (kept - learnt).norm() < 0.5 * (before - learnt).norm()
    with pytest.raises(SuanshuError, match="new or empty folder"):
        combine([str(tuned)], recipe.data.validation, 0.9, tmp_path / "again", encoder=tmp_path / "encoder")
    with pytest.raises(SuanshuError, match="frozen = false"):
        combine([str(start)], recipe.data.validation, 0.9, tmp_path / "again", encoder=tmp_path / "other")


def test_two_readings_disagree_only_through_dropout(wide_recipe):
    def losses(dropout, consistency):
        recipe = wide_recipe(generator={"dropout": dropout}, training={"consistency": consistency})
        task = GeneratorTask(recipe, CPU)
        return dict(zip(task.loss_names, task.losses(task.collate(range(12))).tolist(), strict=True))

    assert losses(0, 1) == pytest.approx(losses(0, 0) | {"consistency": 0}, abs=1e-5)
    assert losses(0.5, 1)["consistency"] > 1e-3


def test_loaders_change_nothing_that_is_learnt(wide_recipe, tmp_path):
    data = {"added": {"swap": 5, "missing_fact": 3}}
    alone, helped = (
        run_recipe(wide_recipe(2, data=data, training={"loaders": count}), tmp_path / str(count))
        for count in (0, 2)
    )
    assert (alone / "weights.safetensors").read_bytes() == (helped / "weights.safetensors").read_bytes()


def test_a_batch_in_parts_has_the_gradients_of_the_whole(wide_recipe):
    task = GeneratorTask(wide_recipe(generator={"dropout": 0}), CPU)
    gradients = []
    for max_tokens in (None, 50):
        task.model.zero_grad()
        backpropagation(task.model, task, ALONE)(own_parts(list(range(12)), task, ALONE, max_tokens))
        gradients.append(task.model.generator.decoder.operator.weight.grad.clone())
    assert torch.allclose(*gradients, atol=1e-5)


def test_a_network_on_a_pretrained_encoder_combines_into_a_second_pass(wide_recipe, tiny_bert, tmp_path):
    recipes = {
        "slow": wide_recipe(generator={"pretrained": {"model": tiny_bert, "layers": 1}}),
        "quick": wide_recipe(),
    }
    members = [str(run_recipe(recipe, tmp_path / name)) for name, recipe in recipes.items()]
    combine(members, recipes["quick"].data.validation, 0.9, tmp_path / "both")
    both = load_checkpoint(tmp_path / "both")
    assert [each.config.pretrained for each in both.generators] == [None]
    assert [each.config.pretrained.model for each in both.second_pass.generators] == [tiny_bert]

import json

from solver.models.shipped import DEFAULT_MODEL, find_checkpoint
from solver.research.browsing.trained_on import training_sets


def test_a_row_is_left_out_only_if_every_network_that_had_its_set_left_it_out(tmp_path):
    members = [
        ('"math23k"', ["math23k/1", "math23k/2"]),
        ('["math23k", "ccf", "mine.jsonl"]', ["math23k/2", "ccf/7"]),
    ]
    for number, (train, left_out) in enumerate(members, 1):
        (folder := tmp_path / "members" / str(number)).mkdir(parents=True)
        (folder / "README.md").write_text(f"# A card\n\n```toml\n[data]\ntrain = {train}\n```\n")
        (folder / "left_out.json").write_text(json.dumps({"wrong_answer": left_out}))
    assert training_sets(tmp_path) == {"math23k": {"2"}, "ccf": {"7"}}


def test_the_default_models_cards_name_its_sets_and_a_missing_card_names_none(tmp_path):
    assert training_sets(find_checkpoint(DEFAULT_MODEL))["math23k"]
    assert training_sets(tmp_path) == {}

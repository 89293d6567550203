import pytest

from solver.research.data.datasets import load_rows
from solver.research.training.recipe import DataSettings, load_recipe
from solver.research.training.reproduction.split import split_rows


@pytest.fixture
def tiny(tiny_recipe):
    """A recipe with so many epochs, and a split of 48 made-up problems."""

    def make(epochs):
        recipe = load_recipe(tiny_recipe(epochs))
        split = split_rows(load_rows(recipe.data.train[0], "train"), test=9, validation=6, seed=1)
        return recipe.model_copy(update={"data": DataSettings(min_character_count=1)}), split

    return make

import json
import random
import shutil

import pytest
import torch
from hypothesis import settings

from solver import Solver
from solver.core.parser import parse
from solver.solving.pipeline import Pipeline

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)

TEMPLATES = [
    ("篮里有{a}个梨，又放进{b}个，现在有几个？", "{a}+{b}"),
    ("树上有{a}只鸟，飞走{b}只，还剩几只？", "{a}-{b}"),
    ("每盒有{a}支笔，{b}盒共有几支？", "{a}*{b}"),
    ("{b}人平分{a}米绳子，每人几米？", "{a}/{b}"),
    ("每个{b}元，买{c}个，付{a}元，找回几元？", "{a}-{b}*{c}"),
    ("圆的半径是{b}米，面积是几平方米？", "3.14*{b}*{b}"),
]
TINY_RECIPE = """
[data]
train = {train}
validation = {validation}
min_character_count = 1
[generator]
width = 32
embedding_width = 16
dropout = 0.05
[training]
epochs = {epochs}
batch_size = 12
learning_rate = 0.01
"""


@pytest.fixture(scope="session", autouse=True)
def _no_real_data_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUANSHU_DATA", str(folder))
        patch.delenv("SUANSHU_USER_HEADER", raising=False)
        yield folder


@pytest.fixture(autouse=True)
def _empty_library(_no_real_data_folder):
    shutil.rmtree(_no_real_data_folder / "library", ignore_errors=True)


@pytest.fixture(scope="session")
def pipeline():
    return Pipeline()


@pytest.fixture(scope="session")
def solver(pipeline):
    return Solver(pipeline)


@pytest.fixture
def tiny_recipe(tmp_path):
    """Writes a recipe over a few made-up problems, and returns its path."""

    def write_rows(count, largest):
        rng, lines = random.Random(0), []
        for text, expression in TEMPLATES * count:
            numbers = {
                "a": rng.randint(largest - 20, largest),
                "b": rng.randint(2, 5),
                "c": rng.randint(6, 9),
            }
            expression = expression.format(**numbers)
            row = {
                "text": text.format(**numbers),
                "expression": expression,
                "answer": str(parse(expression).value),
            }
            lines.append(json.dumps(row))
        path = tmp_path / f"{largest}.jsonl"
        path.write_text("\n".join(lines))
        return json.dumps(str(path))

    def write(epochs):
        path = tmp_path / "tiny.toml"
        path.write_text(
            TINY_RECIPE.format(train=write_rows(8, 90), validation=write_rows(1, 190), epochs=epochs)
        )
        return path

    return write

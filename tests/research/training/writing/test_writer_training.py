import json
import random

import pytest
from typer.testing import CliRunner

from solver.cli.main import commands
from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.models.writer.checkpoint import load_writer, write_questions
from solver.models.writer.passage import Passage
from solver.models.writer.words import join
from solver.research.data.rows import Row
from solver.research.evaluation.writing.pairs import cut_pair
from solver.research.training import written_questions
from solver.research.training.recipe import Recipe
from solver.research.training.run import run_recipe
from solver.research.training.writing.own_outputs import confirmed_pairs
from solver.solving.pipeline import Pipeline

THINGS = ["苹果", "气球", "皮球", "鸡蛋", "面包", "杯子", "玩具", "书包"]


def train(rows, folder, epochs):
    path = folder / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    held = folder / "held.jsonl"
    held.write_text("\n".join(json.dumps(row) for row in rows[:4]))
    recipe = {
        "name": "tiny",
        "data": {"train": str(path), "validation": str(held), "min_character_count": 1},
        "writer": {"width": 32, "embedding_width": 24, "dropout": 0, "word_dropout": 0.15},
        "training": {"epochs": epochs, "batch_size": 16, "learning_rate": 0.03, "average_decay": 0.5},
    }
    return run_recipe(Recipe.model_validate(recipe), folder / "run")


@pytest.fixture(scope="module")
def tiny_writer(tmp_path_factory):
    rng, rows = random.Random(0), []
    for _ in range(48):
        thing, a, b = rng.choice(THINGS), rng.randint(20, 90), rng.randint(2, 19)
        for sign, question in (("+", f"一共有多少个{thing}？"), ("-", f"哥哥比弟弟多几个{thing}？")):
            expression = f"{a}{sign}{b}"
            text = f"哥哥有{a}个{thing}，弟弟有{b}个，{question}"
            rows.append({"text": text, "expression": expression, "answer": str(parse(expression).value)})
    return train(rows, tmp_path_factory.mktemp("writer"), epochs=12)


def test_it_asks_for_a_sum_and_a_difference_differently_and_copies_an_unseen_word(tiny_writer):
    network = load_writer(tiny_writer)
    passages = [
        cut_pair("哥哥有30个陀螺，弟弟有7个，有几个？", parse(each)).passage for each in ("30+7", "30-7")
    ]
    assert "陀螺" not in network.vocabulary
    assert [join(drafts[0].words) for drafts in write_questions(network, passages)] == [
        "一共有多少个陀螺",
        "哥哥比弟弟多几个陀螺",
    ]
    assert "BLEU-4" in (tiny_writer / "README.md").read_text(encoding="utf-8")


def test_eval_scores_a_writer_beside_the_baseline(tiny_writer, tmp_path):
    rows, output = tiny_writer.parent.parent / "rows.jsonl", tmp_path / "questions.jsonl"
    arguments = [
        "eval",
        str(rows),
        "--model",
        str(tiny_writer),
        "--against",
        "retrieval",
        "--output",
        str(output),
    ]
    printed = CliRunner().invoke(commands, arguments).stdout
    assert "96 of 96 rows" in printed and "retrieval: BLEU-4 100.0" in printed
    records = [json.loads(line) for line in output.read_text(encoding="utf-8").splitlines()]
    assert sum(record["question"] == record["reference"] for record in records) > 80


def test_a_writer_and_a_solver_are_not_taken_for_each_other(tiny_writer):
    with pytest.raises(SuanshuError) as as_solver:
        Pipeline(tiny_writer)
    with pytest.raises(SuanshuError) as as_writer:
        load_writer("thesis")
    assert (as_solver.value.message.key, as_writer.value.message.key) == (
        "model.not_a_solver",
        "model.not_a_writer",
    )


def test_it_learns_from_passage_answer_and_question_rows_as_in_the_paper(tmp_path):
    names, towns = ["ann", "bo", "cy", "di", "ed", "flo"], ["rome", "oslo", "lima", "kiev"]
    rows = [
        {"passage": f"{name} lives in {town} .", "answer": answer, "question": question}
        for name in names
        for town in towns
        for answer, question in ((town, f"where does {name} live ?"), (f"{name} ", f"who lives in {town} ?"))
    ]
    network = load_writer(train(rows, tmp_path, epochs=20))
    spans = [Passage.for_span("gus lives in pisa .", *span) for span in ((13, 17), (0, 3))]
    assert [drafts[0].words[:4] for drafts in write_questions(network, spans)] == [
        ["where", "does", "gus", "live"],
        ["who", "lives", "in", "pisa"],
    ]


def test_a_written_question_follows_as_much_of_its_story_as_it_needs(tmp_path, monkeypatch):
    questions = {"7": {"12*5": "一共有多少棵树？", "12*5/10": "可以种多少行？"}}
    (tmp_path / "mine.json").write_text(json.dumps(questions))
    monkeypatch.setattr(written_questions, "_FILES", tmp_path)
    row = Row.of("7", "每行种12棵树，种了5行。如果每行种10棵，多种几行？", None)
    assert [(new.text, new.answer) for new in written_questions.written_rows("mine", [row])] == [
        ("每行种12棵树，种了5行。一共有多少棵树？", 60),
        ("每行种12棵树，种了5行。如果每行种10棵，可以种多少行？", 6),
    ]


def test_self_training_keeps_questions_about_intermediate_results():
    row = Row.of("1", "一支笔3元，买了12支，付出50元，应找回多少元？", None, parse("50-3*12"))
    ((passage, question),) = confirmed_pairs("writer", [row])
    assert passage.words[passage.story_length :] == ("<*>", "3", "12") and "找回" not in join(question)

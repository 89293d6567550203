"""Decodes written by hand, so that a test can choose the model's mistake."""

import json
import re

import pytest

from solver.core.canonical import bind
from solver.core.expression import operations
from solver.core.parser import parse
from solver.core.paths import ROOT
from solver.language.tokens import tokenize
from solver.models.generator import decoding
from solver.models.generator.checkpoint import load_checkpoint
from solver.models.generator.gold import gold_steps
from solver.models.generator.search import Beam
from solver.models.trace import Candidate, Choice, PoolNumber, Trace, TraceStep
from solver.research.data.datasets import own_source
from solver.research.data.formulations import read_formulation
from solver.research.data.rows import Row
from solver.solving import passes

CHANGE = "一支笔3元，买12支，付50元，应找回多少元？"
SHARE = "把36块饼分给4组，每组几块？"
BIRDS = "树上有19只鸟，飞走7只，还剩几只？"
LEFT = "一袋米重80千克，吃了25%，还剩多少千克？"
SWEETS = "<img src=x>:red[盒里]有8颗糖，又放进5颗，现在有几颗？"

OPERATORS = ("+", "-", "*", "/", "=")
TAKEN = 0.6
"""The probability of each choice that is made. The others share the rest equally."""

ROWS = [
    {"id": "change", "text": CHANGE, "expression": "50-3*12", "answer": "14", "grade": 3},
    {"id": "share", "text": SHARE, "expression": "36/4", "answer": "9", "grade": 2},
    {"id": "birds", "text": BIRDS, "expression": "19-7", "answer": "12", "grade": 1},
    {"id": "left", "text": LEFT, "expression": "80*(1-25%)", "answer": "60", "grade": 6},
    {"id": "=sweets", "text": SWEETS, "expression": "8+5", "answer": "13", "grade": 1},
]
BEAMS = {
    CHANGE: {"50+3*12": 0.55, "50-3*12": 0.3},
    SHARE: {"4/36": 0.75},
    BIRDS: {"19-7": 0.99},
    LEFT: {"80-80*25%": 0.97},
    SWEETS: {"8*5": 0.35},
}
"""A wrong operator, swapped operands, the gold equation, an equivalent one, and a wrong operator."""


def lines(records):
    return "\n".join(json.dumps(record, ensure_ascii=False) for record in records).encode()


def source_of(records=ROWS):
    return own_source("upload", "own.jsonl", lines(records))


def row_of(text, gold):
    return Row.of("1", text, parse(gold).value, parse(gold))


def trace_of(problem, kinds, beam):
    if any(re.search("[x;<]|none", written) for written in beam):
        return wide_trace(problem, beam)
    pool = [*problem.numbers(kinds), parse("1"), parse("3.14")]
    tokens = tokenize(problem, kinds)
    attention = [1 / len(tokens)] * len(tokens)

    def odds(chosen, count):
        return [TAKEN if place == chosen else (1 - TAKEN) / (count - 1) for place in range(count)]

    def steps(written):
        tree, entries = bind(parse(written), pool), list(pool)
        for node in [*operations(tree), None]:
            operator, front = (node.operator, node.front) if node else ("=", tree)
            back = entries.index(node.back) if node else None
            yield TraceStep(
                operator=operator,
                front=entries.index(front),
                back=back,
                operator_probabilities=odds(OPERATORS.index(operator), len(OPERATORS)),
                front_probabilities=odds(entries.index(front), len(entries)),
                back_probabilities=odds(back, len(entries)) if node else None,
                attention=attention,
            )
            entries.append(node)

    return Trace(
        model="made",
        beam_width=len(beam),
        problem=problem,
        tokens=tokens,
        pool=[PoolNumber(**vars(number)) for number in pool],
        unknown_attention=attention,
        number_attention=None,
        candidates=[Candidate(probability=p, steps=list(steps(written))) for written, p in beam.items()],
    )


class Script:
    """What every model decodes, by the problem's text, and the texts that were asked for."""

    def __init__(self):
        self.beams, self.asked = dict(BEAMS), []


@pytest.fixture
def script(monkeypatch, tmp_path):
    """Only the networks are replaced. Reading, judging and scoring are the real ones."""
    script = Script()

    def decode(generators, name, batch, beam, forced=()):
        problems = batch.problems
        script.asked += [problem.text for problem in problems]
        kinds = generators[0].config.quantity_kinds
        return [trace_of(problem, kinds, script.beams[problem.text]) for problem in problems]

    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(passes, "decode_batch", decode)
    return script


def wide_trace(problem, beam):
    """Forces each written formulation on a small network that has the wide language."""
    [generator, *_] = load_checkpoint(ROOT / "tests" / "stored" / "checkpoint-v2").generators
    generator.config = generator.config.model_copy(update={"max_operations": 16})
    traces = []
    for written in beam:
        steps = gold_steps(
            read_formulation(written),
            problem.numbers(generator.config.quantity_kinds),
            generator.config,
            None,
        )
        choices = (step.choices[step.taken] for step in steps)
        forced = [
            Choice(operator=c.operator, front=c.front[0], back=next(iter(c.back), None)) for c in choices
        ]
        traces += decoding.decode([generator], "made", [problem], Beam(1), forced)
    candidates = [
        each.candidates[0].model_copy(update={"probability": p})
        for each, p in zip(traces, beam.values(), strict=True)
    ]
    return traces[0].model_copy(update={"candidates": tuple(candidates)})

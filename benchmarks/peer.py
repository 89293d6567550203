"""Time us and mwptoolkit's GTS on the same Math23K problems: `python -m benchmarks.peer FOLDER`, when idle.

It needs Math23K. The first run installs the peer in FOLDER and trains it there, and later runs reuse both.
The exit status is 1 where a bar is missed, or the peer's equations are not of normal length.
"""

import argparse
import gc
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import torch

from benchmarks.bars import Bars
from benchmarks.gts import LENGTH_TOLERANCE, Peer, gold_length
from benchmarks.matrices import machine_throughput, operations_in, operations_to_learn
from solver.core.messages import SuanshuError
from solver.papers.sheets import split_problem
from solver.research.data.datasets import load_splits
from solver.research.data.rows import Row
from solver.research.training.card_files import read_curves
from solver.research.training.corpus import build_corpus
from solver.research.training.recipe import DataSettings
from solver.solving.pipeline import Pipeline

CORES = 2
TRIAL_ROWS, BULK_ROWS, SINGLE_ROWS, COUNTED_ROWS = 8, 192, 48, 24
TIMED_ROWS = BULK_ROWS + SINGLE_ROWS
TRAINING_ROWS = 2304
PEER_TRAINING_ROWS = 192

RECIPE = """
based_on = "math23k-untaught"
data = {{ limit = {rows}, validation = "validation.jsonl", character_vectors = "" }}
training = {{ epochs = 1, threads = {threads} }}
"""

Item = TypeVar("Item")


def seconds_each(work: Callable[[Item], object], items: Sequence[Item]) -> list[float]:
    seconds = []
    for item in items:
        started = time.perf_counter()
        work(item)
        seconds.append(time.perf_counter() - started)
    return seconds


def use_best_threads(work: Callable[[Item], object], trial: Sequence[Item]) -> str:
    """Warm up, and then leave torch on the count of threads that does the trial soonest."""

    def seconds_with(threads: int) -> float:
        torch.set_num_threads(threads)
        return sum(seconds_each(work, trial))

    seconds_with(1)
    torch.set_num_threads(best := min(range(1, CORES + 1), key=seconds_with))
    return f"{best} thread{'s' * (best > 1)}"


def solve(pipeline: Pipeline, rows: Sequence[Row]) -> None:
    """From the raw text to the worked solution and the whole trace."""
    list(pipeline.solve([question for row in rows for question in split_problem(row.text)]))


def compare_solving(pipeline: Pipeline, peer: Peer, rows: Sequence[Row], bars: Bars) -> float:
    """Returns our problems a second. No timed row has been solved before, so no cache can help."""
    trial, timed = rows[-TRIAL_ROWS:], rows[:TIMED_ROWS]
    problems, lengths = peer.problems(timed), []
    peer_threads = use_best_threads(peer.solve, peer.problems(trial))
    peer_seconds = seconds_each(lambda problem: lengths.append(peer.solve(problem)), problems)
    length, gold = statistics.mean(lengths), gold_length(problems)
    print(f"The peer's equations have {length:.2f} symbols, and the gold ones {gold:.2f}")
    bars.at_most("The difference in length", 100 * abs(length / gold - 1), 100 * LENGTH_TOLERANCE, "%")

    ours = partial(solve, pipeline)
    threads = use_best_threads(ours, [rows[-BULK_ROWS:]])
    rate = BULK_ROWS / sum(seconds_each(ours, [timed[:BULK_ROWS]]))
    peer_rate = BULK_ROWS / sum(peer_seconds[:BULK_ROWS])
    print(f"Solved a second: ours {rate:.1f} ({threads}), the peer {peer_rate:.2f} ({peer_threads})")
    bars.at_least("Bulk solving, our rate to the peer's", rate / peer_rate, 15, "×")

    threads = use_best_threads(ours, [[row] for row in trial])
    median = statistics.median(seconds_each(ours, [[row] for row in timed[BULK_ROWS:]]))
    peer_median = statistics.median(peer_seconds[BULK_ROWS:])
    print(f"One problem: ours {1000 * median:.1f} ms ({threads}), the peer {1000 * peer_median:.1f} ms")
    bars.at_most("One problem", 1000 * median, 60, "ms")
    bars.at_least("One problem, the peer's median time to ours", peer_median / median, 3, "×")
    return rate


def training_rate(processes: int) -> float:
    """Problems a second in one epoch of `suanshu train`, by the run's own clock."""
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node", str(processes)] * (processes > 1)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "timed.toml").write_text(RECIPE.format(rows=TRAINING_ROWS, threads=CORES // processes))
        # The epoch's time includes its validation, so that is kept to one row.
        row = {"text": "每盒有6个鸡蛋，7盒一共有多少个？", "answer": "42"}
        (folder / "validation.jsonl").write_text(json.dumps(row))
        command = [sys.executable, *launcher, "-m", "solver", "train", "timed.toml", "--output", "run"]
        run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        if run.returncode:
            sys.exit(run.stderr)
        left_out = json.loads((folder / "run/checkpoint/left_out.json").read_bytes())
        (epoch,) = read_curves(folder / "run/checkpoint")
    return (TRAINING_ROWS - sum(map(len, left_out.values()))) / epoch.seconds


def compare_training(peer: Peer, rows: Sequence[Row], bars: Bars) -> float:
    """Returns our problems a second. The peer takes an even sample of our rows."""
    sample = rows[: TRAINING_ROWS : TRAINING_ROWS // PEER_TRAINING_ROWS]
    torch.set_flush_denormal(True)  # as our own training does
    threads = use_best_threads(peer.step, peer.training_batches(sample[:TRIAL_ROWS]))
    peer_rate = len(sample) / sum(seconds_each(peer.step, peer.training_batches(sample)))
    threaded, shared = training_rate(1), training_rate(CORES)
    print(
        f"Trained a second: ours {threaded:.0f} ({CORES} threads) or {shared:.0f} ({CORES} processes), "
        f"the peer {peer_rate:.1f} ({threads})"
    )
    rate = max(threaded, shared)
    bars.at_least("Training one network, our rate to the peer's", rate / peer_rate, 20, "×")
    return rate


def show_shares(pipeline: Pipeline, rows: Sequence[Row], solved_rate: float, trained_rate: float) -> None:
    most = machine_throughput(CORES)
    print(f"The machine's matrix throughput: {most / 1e9:.0f} GFLOP/s")
    torch.set_num_threads(1)
    to_solve = statistics.mean(operations_in(partial(solve, pipeline, [row])) for row in rows[:COUNTED_ROWS])
    corpus = build_corpus(DataSettings(limit=COUNTED_ROWS, restate=True), pipeline.config, [], seed=0)
    to_learn = operations_to_learn(pipeline.generators[0], corpus.sources[0].examples)
    for name, each, rate in (("Bulk solving", to_solve, solved_rate), ("Training", to_learn, trained_rate)):
        print(f"{name} reaches {each * rate / most:.0%} of it, at {each / 1e6:.0f} MFLOP a problem")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="A scratch folder for the peer and its weights.")
    folder = parser.parse_args().folder.resolve()
    try:
        splits = load_splits("math23k")
    except SuanshuError as error:
        sys.exit(str(error))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    torch.set_num_threads(CORES)

    train, validation = splits["train"], splits["validation"]
    peer, pipeline, bars = Peer(folder, splits), Pipeline(), Bars()
    if not peer.is_trained:
        peer.learn(train, check=validation[:TIMED_ROWS])
    gc.freeze()  # as `suanshu solve` does; neither side should pay for walking the other's objects
    solved_rate = compare_solving(pipeline, peer, validation, bars)
    show_shares(pipeline, validation, solved_rate, compare_training(peer, train, bars))
    bars.exit()


if __name__ == "__main__":
    main()

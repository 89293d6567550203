"""Fuzz the readers with atheris: `python -m benchmarks.fuzz FOLDER`. docs/reference.md gives the set-up.

A run goes on past a fault. It keeps one input for each place that crashed or stalled, in FOLDER/faults,
and its corpus in FOLDER/corpus, from which the next run starts. The exit status is 1 after any fault.
"""

import argparse
import logging
import os
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import redirect_stderr
from importlib import import_module
from io import StringIO
from pathlib import Path
from random import Random

STALL_SECONDS = 2.0
_INPUT_BYTES = 256
_FIRST_INPUTS = 200


class StallError(BaseException):
    """No Exception, which a reader might catch."""


def raise_stall(*_: object) -> None:
    raise StallError


class Run:
    def __init__(self, folder: Path, names: list[str], seconds: float) -> None:
        from benchmarks.fuzzing.targets import TARGETS, is_accepted

        self._is_accepted, self._names = is_accepted, names or list(TARGETS)
        self._folder, self._deadline = folder, time.process_time() + seconds
        self._tried: Counter[str] = Counter()
        self._accepted: Counter[str] = Counter()
        self._faults: set[str] = set()

    def test(self, data: bytes) -> None:
        """The first byte picks the target."""
        name = self._names[sum(data[:1]) % len(self._names)]
        self._tried[name] += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, STALL_SECONDS)
        try:
            self._accepted[name] += self._is_accepted(name, data[1:])
        except (Exception, StallError) as error:  # noqa: BLE001 (finding them is the point)
            self._keep(name, data[1:], error)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > self._deadline:
            self._finish()

    def _keep(self, name: str, data: bytes, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if {"solver", "benchmarks"} & set(Path(frame.filename).parts)][-1]
        fault = f"{name}-{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if fault not in self._faults:
            self._faults.add(fault)
            (self._folder / fault).write_bytes(data)
            print(f"{fault}: {str(error)[:200]!r}", flush=True)

    def _finish(self) -> None:
        for name in self._names:
            print(f"{name}: {self._tried[name]:,} inputs, {self._accepted[name]:,} read to the end")
        print(f"Faults: {len(self._faults)}", flush=True)
        os._exit(bool(self._faults))  # libFuzzer would take SystemExit for a crash.


def replay(path: Path) -> None:
    from benchmarks.fuzzing.targets import is_accepted

    print("read" if is_accepted(path.name.partition("-")[0], path.read_bytes()) else "refused")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a folder to work in, or a kept fault to run again")
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time")
    parser.add_argument("--target", action="append", default=[], help="by default, all")
    arguments = parser.parse_args()
    logging.disable()  # Streamlit warns of every call outside a page.
    if arguments.path.is_file():
        return replay(arguments.path)

    corpus, faults = arguments.path / "corpus", arguments.path / "faults"
    for folder in (corpus, faults):
        folder.mkdir(parents=True, exist_ok=True)
    for seed in range(_FIRST_INPUTS):
        (corpus / f"first-{seed}").write_bytes(Random(seed).randbytes(_INPUT_BYTES))
    atheris = import_module("atheris")
    with (
        redirect_stderr(StringIO()),
        atheris.instrument_imports(include=["solver"], exclude=["solver.ui", "solver.core.messages"]),
    ):
        run = Run(faults, arguments.target, arguments.seconds)
    signal.signal(signal.SIGVTALRM, raise_stall)
    atheris.Setup([sys.argv[0], str(corpus), f"-max_len={_INPUT_BYTES}", "-verbosity=0"], run.test)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

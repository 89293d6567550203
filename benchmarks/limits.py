"""Time the refusal of each oversized input: `python -m benchmarks.limits [WORD]`, on Linux.

With WORD, only the cases that have it in their names. Each runs in a process of its own, forked once the
libraries are imported, so its time includes loading the model and its peak memory includes the libraries.
The exit status is 1 where a limit is passed or the wrong thing is said.
"""

import os
import resource
import sys
import traceback
from importlib import import_module

from benchmarks.fuzzing.oversized import Case, cases

MOST_SECONDS, MOST_MEGABYTES = 2.0, 1024
_GIVE_UP_SECONDS = 10
_LIBRARIES = (
    "solver.solving.pipeline",
    "solver.classroom.new_questions.asker",
    "solver.papers.files.workbook",
)


def measure(case: Case) -> tuple[bool, float, float]:
    """Whether it was refused in the right words, its seconds of CPU, and its peak in megabytes."""
    content = case.build()
    if (child := os.fork()) == 0:
        resource.setrlimit(resource.RLIMIT_CPU, (_GIVE_UP_SECONDS, _GIVE_UP_SECONDS))
        try:
            reply = case.reply(content)
        except Exception:  # noqa: BLE001 (the child must not go on with the parent's loop)
            reply = traceback.format_exc(-2)
        if case.words not in reply:
            print(f"  Not “{case.words}”, but: {reply[-300:]}", flush=True)
        os._exit(case.words not in reply)
    _, status, usage = os.wait4(child, 0)
    return status == 0, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    for library in _LIBRARIES:
        import_module(library)
    chosen = [case for case in cases() if "".join(sys.argv[1:]) in case.name]
    missed = 0
    for case in chosen:
        is_refused, seconds, megabytes = measure(case)
        is_met = is_refused and seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        missed += not is_met
        print(
            f"{seconds:5.2f} s {megabytes:5.0f} MB  {'ok' if is_met else 'MISSED':6}  {case.name}", flush=True
        )
    print(f"{len(chosen) - missed} of {len(chosen)} refused within {MOST_SECONDS} s and {MOST_MEGABYTES} MB")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()

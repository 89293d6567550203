"""Time the Dataset page's searches and filters: `python -m benchmarks.browsing`, on an idle machine.

It needs Math23K. The large set is its problems with other numbers, in files like Ape210K's, so indexing them
takes a minute or two; `--rows 0` leaves it out. A time is the page's whole answer: the count, the table, and
a row with its tree and its nearest problems. The exit status is 1 where a limit is passed.
"""

import argparse
import hashlib
import json
import os
import re
import resource
import statistics
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.testing.v1 import AppTest

from benchmarks.bars import Bars
from solver.core.messages import SuanshuError
from solver.core.paths import ROOT, data_folder
from solver.research.data.catalogue import DATASETS
from solver.research.data.datasets import open_source
from solver.research.data.formats import json_objects

LARGE = "ape210k-full"
MOST_SECONDS = {"math23k": 0.3, LARGE: 1.0}
MOST_GIGABYTES = 2
REPEATS = 3
SEARCHES: dict[str, dict[str, str | list[str]]] = {
    "Text, in the other script": {"q": "還剩 蘋果"},
    "One common character": {"q": "的"},
    "Whole words": {"q": "平均 小时", "by": "word"},
    "Ids": {"q": "727 642 106", "by": "id"},
    "Template": {"q": "n2*n1", "by": "template"},
    "Split": {"split": "test"},
    "Every filter": {
        "split": "train",
        "operations": ["2", "3"],
        "operator": ["*", "-"],
        "constant": "1",
        "kind": "percent",
    },
    "Charts of a search": {"q": "的", "view": "charts"},
    "Audit of a search": {"q": "的", "view": "audit", "finding": "lookalike"},
}


def seconds_to_show(app: AppTest, name: str, parameters: dict[str, str | list[str]]) -> float:
    app.query_params.clear()
    app.query_params.update({"data": name, **parameters})
    started = time.perf_counter()
    app.run()
    seconds = time.perf_counter() - started
    if app.exception or app.error or not (app.dataframe or app.get("plotly_chart")):
        sys.exit(f"The page shows no rows for {parameters}: {[*app.exception, *app.error]}")
    return seconds


def time_searches(name: str, bars: Bars) -> None:
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=3600).switch_page("pages/dataset.py")
    print(f"  First opening, with any indexing: {seconds_to_show(app, name, {}):.1f} s")
    for title, parameters in SEARCHES.items():
        seconds = statistics.median(seconds_to_show(app, name, parameters) for _ in range(REPEATS))
        bars.at_most(f"  {title}", seconds, MOST_SECONDS[name], "s")


def write_large_set(math23k: Path, count: int) -> None:
    """Into the data folder, with the catalogue's checksums changed to those of these files."""
    originals, lines = list(json_objects(math23k.read_text(encoding="utf-8"))), []
    for place, row in enumerate(islice(cycle(originals), count)):
        changed = renumbered(row, place // len(originals)) | {"id": str(place)}
        lines.append(json.dumps(changed, ensure_ascii=False) + "\n")
    held = count // 46
    parts = lines[: -2 * held], lines[-2 * held : -held], lines[-held:]
    folder, files = data_folder() / LARGE, []
    folder.mkdir()
    for file, part in zip(DATASETS[LARGE], parts, strict=True):
        content = "".join(part).encode()
        (folder / file.name).write_bytes(content)
        files.append(file._replace(checksum=hashlib.sha256(content).hexdigest()))
    DATASETS[LARGE] = tuple(files)


def renumbered(row: dict[str, str], step: int) -> dict[str, str]:
    def change(number: re.Match[str]) -> str:
        return str(int(number[0]) + step)

    return row | {
        name: re.sub(r"(?<![0-9.])[0-9]{2,}", change, row[name]) for name in ("original_text", "equation")
    }


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e9 / 1024
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=230_000, help="of the large set")
    count = parser.parse_args().rows
    try:
        open_source("math23k")
    except SuanshuError as error:
        sys.exit(str(error))

    print("Math23K")
    bars = Bars()
    time_searches("math23k", bars)
    if count:
        math23k = data_folder() / "math23k" / DATASETS["math23k"][0].name
        with TemporaryDirectory() as scratch:
            os.environ["SUANSHU_DATA"] = scratch
            write_large_set(math23k, count)
            print(f"{count:,} rows")
            time_searches(LARGE, bars)
    bars.at_most("Peak memory, with the indexing", peak_gigabytes(), MOST_GIGABYTES, "GB")
    bars.exit()


if __name__ == "__main__":
    main()

"""Simulated photos against the PDFs they were made from: `python -m benchmarks.photos [PDF ...]`.

The four model-written papers in benchmarks/papers are always included. docs/results.md has the method.
"""

import argparse
import html
import re
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from multiprocessing import get_context
from pathlib import Path

from benchmarks.bars import Bars
from benchmarks.browser import fresh_browser
from benchmarks.camera import photos_of
from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError
from solver.core.paper import Item
from solver.core.solution import Solution
from solver.language.folding import fold
from solver.papers.files import read_paper
from solver.papers.files.pictures.loading import bind

_STYLE = """
body { font: 11pt/2.3 'Noto %s CJK %s'; margin: 0 } p { margin: 0; white-space: pre-wrap }
table { border-collapse: collapse; line-height: 1.8 } td { border: 1px solid; padding: 0 1.5em }
.fraction { display: inline-grid; vertical-align: middle; text-align: center; line-height: 1.15 }
.fraction { margin: 0 2px } .fraction > :first-child { border-bottom: 1px solid; padding: 0 2px }
"""
_NUMBERS = re.compile(r"\d+(?:[./]\d+)*|[+\-×÷%²³]")


def typeset(text: str, face: str = "Serif", script: str = "SC") -> bytes:
    """`{2/3}` is a stacked fraction, and a line with `|` in it is a row of a table."""
    body = re.sub(r"\{(\d+)/(\d+)\}", r"<span class=fraction><span>\1</span>\2</span>", html.escape(text))
    lines = [
        f"<table><tr><td>{line.replace('|', '<td>')}</table>" if "|" in line else f"<p>{line}</p>"
        for line in body.replace("    ", "\u3000\u3000").splitlines()
    ]
    with fresh_browser() as browser:
        page = browser.new_page()
        page.set_content(
            f"<style>{_STYLE % (face, script)}</style>{''.join(lines)}".replace("</table><table>", "")
        )
        return page.pdf(format="A4", margin=dict.fromkeys(("top", "bottom", "left", "right"), "22mm"))  # type: ignore[arg-type]


def own_papers() -> dict[str, bytes]:
    paths = sorted(Path(__file__).with_name("papers").glob("*.txt"))
    return {
        path.stem: typeset(path.read_text("utf-8"), face, "TC" if "taiwan" in path.stem else "SC")
        for path, face in zip(paths, ("Sans", "Serif", "Serif", "Sans"), strict=True)
    }


def compare(typed: list[Solution], seen: list[Solution]) -> Counter[str]:
    """An item of the photo is paired with the typed item that reads most like it."""
    counts = Counter(answered=sum(bool(each.answers) for each in typed))
    counts["confident typed"] = sum(each.status == "confident" for each in typed)
    same = set()
    for solution in seen:
        wording = _wording(solution.question)
        place, twin = max(
            enumerate(typed),
            key=lambda each: SequenceMatcher(None, wording, _wording(each[1].question)).ratio(),
        )
        is_same = [each.plain for each in solution.answers] == [each.plain for each in twin.answers]
        if is_same and twin.answers:
            same.add(place)
        if solution.status == "confident":
            counts["confident"] += 1
            is_misread = _NUMBERS.findall(wording) != _NUMBERS.findall(_wording(twin.question))
            counts["confident and misread"] += is_misread
            counts["confident and different"] += not is_same
            if is_misread or not is_same:
                print(f"  {solution.question.text!r} for {twin.question.text!r}", file=sys.stderr)
    return counts + Counter(same=len(same))


def _wording(item: Item) -> str:
    return fold(" ".join([item.text, *(option.text for option in item.choices)]))


def _cost(photo: bytes) -> tuple[float, float]:
    """Seconds and megabytes, in a process that has yet to load the networks."""
    start = time.perf_counter()
    read_paper("page.jpg", photo)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - start, peak / MEGABYTE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--blur", type=float, default=0.9, help="in pixels, at 170 dpi")
    options = parser.parse_args()
    papers = own_papers() | {path.stem: path.read_bytes() for path in options.pdfs}
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        seconds, megabytes = fresh.submit(_cost, photos_of(papers["grade5-mainland"], 0)[0]).result()

    from solver.solving.pipeline import Pipeline

    pipeline, total = Pipeline(), Counter[str]()

    def solved(pdf: bytes) -> list[Solution]:
        return [each.solution for each in pipeline.solve(read_paper("paper.pdf", pdf).items)]

    for seed, (name, pdf) in enumerate(papers.items(), options.seed):
        try:
            seen = solved(bind([("page.jpg", photo) for photo in photos_of(pdf, seed, blur=options.blur)]))
        except SuanshuError:
            seen = []
        total += (counts := compare(solved(pdf), seen))
        print(name, dict(counts), flush=True)
    print("all", dict(total))
    bars = Bars()
    bars.at_least("Items answered as in the PDF", 100 * total["same"] / total["answered"], 85, "%")
    bars.at_most("Confident answers from a misread number", total["confident and misread"], 0, "")
    bars.at_most("An A4 page, with loading", seconds, 5, "s")
    bars.at_most("Memory", megabytes, 1500, "MB")
    bars.exit()


if __name__ == "__main__":
    main()

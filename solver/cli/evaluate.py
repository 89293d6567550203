"""`suanshu eval`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solver.cli.common import check_output, counting, explained_file_errors, progress_bar
from solver.cli.options import BeamOption, ForceOption, ModelOption, RerankOption
from solver.core.messages import SuanshuError, translate
from solver.core.storage import json_lines, write_atomically
from solver.models.shipped import DEFAULT_MODEL, find_checkpoint, kind_of
from solver.research.data.datasets import is_own_file, load_rows, open_source
from solver.research.data.rows import Row, Split
from solver.research.training.workers import Workers, joined_workers

if TYPE_CHECKING:
    from solver.research.evaluation.probes import ProbeResult
    from solver.research.evaluation.report import Report, RowResult
    from solver.research.failures.analysis import Analysis, Predictor
    from solver.research.failures.summary import Summary

_VERDICTS = {"better": "significantly better", "worse": "significantly worse", "noise": "within noise"}
_IDS_SHOWN = 12


def evaluate(
    dataset: Annotated[str, typer.Argument(help="An installed data set, or a file with text and answer.")],
    split: Annotated[Split, typer.Option(help="Choose on validation; score test once.")] = "validation",
    model: ModelOption = DEFAULT_MODEL,
    beam_width: BeamOption = None,
    reranking: RerankOption = True,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR|FILE", help="Compare with another model, or with JSONL predictions."),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Also write each row's result, as JSON lines.")] = None,
    probes: Annotated[
        bool, typer.Option("--probes", help="Also score the rows rewritten in six ways.")
    ] = False,
    summaries: Annotated[
        list[Path] | None,
        typer.Option("--summary", help="Also write the figures, as .json, .md or .tex. It may be repeated."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Score a model on every row of a split, and class its failures."""
    from solver.research.evaluation.digests import model_digest, rows_digest
    from solver.research.failures.analysis import Predictor
    from solver.research.failures.summary import WRITERS, Setting, Summary

    summaries = summaries or []
    for path in summaries:
        if path.suffix.lower() not in WRITERS:
            raise SuanshuError("failures.summary_format", path=path, known=", ".join(WRITERS))
        if output and path.resolve() == output.resolve():
            raise SuanshuError("failures.same_output", path=path)
    for path in filter(None, [output, *summaries]):
        check_output(path, force, dataset, against)
    if kind_of(find_checkpoint(model)) == "writer":
        from solver.cli.evaluate_writer import evaluate_writer

        if probes or summaries:
            raise SuanshuError("failures.for_solvers", model=model)
        return evaluate_writer(dataset, split, model, beam_width, against, output)
    rows = load_rows(dataset, split)
    predictor = Predictor(model, beam_width, reranking=reranking)
    search = f"beam {predictor.pipeline.beam.width}" + ", reranked" * predictor.pipeline.reranks
    theirs, notices = None, list[str]()
    if against and (against.lower().endswith(".jsonl") or Path(against).is_file()):
        theirs, notices = _read_predictions(Path(against), rows)
    with joined_workers() as workers:
        if against and theirs is None:
            rival = Predictor(against, beam_width, reranking=reranking)
            theirs = [case.finding.result for case in _analyse(rival, rows, workers).cases]
        analysis = _analyse(predictor, rows, workers)
    if not workers.is_leader:
        return None

    is_whole_file = is_own_file(dataset) and not open_source(dataset).is_divided
    setting = Setting(
        model=model,
        model_digest=model_digest(model),
        beam_width=predictor.pipeline.beam.width,
        reranking=predictor.pipeline.reranks,
        data=dataset,
        split=None if is_whole_file else split,
        rows_digest=rows_digest(rows),
        against=against,
    )
    summary = Summary.of(setting, analysis, theirs or [], _probe(predictor, analysis) if probes else [])
    scope = dataset if is_whole_file else f"{dataset} {split}"
    print(f"{model} on {scope}: {len(rows):,} rows, {search}")
    _print_figures(summary, analysis.report)
    _print_classes(analysis)
    if theirs:
        print(f"\nAgainst {against} (fixed: only {model} is right; McNemar's exact test)", *notices, sep="\n")
        _print_comparison(analysis, theirs)
    if probes:
        _print_probes(summary)
    if output:
        _write_results(analysis, output)
    for path in summaries:
        with explained_file_errors("storage.cannot_write", path):
            write_atomically(path, WRITERS[path.suffix.lower()](summary).encode(errors="replace"))


def _analyse(predictor: "Predictor", rows: list[Row], workers: Workers) -> "Analysis":
    """Empty on every worker but the leader."""
    from solver.research.evaluation.digests import rows_digest
    from solver.research.evaluation.report import batches
    from solver.research.failures.analysis import Analysis
    from solver.research.failures.findings import Finding

    workers.agree(predictor.digest + rows_digest(rows))
    parts = list(batches(rows))
    found = workers.map(lambda part: predictor.findings(parts[part]), range(len(parts)), int, list[Finding])
    with counting("Scoring", len(rows), workers.is_leader) as count:
        return Analysis.of(rows, found, count)


def _probe(predictor: "Predictor", analysis: "Analysis") -> list["ProbeResult"]:
    from solver.research.evaluation.probes import run_probes

    with progress_bar(True) as bar:

        def score(rows: list[Row]) -> list["RowResult"]:
            task = bar.add_task("Probing", total=len(rows))
            return predictor.score(rows, lambda done: bar.update(task, completed=done))

        return run_probes([case.row for case in analysis.cases], analysis.report.results, score)


def _print_probes(summary: "Summary") -> None:
    from solver.research.failures.summary import probe_table

    header, rows = probe_table(summary)
    print()
    for name, count, *shares in (header, *rows):
        print(f"{name:<26}{count:>7}" + "".join(f"{share:>18}" for share in shares))
    print(translate("failures.probes_key", "en"))


def _read_predictions(path: Path, rows: list[Row]) -> tuple[list["RowResult"], list[str]]:
    from solver.research.failures.predictions import read_predictions

    with explained_file_errors("storage.cannot_read", path):
        predictions = read_predictions(str(path), path.read_bytes(), rows)
    return predictions.results, [str(notice) for notice in predictions.notices()]


def _print_figures(summary: "Summary", report: "Report") -> None:
    from solver.models.generator.gold import OBSTACLES

    for title, figure in summary.shares().items():
        share, count, interval = figure.cells()
        print(f"{title:<28}{share:>7}  ({count}; 95% interval {interval})")
    for obstacle, ids in (report.inexpressible or {}).items():
        shown = ", ".join(ids[:_IDS_SHOWN]) + (", …" if len(ids) > _IDS_SHOWN else "")
        print(f"Can't express {len(ids):,}: {OBSTACLES[obstacle]} ({shown})")


def _print_classes(analysis: "Analysis") -> None:
    from solver.research.failures.classes import RIGHT_CLASSES, WRONG_CLASSES

    for heading, classes in (("Wrong answers", WRONG_CLASSES), ("Right answers", RIGHT_CLASSES)):
        counts = analysis.class_counts(classes)
        print(f"\n{heading}: {sum(counts.values()):,}")
        for name, count in counts.items():
            print(f"  {translate(f'failures.class_{name}', 'en'):<36}{count:>7,}")


def _print_comparison(analysis: "Analysis", theirs: list["RowResult"]) -> None:
    from solver.research.evaluation.metrics import write_p_value
    from solver.research.failures.comparison import CHANGES, compare, shared_measures
    from solver.research.failures.summary import TITLES

    for measure in shared_measures(analysis.measures, theirs):
        comparison = compare(analysis.report.results, theirs, measure)
        ours, other = (count / len(theirs) for count in comparison.right)
        counts = ", ".join(f"{comparison.counts[name]:,} {name.replace('_', ' ')}" for name in CHANGES)
        verdict = f"{write_p_value(comparison.p_value)}, {_VERDICTS[comparison.verdict]}"
        print(f"{TITLES[measure]:<28}{ours:>7.1%} against {other:.1%}  ({counts}; {verdict})")


def _write_results(analysis: "Analysis", path: Path) -> None:
    from solver.research.failures.export import row_fields

    records = (
        finding.result.model_dump(mode="json")
        | {"marks": finding.result.marks._asdict(), "class": finding.failure_class}
        | row_fields(row)
        for _, row, finding in analysis.cases
    )
    with explained_file_errors("storage.cannot_write", path):
        write_atomically(path, json_lines(records))

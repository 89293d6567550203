"""Trained checkpoints -> one that decodes with them all, reranks, and is calibrated."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from solver.core.messages import SuanshuError
from solver.core.storage import replacing_folder
from solver.models.generator.checkpoint import MAX_MEMBERS, Checkpoint, load_checkpoint, save_checkpoint
from solver.models.generator.config import Judgement
from solver.models.generator.network import Generator
from solver.models.shipped import find_checkpoint, kind_of
from solver.research.data.datasets import load_rows
from solver.research.training.card_files import CARD_FILE, CURVES_FILE, LEFT_OUT_FILE, MEMBERS_FOLDER
from solver.research.training.fitting import (
    Case,
    comparison_rows,
    decode_cases,
    fit_judgement,
    settled_by,
    unanswerable_rows,
)
from solver.research.training.freezing import freeze
from solver.solving.passes import passes_of
from solver.solving.pipeline import Pipeline

_SEARCH = Judgement(beam_width=6, least_share=0.02)
_MEMBER_FILES = (CARD_FILE, CURVES_FILE, LEFT_OUT_FILE)


def combine(
    models: Sequence[str],
    validation: Sequence[str],
    precision: float,
    folder: Path,
    encoder: Path | None = None,
) -> Judgement:
    """`encoder` is a new folder for a tuned encoder, which the checkpoint then only names."""
    if folder.exists() and any(folder.iterdir()) and not kind_of(folder):
        raise SuanshuError("training.output_in_use", folder=folder)
    if encoder and encoder.exists() and any(encoder.iterdir()):
        raise SuanshuError("training.encoder_in_use", folder=encoder)
    quick, slow = _by_pass(models, encoder)
    generators = quick + slow
    rows = [row for name in validation for row in load_rows(name, "validation")]
    unanswerable = unanswerable_rows(rows)
    comparisons = comparison_rows() if generators[0].config.wide_language else []

    def cases_of(networks: list[Generator]) -> list[Case]:
        pipeline = Pipeline(lazily=True)
        pipeline.passes = passes_of(Checkpoint(networks, _SEARCH), "", None, reranking=True)
        if cases := decode_cases(pipeline, [*rows, *comparisons, *unanswerable]):
            return cases
        raise SuanshuError("training.nothing_to_fit", dataset=", ".join(validation))

    cases, second_pass = cases_of(quick), None
    # What a first pass is sure of, the stronger networks never see. So it may be wrong only half as often.
    judgement = last = fit_judgement(cases, _SEARCH, (1 + precision) / 2 if slow else precision)
    if slow:
        last = fit_judgement(cases_of(generators), _SEARCH, precision, settled_by(judgement, cases))
        second_pass = Checkpoint(slow, last)
    facts = {
        "Networks": f"{len(generators)}; `members/` has the card, recipe and curves of each",
        "Parameters": f"{sum(p.numel() for generator in generators for p in generator.parameters()):,}",
        "Fitted on": f"the validation splits of {', '.join(validation)} ({len(rows):,} rows), "
        f"and {len(unanswerable):,} texts with no answer",
        "Comparisons fitted on": len(comparisons),
        "`confident` above": f"{last.confident_above}, at which {precision:.1%} of those were right",
    }
    if slow:
        facts["Second pass"] = (
            f"{len(slow)} on a pretrained encoder, for what the first pass is not confident of above "
            f"{judgement.confident_above}"
        )
    lines = [
        f"# {folder.resolve().name}\n",
        "Equation generators that decode as one, with a reranker and a calibrated status. "
        "`config.json` has the weight of each feature.\n",
        "| | |\n|---|---|",
        *(f"| {name} | {fact} |" for name, fact in facts.items()),
    ]
    with replacing_folder(folder) as new:
        save_checkpoint(quick, new, judgement, second_pass)
        _copy_member_cards(models, new / MEMBERS_FOLDER)
        (new / CARD_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return last


def _by_pass(models: Sequence[str], encoder: Path | None) -> tuple[list[Generator], list[Generator]]:
    """Networks on a pretrained encoder make a second pass, where there are others to make a first."""
    named = [(model, each) for model in models for each in load_checkpoint(model).every_generator]
    quick = [each for _, each in named if not each.config.pretrained]
    slow = [each for _, each in named if each.config.pretrained]
    for model, each in named:
        like = (slow if each.config.pretrained else quick)[0].config.for_decoding()
        is_like = each.config.for_decoding() == like and like.language == named[0][1].config.language
        if not is_like or len(named) > MAX_MEMBERS:
            raise SuanshuError("model.unlike_members", model=model, first=models[0], limit=MAX_MEMBERS)
    if encoder:
        if len(slow) != 1:
            raise SuanshuError("training.nothing_to_freeze")
        slow = [freeze(slow[0], encoder)]
    return (quick, slow) if quick else (slow, [])


def _copy_member_cards(models: Sequence[str], members: Path) -> None:
    shutil.rmtree(members, ignore_errors=True)
    for number, model in enumerate(models, 1):
        (members / str(number)).mkdir(parents=True)
        for file in filter(Path.is_file, (find_checkpoint(model) / name for name in _MEMBER_FILES)):
            shutil.copyfile(file, members / str(number) / file.name)

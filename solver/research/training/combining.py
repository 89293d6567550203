"""Trained checkpoints -> one that decodes with them all, reranks, and is calibrated."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from solver.core.messages import SuanshuError
from solver.core.storage import replacing_folder
from solver.models.generator.checkpoint import MAX_MEMBERS, load_checkpoint, save_checkpoint
from solver.models.generator.config import Judgement
from solver.models.shipped import find_checkpoint, kind_of
from solver.research.data.datasets import load_rows
from solver.research.training.card_files import CARD_FILE, CURVES_FILE, LEFT_OUT_FILE, MEMBERS_FOLDER
from solver.research.training.fitting import decode_cases, fit_judgement, unanswerable_rows
from solver.solving.pipeline import Pipeline

_SEARCH = Judgement(beam_width=6, least_share=0.02)
_MEMBER_FILES = (CARD_FILE, CURVES_FILE, LEFT_OUT_FILE)


def combine(models: Sequence[str], validation: Sequence[str], precision: float, folder: Path) -> Judgement:
    if folder.exists() and any(folder.iterdir()) and not kind_of(folder):
        raise SuanshuError("training.output_in_use", folder=folder)
    checkpoints = [load_checkpoint(model) for model in models]
    generators = [generator for checkpoint in checkpoints for generator in checkpoint.generators]
    for model, checkpoint in zip(models, checkpoints, strict=True):
        if (
            checkpoint.config.for_decoding() != checkpoints[0].config.for_decoding()
            or len(generators) > MAX_MEMBERS
        ):
            raise SuanshuError("model.unlike_members", model=model, first=models[0], limit=MAX_MEMBERS)
    rows = [row for name in validation for row in load_rows(name, "validation")]
    unanswerable = unanswerable_rows(rows)
    with tempfile.TemporaryDirectory() as unfitted:
        save_checkpoint(generators, Path(unfitted), _SEARCH)
        cases = decode_cases(Pipeline(unfitted), [*rows, *unanswerable])
    if not cases:
        raise SuanshuError("training.nothing_to_fit", dataset=", ".join(validation))
    judgement = fit_judgement(cases, _SEARCH, precision)
    facts = {
        "Networks": f"{len(generators)}; `members/` has the card, recipe and curves of each",
        "Parameters": f"{sum(p.numel() for generator in generators for p in generator.parameters()):,}",
        "Fitted on": f"the validation splits of {', '.join(validation)} ({len(rows):,} rows), "
        f"and {len(unanswerable):,} texts with no answer",
        "`confident` above": f"{judgement.confident_above}, at which {precision:.1%} of those were right",
    }
    lines = [
        f"# {folder.resolve().name}\n",
        "Equation generators that decode as one, with a reranker and a calibrated status. "
        "`config.json` has the weight of each feature.\n",
        "| | |\n|---|---|",
        *(f"| {name} | {fact} |" for name, fact in facts.items()),
    ]
    with replacing_folder(folder) as new:
        save_checkpoint(generators, new, judgement)
        _copy_member_cards(models, new / MEMBERS_FOLDER)
        (new / CARD_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return judgement


def _copy_member_cards(models: Sequence[str], members: Path) -> None:
    shutil.rmtree(members, ignore_errors=True)
    for number, model in enumerate(models, 1):
        (members / str(number)).mkdir(parents=True)
        for file in filter(Path.is_file, (find_checkpoint(model) / name for name in _MEMBER_FILES)):
            shutil.copyfile(file, members / str(number) / file.name)

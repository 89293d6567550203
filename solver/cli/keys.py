"""What `solve` and `ask` share: loading the models, and making a key with them."""

import gc
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from solver.classroom.key import AnswerKey
from solver.cli.common import counting
from solver.core.messages import Language, SuanshuError, translate
from solver.core.solution import Layout
from solver.models.shipped import shipped_models

if TYPE_CHECKING:
    from solver.classroom.new_questions.asker import Asker
    from solver.core.paper import Paper
    from solver.solving.pipeline import Pipeline


def pipeline_loader(
    model: str, beam_width: int | None = None, reranking: bool = True
) -> Callable[[], "Pipeline"]:
    """Loads at the first call, which a saved key may never need."""

    @cache
    def load() -> "Pipeline":
        from solver.solving.pipeline import Pipeline

        pipeline = Pipeline(model, beam_width, reranking=reranking, lazily=model in shipped_models())
        # Otherwise the collector walks all of torch again and again, for a tenth of the time.
        gc.freeze()
        return pipeline

    return load


def key_for(
    source: "Paper | AnswerKey",
    pipeline: Callable[[], "Pipeline"],
    layout: Layout | None,
    step_questions: bool | None,
    grade: int | None = None,
) -> AnswerKey:
    """A choice that is None is left as the sheet suggests, or as the key was saved."""
    from solver.classroom.editing import set_grade
    from solver.papers.grades import with_grade

    if isinstance(source, AnswerKey):
        key = set_grade(pipeline(), source, grade) if grade else source
    else:
        key = _solve_sheet(pipeline(), with_grade(source, grade) if grade else source)
    choices = {"layout": layout, "shows_labels": step_questions}
    return key.model_copy(update={name: each for name, each in choices.items() if each is not None})


def _solve_sheet(pipeline: "Pipeline", sheet: "Paper") -> AnswerKey:
    from solver.classroom.editing import make_key

    with counting("Solving", len(sheet.items)) as count:
        return make_key(pipeline, sheet, on_progress=lambda done, _: count(done))


def labelled(
    key: AnswerKey, pipeline: Callable[[], "Pipeline"], language: Language, shows_progress: bool = True
) -> AnswerKey:
    from solver.classroom.practice.step_questions import label_key, unlabelled

    if not unlabelled(key) or (asker := _asker(pipeline, language)) is None:
        return key
    with counting("Writing each step's question", len(key.entries), shows_progress) as count:
        return label_key(asker, key, count)


@lru_cache(maxsize=1)
def _asker(pipeline: Callable[[], "Pipeline"], language: Language) -> "Asker | None":
    """Cached, so that a long file's batches don't each say why there is none."""
    from solver.classroom.practice.offers import load_asker

    try:
        return load_asker(pipeline())
    except SuanshuError as error:  # The key is worth having without them.
        print(translate("practice.no_labels", language, reason=error.message), file=sys.stderr)
        return None

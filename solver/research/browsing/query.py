"""A search with its filters, and the rows that it finds."""

from typing import Literal, NamedTuple, get_args

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from solver.core.messages import SuanshuError
from solver.research.browsing.columns import searchable
from solver.research.browsing.index import Index, quietly
from solver.research.browsing.tables import OnProgress
from solver.research.browsing.words import Mask
from solver.research.data.templates import read_template

SearchBy = Literal["any", "word", "id", "template"]
SEARCHES: tuple[SearchBy, ...] = get_args(SearchBy)
_MOST_TERMS = 12
_SORT_KEYS = {
    "id": ["id_order"],
    "split": ["split"],
    "text": ["length", "text"],
    "expression": ["operator_count", "template", "expression"],
    "answer": ["value", "answer"],
}
SORTS = tuple(_SORT_KEYS)


class Query(NamedTuple):
    """A row needs one of the splits, grades, counts and templates, and all of the rest."""

    search: str = ""
    by: SearchBy = "any"
    splits: tuple[str, ...] = ()
    grades: tuple[int, ...] = ()
    operator_counts: tuple[int, ...] = ()
    operators: tuple[str, ...] = ()
    constants: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


def select(index: Index, query: Query, on_progress: OnProgress = quietly) -> Mask:
    """Raises SuanshuError where a template is asked for and the search is none."""
    found = _search(index, query.search.strip(), query.by, on_progress)
    one_of = {
        "split": query.splits,
        "grade": query.grades,
        "operator_count": query.operator_counts,
        "template": query.templates,
    }
    for column, values in one_of.items():
        if values:
            found = found & index.where(column, *values)
    for column, members in {
        "operators": query.operators,
        "constants": query.constants,
        "kinds": query.kinds,
    }.items():
        if members:
            sets = index.table()[column].unique().drop_null().to_pylist()
            found = found & index.where(column, *(each for each in sets if set(members) <= set(each.split())))
    for word in query.words[:_MOST_TERMS]:
        found = found & index.words(on_progress).rows_with(searchable(word))
    return found


def ordered(index: Index, among: Mask, column: str, descending: bool = False) -> NDArray[np.intp]:
    """The positions of these rows, sorted by a column. Numbers sort as numbers, and empty cells come last."""
    positions = np.flatnonzero(among)
    if column not in _SORT_KEYS:
        return positions
    keys = [(key, "descending" if descending else "ascending") for key in _SORT_KEYS[column]]
    order = pc.sort_indices(index.table().select(_SORT_KEYS[column]).take(positions), keys)
    return positions[np.asarray(order, dtype=np.intp)]


def _search(index: Index, search: str, by: SearchBy, on_progress: OnProgress) -> Mask:
    if not search:
        return np.ones(len(index), dtype=bool)
    folded = searchable(search)
    listed = [*search.replace(",", " ").replace("，", " ").replace("、", " ").split(), search, folded]
    match by:
        case "id":
            return index.where("id", *listed)
        case "template":
            found = _with_template(index, folded)
            if not found.any() and read_template(folded) is None:
                raise SuanshuError("dataset.not_a_template", found=search)
            return found
        case "word":
            found = _containing(index, folded)
            for term in folded.split()[:_MOST_TERMS]:
                found = found & index.words(on_progress).rows_with(term)
            return found
    return _containing(index, folded) | index.where("id", search, folded) | _with_template(index, folded)


def _with_template(index: Index, folded: str) -> Mask:
    """As the page spells it too, since one that is very long or has only constants can't be read back."""
    return index.where("template", *filter(None, (read_template(folded), "".join(folded.split()))))


def _containing(index: Index, folded: str) -> Mask:
    found = np.ones(len(index), dtype=bool)
    for term in folded.split()[:_MOST_TERMS]:
        found &= np.asarray(pc.match_substring(index.table()["searchable"], term), dtype=bool)
    return found

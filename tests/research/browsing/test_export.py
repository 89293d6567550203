import csv
import json
from io import BytesIO

import numpy as np
import pytest
from openpyxl import load_workbook

from solver.research.browsing.export import ROW_MEDIA_TYPES, export_rows
from solver.research.data.own_files import read_own_file

AWKWARD = [
    ("007", None, None, '=1+1，他说"好"，\n共几个？', "-3+5", "2"),
    ("1-2", None, None, "@某人 3个饼分4份，每份几个？", "3/4", "3/4"),
    ("+3", None, None, "1个饼分3份，每份几个？", "1/3", "1/3"),
    ("4", None, None, "3减5是几？", None, "-2"),
]
ALL = np.ones(len(AWKWARD), dtype=bool)


@pytest.mark.parametrize("row_format", ROW_MEDIA_TYPES)
def test_the_chosen_rows_load_again_in_their_splits(index, row_format):
    exported = export_rows(index, index.where("split", "train", "test"), row_format)
    own = read_own_file(f"rows.{row_format}", exported)
    assert own.splits == {split: index.source.splits[split] for split in ("train", "test")}
    assert own.remarks == ()


@pytest.mark.parametrize("row_format", ROW_MEDIA_TYPES)
def test_cells_that_look_like_formulas_or_dates_load_again(index_of, row_format):
    index = index_of(AWKWARD)
    own = read_own_file(f"rows.{row_format}", export_rows(index, ALL, row_format))
    assert (own.splits, own.is_divided) == (index.source.splits, False)


def test_a_spreadsheet_runs_none_of_the_text(index_of):
    index = index_of(AWKWARD)
    lines = export_rows(index, ALL, "csv").decode("utf-8-sig").splitlines(keepends=True)
    assert [cell for cells in csv.reader(lines) for cell in cells if cell.startswith(tuple("=+-@"))] == ["-2"]
    sheet = load_workbook(BytesIO(export_rows(index, ALL, "xlsx"))).active
    assert {cell.data_type for cells in sheet for cell in cells if cell.value} == {"s"}


def test_a_line_has_the_fields_that_its_row_has(index):
    assert json.loads(export_rows(index, index.where("id", "12"), "jsonl")) == {
        "id": "12",
        "split": "test",
        "text": "八个小朋友分40颗糖，每人几颗？",
        "answer": "5",
    }

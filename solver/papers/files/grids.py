"""The cells of a CSV file or a workbook as text, for any caller that knows what its columns mean."""

from solver.core.messages import SuanshuError
from solver.papers.files.decoding import decode
from solver.papers.files.delimited import split_cells
from solver.papers.files.formats import MAX_FILE_BYTES, identify
from solver.papers.files.package import open_package
from solver.papers.files.spreadsheet import Grid


def read_grids(
    name: str, content: bytes, *, formulas: bool = False, max_bytes: int = MAX_FILE_BYTES
) -> dict[str, Grid]:
    """Each visible sheet by its title, without its empty rows. A CSV or text file is one sheet, titled "".

    A cell reads as Excel shows it. With `formulas`, a sum typed as `=3*4` stays so, and is not its result.
    """
    match identify(name, content, max_bytes):
        case "csv" | "text":
            grid, _ = split_cells(name, decode(name, content))
            return {"": {number: cells for number, cells in grid.items() if any(cells)}}
        case "xlsx":
            from solver.papers.files.workbook import read_sheets  # openpyxl is slow to import

            with open_package(name, content) as package:
                sheets = read_sheets(package, formulas=formulas)
            return {title: grid for title, grid in sheets if grid is not None}
    raise SuanshuError("files.not_a_table", name=name)

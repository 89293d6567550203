"""Files as teachers save them: text, Markdown, Word, PDF, CSV, Excel, JSON Lines and photos."""

from solver.papers.files.document import Document, Progress, Row
from solver.papers.files.formats import EXTENSIONS, MAX_FILE_BYTES
from solver.papers.files.grids import read_grids
from solver.papers.files.places import PagePlace, SourceMap, WordPlace
from solver.papers.files.reader import as_one_file, read_file, read_paper

__all__ = [
    "EXTENSIONS",
    "MAX_FILE_BYTES",
    "Document",
    "PagePlace",
    "Progress",
    "Row",
    "SourceMap",
    "WordPlace",
    "as_one_file",
    "read_file",
    "read_grids",
    "read_paper",
]

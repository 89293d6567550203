"""Files as teachers save them: text, Markdown, Word, PDF, CSV, Excel and JSON Lines."""

from solver.reading.files.document import Document, Row
from solver.reading.files.formats import EXTENSIONS, MAX_FILE_BYTES
from solver.reading.files.reader import read_file, read_worksheet

__all__ = ["EXTENSIONS", "MAX_FILE_BYTES", "Document", "Row", "read_file", "read_worksheet"]

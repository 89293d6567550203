"""Answer keys, pupil copies and the class view as files."""

from typing import Literal

from solver.classroom.exports.handout import Handout, KeyStyle
from solver.core.messages import SuanshuError

__all__ = ["MEDIA_TYPES", "FileFormat", "export"]

FileFormat = Literal["docx", "html", "xlsx", "csv"]
MEDIA_TYPES: dict[str, str] = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}


def export(
    handout: Handout, file_format: FileFormat, *, for_pupils: bool = False, style: KeyStyle = "worked"
) -> bytes:
    """The answer key, or with `for_pupils` a copy without answers, which comes as docx or html alone.

    In a pupil's copy, the items' labels become questions that guide the working.
    """
    from solver.classroom.exports.printout import prepare

    if file_format not in MEDIA_TYPES:
        raise SuanshuError("exports.unknown_format", found=file_format)
    if for_pupils and file_format not in ("docx", "html"):
        raise SuanshuError("exports.no_pupil_table")
    if style == "class" and not for_pupils:
        if file_format != "html":
            raise SuanshuError("class_view.needs_html")
        from solver.classroom.exports.class_view import write_class_view

        return write_class_view(handout)
    printout = prepare(
        handout,
        for_pupils=for_pupils,
        style="worked" if for_pupils else style,
        with_figures=file_format in ("docx", "html"),
    )
    # python-docx and XlsxWriter are slow to import, so they wait until their format is asked for.
    match file_format:
        case "docx":
            from solver.classroom.exports.word import write_word

            return write_word(printout)
        case "html":
            from solver.classroom.exports.web_page import write_web_page

            return write_web_page(printout)
        case "xlsx":
            from solver.classroom.exports.workbook import write_workbook

            return write_workbook(printout)
        case "csv":
            from solver.classroom.exports.table import write_csv

            return write_csv(printout)

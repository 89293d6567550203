"""From a file's bytes to a document, and from a document to questions."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from solver.core.messages import SuanshuError, message
from solver.core.paper import PICTURE, Item, Paper
from solver.papers.files.class_grids import refuse_pasted_grid
from solver.papers.files.decoding import decode
from solver.papers.files.delimited import read_delimited
from solver.papers.files.document import UNREADABLE, Document, Progress, Row
from solver.papers.files.formats import identify
from solver.papers.files.jsonl import read_jsonl
from solver.papers.files.markdown import read_markdown
from solver.papers.files.notation import tidy
from solver.papers.files.package import open_package
from solver.papers.files.problem_list import is_problem_list, read_problem_list
from solver.papers.files.word.body import read_word
from solver.papers.sheets import check_count, check_length, split_problem, split_sheet


def read_file(name: str, content: bytes, progress: Progress | None = None) -> Document:
    """Read a file, or raise SuanshuError with the cause and the remedy."""
    document = tidied(_read_format(name, content, progress))
    if not document.rows and not document.text.replace(PICTURE, "").strip():
        if PICTURE in document.text:
            raise SuanshuError("files.only_pictures", name=name)
        raise SuanshuError("files.empty", name=name)
    return document


def tidied(document: Document) -> Document:
    """With notices of what its text lacks."""
    text, notices = tidy(document.text), list(document.notices)
    if pictures := text.count(PICTURE) + sum(row.text.count(PICTURE) for row in document.rows):
        notices.append(message("files.pictures", count=pictures))
    if UNREADABLE in text:
        notices.append(message("files.unreadable_characters"))
    return document.model_copy(update={"text": text, "notices": tuple(notices)})


def read_paper(
    name: str, content: bytes, max_questions: int | None = None, progress: Progress | None = None
) -> Paper:
    return split_document(read_file(name, content, progress), max_questions)


def as_one_file(files: Sequence[tuple[str, bytes]]) -> tuple[str, bytes]:
    """A name and its bytes. Several pictures are the pages of one PDF."""
    if len(files) == 1:
        return files[0]
    from solver.papers.files.pictures.loading import bind

    return f"{PureWindowsPath(files[0][0]).stem}.pdf", bind(files)


def split_document(document: Document, max_questions: int | None = None) -> Paper:
    """Every row gives at least one question, whatever is wrong with it."""
    check_count(len(document.rows), max_questions)
    check_length(" ".join(row.text for row in document.rows), max_questions)
    sheet = split_sheet(document.text, max_questions) if document.text else Paper()
    if document.scans:
        from solver.papers.files.pictures.items import as_seen

        sheet = as_seen(sheet, document)
    if document.figures and PICTURE in document.text:
        from solver.papers.files.figures import with_figures

        sheet = with_figures(sheet, document)
    questions = [*sheet.items, *(question for row in document.rows for question in _questions(row))]
    check_count(len(questions), max_questions)
    return Paper(
        title=sheet.title or document.title,
        grade=sheet.grade,
        source=sheet.source,
        sections=sheet.sections,
        items=tuple(map(_refuse_unreadable, questions)),
        set_aside=sheet.set_aside + document.set_aside,
        notices=document.notices + sheet.notices,
        crops=sheet.crops,
    )


def _read_format(name: str, content: bytes, progress: Progress | None) -> Document:
    # The readers of workbooks and pages are slow to import, so they wait until a file needs them.
    match identify(name, content):
        case "text":
            text = decode(name, content)
            refuse_pasted_grid(text)
            return read_problem_list(text.split("\n")) if is_problem_list(text) else Document(text=text)
        case "markdown":
            return Document(text=read_markdown(decode(name, content)))
        case "jsonl":
            return read_jsonl(name, decode(name, content))
        case "csv":
            return read_delimited(name, decode(name, content))
        case "docx":
            with open_package(name, content) as package:
                return read_word(package, content)
        case "xlsx":
            from solver.papers.files.workbook import read_workbook

            with open_package(name, content) as package:
                return read_workbook(package)
        case "pdf":
            from solver.papers.files.pdf.reading import read_pdf

            return read_pdf(name, content, progress)
        case "picture":
            from solver.papers.files.pictures.scans import read_picture

            return read_picture(name, content, progress)


def _questions(row: Row) -> list[Item]:
    found = [] if row.fault else list(split_problem(row.text))
    questions = found or [Item(text=row.text, body=row.text, fault=row.fault)]
    return [
        question.model_copy(
            update={
                "id": row.id,
                "section": row.section or question.section,
                "included_answer": answer or question.included_answer,
            }
        )
        for question, answer in zip(questions, row.share_answer(len(questions)), strict=True)
    ]


def _refuse_unreadable(question: Item) -> Item:
    if question.fault or UNREADABLE not in question.text + question.body:
        return question
    return question.model_copy(update={"fault": message("files.unreadable_question")})

"""The teacher's own Word file or PDF, with the answers written into it."""

from solver.classroom.exports.handout import Handout
from solver.core.messages import SuanshuError
from solver.papers.files.formats import PICTURE_EXTENSIONS


def in_place_format(name: str) -> str | None:
    """A photo gives a PDF of its straightened page. None for a file that can't be written into."""
    extension = name.rpartition(".")[2].lower()
    return extension if extension in ("docx", "pdf") else "pdf" if extension in PICTURE_EXTENSIONS else None


def write_in_place(handout: Handout, name: str, content: bytes) -> bytes:
    """What has no sure place in her file goes on pages added at its end."""
    from solver.classroom.exports.in_place.plan import plan

    if (file_format := in_place_format(name)) is None:
        raise SuanshuError("exports.in_place_needs_paper")
    # Reading comes first, since it refuses a file that is damaged or too large.
    planned = plan(handout, name, content)
    if file_format == "pdf":
        from solver.classroom.exports.in_place.pdf import write_into_pdf

        return write_into_pdf(planned, content if name.lower().endswith(".pdf") else None)
    from solver.classroom.exports.in_place.word import write_into_word

    return write_into_word(planned, content)

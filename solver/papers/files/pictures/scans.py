"""Photos and scanned pages as a document, with what couldn't be read named."""

import hashlib
import threading
from collections.abc import Callable, Sequence

from PIL import Image

from solver.core.messages import Message, SuanshuError, message
from solver.papers.files.document import Document, Progress, Scan
from solver.papers.files.formats import MAX_PICTURES
from solver.papers.files.pdf.reading import read_with_figures
from solver.papers.files.pictures.loading import check_page_count, load_pages
from solver.papers.files.pictures.recognition import recognise
from solver.papers.files.pictures.straightening import Fault

# One page at a time, whoever asks, since each takes every core and some hundreds of megabytes.
_LOCK = threading.Lock()
_latest: dict[tuple[bytes, int], Scan | Fault] = {}
"""The key that is written onto a page, and a click that interrupts the reading, ask for it again."""


def read_picture(name: str, content: bytes, progress: Progress | None = None) -> Document:
    pages = load_pages(name, content)
    scans, notices = read_scans(name, content, range(len(pages)), pages.__getitem__, progress, is_all=True)
    return read_with_figures(
        name, content, ((index, scan.page) for index, scan in scans.items()), scans, notices
    )


def read_scans(
    name: str,
    content: bytes,
    indexes: Sequence[int],
    picture_of: Callable[[int], Image.Image],
    progress: Progress | None,
    *,
    is_all: bool,
) -> tuple[dict[int, Scan], list[Message]]:
    """`is_all` says that the file has no other text, so that it is refused if none of these can be read."""
    check_page_count(len(indexes))
    digest = hashlib.sha256(content).digest()
    read: dict[int, Scan | Fault] = {}
    for index in indexes:
        if progress:
            progress(len(read), len(indexes))
        with _LOCK:
            known = _latest.pop((digest, index), None)
            read[index] = _latest[digest, index] = known or recognise(picture_of(index))
            if len(_latest) > 2 * MAX_PICTURES:
                del _latest[next(iter(_latest))]
    scans = {index: scan for index, scan in read.items() if isinstance(scan, Scan)}
    if is_all and not scans:
        raise SuanshuError(
            "pictures.blurred" if "blurred" in read.values() else "pictures.no_text", name=name
        )
    notices = [message("pictures.recognised")] if scans else []
    if unread := [str(index + 1) for index in read if index not in scans]:
        notices.insert(0, message("pictures.unread_pages", pages=", ".join(unread)))
    return scans, notices

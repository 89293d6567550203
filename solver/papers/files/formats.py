"""Which format a file has, by its name and by its first bytes."""

import re
from pathlib import PureWindowsPath
from typing import Literal

from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError
from solver.papers.files.package import open_package

MAX_FILE_BYTES = 10 * MEGABYTE
MAX_PICTURES = 20
"""Photos or scanned pages in one paper."""

Format = Literal["text", "markdown", "docx", "pdf", "csv", "xlsx", "jsonl", "picture"]
PICTURE_EXTENSIONS = (
    "jpg",
    "jpeg",
    "jfif",
    "png",
    "webp",
    "heic",
    "heif",
    "avif",
    "bmp",
    "gif",
    "tif",
    "tiff",
)
_FORMATS: dict[str, Format] = {
    "txt": "text",
    "md": "markdown",
    "markdown": "markdown",
    "docx": "docx",
    "docm": "docx",
    "dotx": "docx",
    "pdf": "pdf",
    "csv": "csv",
    "tsv": "csv",
    "xlsx": "xlsx",
    "xlsm": "xlsx",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    **dict.fromkeys(PICTURE_EXTENSIONS, "picture"),
}
EXTENSIONS = tuple(_FORMATS)

_SAVE_AS = dict.fromkeys(("doc", "dot", "wps", "wpt", "rtf", "odt", "pages"), ".docx")
_SAVE_AS |= dict.fromkeys(("xls", "xlsb", "et", "ods", "numbers"), ".xlsx")
_IMAGE_SIGNATURES = (
    rb"\x89PNG",
    rb"\xff\xd8\xff",
    rb"GIF8[79]a",
    rb"II\*\x00|MM\x00\*",
    rb"BM....\x00{4}",
    rb"RIFF....WEBP",
    rb"....ftyp(?:hei|mif|avif)",
)
_IMAGE = re.compile(b"|".join(_IMAGE_SIGNATURES), re.DOTALL)
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<!doctype html|<html|<\?xml|mime-version:)", re.IGNORECASE)
_PDF = re.compile(rb"^(?:\xef\xbb\xbf)?%PDF-[0-9]", re.MULTILINE)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def identify(name: str, content: bytes, max_bytes: int = MAX_FILE_BYTES) -> Format:
    """Raises SuanshuError for a file that is too large, of another kind, or not what its name says."""
    if len(content) > max_bytes:
        raise SuanshuError("files.too_large", name=name, limit=max_bytes // MEGABYTE)
    if not content:
        raise SuanshuError("files.empty", name=name)
    path = PureWindowsPath(name)
    if path.name.startswith(("~$", "._")):
        raise SuanshuError("files.companion", name=name)
    extension = path.suffix.lower().lstrip(".").strip()
    named, found = _FORMATS.get(extension), _sniff(name, content)
    if found and extension and found != named:
        raise SuanshuError(
            "files.wrong_name", name=name, extension=".jpg" if found == "picture" else f".{found}"
        )
    if found or not extension:
        return found or "text"
    if extension in _SAVE_AS:
        raise SuanshuError("files.save_as", name=name, found=f".{extension}", wanted=_SAVE_AS[extension])
    if named is None:
        raise SuanshuError("files.unsupported", name=name)
    if named in ("docx", "xlsx") and _WEB_PAGE.match(content):
        raise SuanshuError("files.save_as", name=name, found="HTML/XML", wanted=f".{named}")
    if named in ("docx", "xlsx", "pdf", "picture"):
        raise SuanshuError("files.not_as_named", name=name, extension=f".{extension}")
    return named


def _sniff(name: str, content: bytes) -> Format | None:
    """The format that the bytes prove. Text proves none."""
    if content.startswith(b"PK\x03\x04"):
        return _sniff_archive(name, content)
    if content.startswith(_COMPOUND_FILE):
        raise _compound_file_error(name, content)
    if content.startswith(rb"{\rtf"):
        raise SuanshuError("files.save_as", name=name, found=".rtf", wanted=".docx")
    if _IMAGE.match(content):
        return "picture"
    return "pdf" if _PDF.search(content[:1024]) else None


def _sniff_archive(name: str, content: bytes) -> Format:
    with open_package(name, content) as package:
        main = package.main_part()
        if main.startswith("word/"):
            return "docx"
        if main.startswith("xl/") and main.endswith(".xml"):
            return "xlsx"
        if main.startswith("xl/"):
            raise SuanshuError("files.save_as", name=name, found=".xlsb", wanted=".xlsx")
        if b"opendocument.text" in content[:200]:
            raise SuanshuError("files.save_as", name=name, found=".odt", wanted=".docx")
        if b"opendocument.spreadsheet" in content[:200]:
            raise SuanshuError("files.save_as", name=name, found=".ods", wanted=".xlsx")
    raise SuanshuError("files.unsupported", name=name)


def _compound_file_error(name: str, content: bytes) -> SuanshuError:
    """Old Office files and encrypted new ones share a container, whose stream names tell them apart."""

    def has_stream(stream: str) -> bool:
        return stream.encode("utf-16-le") in content

    if has_stream("EncryptedPackage"):
        return SuanshuError("files.password", name=name)
    is_sheet = name.lower().endswith((".xls", ".et")) or (
        has_stream("Workbook") and not has_stream("WordDocument")
    )
    if is_sheet:
        return SuanshuError("files.old_office", name=name, found=".xls / .et", wanted=".xlsx")
    return SuanshuError("files.old_office", name=name, found=".doc / .wps", wanted=".docx")

"""The zip archive of XML parts that a Word or Excel file is."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import BadZipFile, ZipFile

from solver.messages import SuanshuError

MEGABYTE = 1024 * 1024
MAX_UNZIPPED_BYTES = 100 * MEGABYTE

# zipfile, the XML parsers and openpyxl share no exception of their own for a damaged file.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    SyntaxError,
    LookupError,
    ValueError,
    TypeError,
    OverflowError,
    RuntimeError,
)


class Package:
    def __init__(self, content: bytes, archive: ZipFile) -> None:
        self.content = content
        self._archive = archive
        self._members = {member.replace("\\", "/").lower(): member for member in archive.namelist()}

    def parse(self, part: str) -> Element:
        """The part without its namespaces, so that strict and transitional files read alike."""
        root = fromstring(self._archive.read(self._members[part.lower()]))
        for element in root.iter():
            element.tag = _local(element.tag)
            if element.attrib:
                element.attrib = {_local(key): value for key, value in element.items()}
        for alternatives in root.iter("AlternateContent"):
            # The others repeat the first for older programs.
            del alternatives[1:]
        return root

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that `part` refers to, by relationship id."""
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing.lower() not in self._members:
            return {}
        targets = {
            link.get("Id", ""): posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            for link in self.parse(listing)
            if link.get("Type", "").endswith(f"/{kind}")
        }
        return {key: target for key, target in targets.items() if target.lower() in self._members}

    def main_part(self) -> str:
        return next(iter(self.related("", "officeDocument").values()), "")


@contextmanager
def open_package(name: str, content: bytes) -> Iterator[Package]:
    """Refuses an oversized archive unopened, and names damage that the block comes upon."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise SuanshuError(
                    "files.too_large_unzipped", name=name, limit=MAX_UNZIPPED_BYTES // MEGABYTE
                )
            yield Package(content, archive)
    except _DAMAGE as error:
        raise SuanshuError("files.damaged", name=name) from error


def setting(element: Element | None, path: str) -> str | None:
    """The `val` of a property: empty where it has none, and None where the property is absent."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off", "none")


def _local(name: str) -> str:
    return name.rpartition("}")[2]

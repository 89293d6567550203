"""The zip archive of XML parts that a Word or Excel file is."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError

MAX_UNZIPPED_BYTES = 100 * MEGABYTE
_MOST_PARTS = 10_000
# Tags and attributes. A tree keeps them all in memory, but cells are read a row at a time.
_MOST_MARKS_IN_TREES, _MOST_MARKS_IN_CELLS = 1_000_000, 4_000_000
_MOST_STORED_CELLS = 1_000_000
_HOLDS_CELLS = re.compile(rb"<(?:\w{1,9}:)?(?:worksheet|sst)\b")
_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
# Only sheer repetition packs this tightly. A small part may pack as it likes.
_TIGHTEST_PACKING, _SMALL_PART = 150, MEGABYTE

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
    AttributeError,
)


class Package:
    """Unpacks only what is asked for, and no more in all than a real file holds."""

    def __init__(self, name: str, archive: ZipFile) -> None:
        self.name = name
        self._archive = archive
        self._members = {each.filename.replace("\\", "/").lower(): each for each in archive.infolist()}
        self._bytes_parsed = self._marks_parsed = 0
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise SuanshuError("files.too_large_unzipped", name=name, limit=MAX_UNZIPPED_BYTES // MEGABYTE)
        self.require(len(self._members) <= _MOST_PARTS)

    def require(self, is_within_bounds: bool) -> None:
        if not is_within_bounds:
            raise SuanshuError("limits.too_much_content", name=self.name)

    def checked_copy(self, replaced: dict[str, bytes]) -> bytes:
        """For a library that would unpack anything and knows no strict file: its XML, and no more."""
        stream, cells, in_cells, beside_cells = BytesIO(), 0, 0, 0
        with ZipFile(stream, "w") as copy:
            for part, member in self._members.items():
                xml = self._read(member) if part.endswith((".xml", ".rels")) else b""
                xml = replaced.get(part, xml)
                for strict, transitional in _NAMESPACES.items():
                    xml = xml.replace(strict, transitional)
                if _HOLDS_CELLS.search(xml, 0, 1024):
                    in_cells += _count_marks(xml)
                    cells += xml.count(b"<c")
                    self.require(cells <= _MOST_STORED_CELLS)
                else:
                    beside_cells += _count_marks(xml)
                self.require(in_cells <= _MOST_MARKS_IN_CELLS and beside_cells <= _MOST_MARKS_IN_TREES)
                copy.writestr(member.filename, xml)
        return stream.getvalue()

    def _read(self, member: ZipInfo) -> bytes:
        self.require(member.file_size <= max(_SMALL_PART, _TIGHTEST_PACKING * member.compress_size))
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("zipfile unpacks the other methods without a bound")
        with self._archive.open(member) as stream:
            # Without a size, zipfile unpacks all there is before it looks at the size declared.
            xml = stream.read(member.file_size)
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise BadZipFile("Office declares no entities, which could expand a hundredfold")
        return xml

    def read(self, part: str) -> bytes:
        return self._read(self._members[part.lower()])

    def parse(self, part: str, positions: dict[Element, int] | None = None) -> Element:
        """The part without its namespaces, so that strict and transitional files read alike.

        `positions` is given each element's place in the part as it is stored.
        """
        xml = self.read(part)
        self._bytes_parsed += len(xml)
        self._marks_parsed += _count_marks(xml)
        self.require(self._bytes_parsed <= MAX_UNZIPPED_BYTES and self._marks_parsed <= _MOST_MARKS_IN_TREES)
        root = fromstring(xml)
        for position, element in enumerate(root.iter()):
            if positions is not None:
                positions[element] = position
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
            yield Package(name, archive)
    except _DAMAGE as error:
        raise SuanshuError("files.damaged", name=name) from error


def setting(element: Element | None, path: str) -> str | None:
    """The `val` of a property: empty where it has none, and None where the property is absent."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off", "none")


def _count_marks(xml: bytes) -> int:
    return xml.count(b"<") + xml.count(b"=")


def _local(name: str) -> str:
    return name.rpartition("}")[2]

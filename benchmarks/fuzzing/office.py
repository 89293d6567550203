"""The least that passes for a Word or an Excel file, around any XML."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_SPREADSHEET = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def docx(body: str, numbering: str = "", *, prologue: str = "", method: int = ZIP_DEFLATED) -> bytes:
    parts = {
        "word/document.xml": f"{prologue}<document><body>{body}</body></document>",
        "word/numbering.xml": f"<numbering>{numbering}</numbering>",
        "word/_rels/document.xml.rels": _link("numbering", "numbering.xml"),
        "_rels/.rels": _link("officeDocument", "word/document.xml"),
    }
    return _zipped(parts, method)


def xlsx(rows: str, shared_text: str = "") -> bytes:
    sheet = f'<sheet name="题库" sheetId="1" r:id="one" xmlns:r="{_RELATIONS}"/>'
    parts = {
        "xl/sheet.xml": f"<worksheet {_SPREADSHEET}><sheetData>{rows}</sheetData></worksheet>",
        "xl/strings.xml": f"<sst {_SPREADSHEET}><si><t>{shared_text}</t></si></sst>",
        "xl/workbook.xml": f"<workbook {_SPREADSHEET}><sheets>{sheet}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _link("worksheet", "sheet.xml"),
        "_rels/.rels": _link("officeDocument", "xl/workbook.xml"),
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_MEDIA}.sheet.main+xml"/>'
        f'<Override PartName="/xl/strings.xml" ContentType="{_MEDIA}.sharedStrings+xml"/></Types>',
    }
    return _zipped(parts, ZIP_DEFLATED)


def declaring(size: int, content: bytes) -> bytes:
    """The archive with its directory saying that the main part, which comes first, has this size."""
    place = ZipFile(BytesIO(content)).start_dir + 24
    return content[:place] + size.to_bytes(4, "little") + content[place + 4 :]


def _link(kind: str, target: str) -> str:
    link = f'<Relationship Id="one" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{link}</Relationships>'


def _zipped(parts: Mapping[str, str], method: int) -> bytes:
    stream = BytesIO()
    with ZipFile(stream, "w", method) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return stream.getvalue()

"""Builders of small Word, Excel and PDF files, so that tests need no office suite."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from docx import Document
from openpyxl import Workbook

from solver.core.messages import SuanshuError
from solver.papers.files import read_file

NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
}


def saved(document):
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def with_parts(content, parts):
    stream = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(stream, "w", ZIP_DEFLATED) as target:
        for name, part in ({name: source.read(name) for name in source.namelist()} | parts).items():
            target.writestr(name, part)
    return stream.getvalue()


@pytest.fixture(scope="session")
def replace_parts():
    return with_parts


@pytest.fixture(scope="session")
def refusal():
    def refuse(name, content):
        with pytest.raises(SuanshuError) as caught:
            read_file(name, content)
        return caught.value.message

    return refuse


@pytest.fixture(scope="session")
def docx():
    empty = with_parts(saved(Document()), {"word/stylesWithEffects.xml": "<styles/>"})
    declarations = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())

    def build(body, numbering="", styles=""):
        parts = {"document": f"<w:body>{body}</w:body>", "numbering": numbering, "styles": styles}
        return with_parts(
            empty,
            {f"word/{tag}.xml": f"<w:{tag} {declarations}>{xml}</w:{tag}>" for tag, xml in parts.items()},
        )

    return build


@pytest.fixture(scope="session")
def xlsx():
    def build(sheets, adjust=lambda workbook: None):
        workbook = Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
        adjust(workbook)
        return saved(workbook)

    return build


class PdfWriter:
    """Content-stream operators for a font whose ASCII is half an em wide and whose other glyphs are square."""

    def __init__(self):
        self.codes = {}

    def text(self, x, y, text, size=12):
        codes = bytes(self.codes.setdefault(character, 128 + len(self.codes)) for character in text)
        return f"BT /F {size} Tf {x} {y} Td <{codes.hex()}> Tj ET\n"

    @staticmethod
    def line(x0, y0, x1, y1):
        return f"0.5 w {x0} {y0} m {x1} {y1} l S\n"

    @staticmethod
    def image(x, y, width, height):
        return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"

    def fraction(self, x, y, top, bottom):
        width = 6 * max(len(top), len(bottom))
        terms = ((top, y + 7), (bottom, y - 7))
        return "".join(self.text(x + width / 2 - 3 * len(term), at, term) for term, at in terms) + self.line(
            x, y + 4, x + width, y + 4
        )

    def __call__(self, *pages, trailer="", mapped=True):
        def stream(data):
            return f"<< /Length {len(data)} >>\nstream\n{data}\nendstream"

        mapping = "".join(f"<{code:x}> <{ord(character):04x}>\n" for character, code in self.codes.items())
        names = " ".join("/narrow" if character.isascii() else "/wide" for character in self.codes)
        widths = " ".join("500" if character.isascii() else "1000" for character in self.codes)
        kids = " ".join(f"{7 + 2 * index} 0 R" for index in range(len(pages)))
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> >>",
            "<< /Type /Font /Subtype /Type3 /FontMatrix [.001 0 0 .001 0 0] /FontBBox [0 -150 1000 850]"
            f" /CharProcs << /narrow 5 0 R /wide 6 0 R >> /Encoding << /Differences [128 {names}] >>"
            f" /FirstChar 128 /LastChar {127 + len(self.codes)} /Widths [{widths}] {'/ToUnicode 4 0 R' * mapped} >>",
            stream(f"begincmap\n{len(self.codes)} beginbfchar\n{mapping}endbfchar\nendcmap"),
            *(stream(f"{width} 0 0 -150 {width} 850 d1 0 -150 {width} 1000 re f") for width in (500, 1000)),
        ]
        for index, page in enumerate(pages):
            objects += [f"<< /Type /Page /Parent 2 0 R /Contents {8 + 2 * index} 0 R >>", stream(page)]
        body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF".encode()


@pytest.fixture
def pdf():
    return PdfWriter()

"""A blank A4 Word document, with the styles, fonts and page numbers that handouts use."""

from datetime import UTC, datetime
from typing import Any

from docx import Document
from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from solver.classroom.exports.printout import Printout
from solver.classroom.exports.typesetting import WORKING_COLOUR
from solver.classroom.exports.word_pieces import element

TEXT_WIDTH = Mm(170)

LANGUAGE_TAGS = {"zh-Hant": "zh-TW", "zh-Hans": "zh-CN"}
TEXT_FONTS = {"zh-Hant": "PMingLiU", "zh-Hans": "SimSun"}
HEADING_FONTS = {"zh-Hant": "Microsoft JhengHei", "zh-Hans": "SimHei"}


def text_size(printout: Printout) -> float:
    return 12 if printout.for_pupils or printout.style == "short" else 10.5


def blank_document(printout: Printout) -> WordDocument:
    document = Document()
    properties = document.core_properties
    properties.title, properties.language = printout.title[:255], LANGUAGE_TAGS[printout.script]
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    _set_languages(document, LANGUAGE_TAGS[printout.script])
    _add_styles(document, printout)
    _set_page(document)
    return document


def _set_languages(document: WordDocument, tag: str) -> None:
    for language in document.styles.element.xpath("//w:lang") + document.settings.element.xpath(
        "w:themeFontLang"
    ):
        language.set(qn("w:eastAsia"), tag)
    # python-docx's template would open in Word's compatibility mode.
    for mode in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")


def _add_styles(document: WordDocument, printout: Printout) -> None:
    styles, size = document.styles, text_size(printout)

    def define(
        name: str,
        size: float,
        *,
        before: int = 0,
        after: int = 0,
        is_plain: bool = False,
        colour: str = "000000",
    ) -> Any:
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for template_formatting in style.element.xpath("w:pPr | w:rPr"):
            style.element.remove(template_formatting)
        if name != "Normal":
            style.base_style = styles["Normal"]
        style.font.name = "Times New Roman" if is_plain else "Arial"
        style.element.rPr.rFonts.set(
            qn("w:eastAsia"), (TEXT_FONTS if is_plain else HEADING_FONTS)[printout.script]
        )
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour)
        if name == "Review":
            style.element.get_or_add_pPr().extend(_review_box())
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.0
        layout.keep_together = True
        return style

    define("Normal", size, is_plain=True)
    define("Question", size, after=1, is_plain=True)
    define("Working", size, is_plain=True, colour=WORKING_COLOUR)
    define("Note", 9, colour="444444")
    define("Review", 9, before=1, after=1)
    define("Title", 16, after=2).font.bold = True
    define("Subtitle", size, before=12 if printout.for_pupils else 0, after=2, is_plain=printout.for_pupils)
    define("Summary", 10, after=2)
    define("Footer", 9, is_plain=True)
    for name in ("Title", "Subtitle", "Summary", "Footer"):
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    heading = define("Heading 1", size + 0.5, before=10)
    heading.font.bold = heading.paragraph_format.keep_with_next = True
    heading.element.pPr.append(element("w:outlineLvl", val=0))


def _review_box() -> list[Any]:
    """The border carries the mark through a black-and-white printer; the tint is for the screen."""
    border = element("w:left", val="single", sz=24, space=4, color="000000")
    return [element("w:pBdr", border), element("w:shd", val="clear", color="auto", fill="FFF6DD")]


def _set_page(document: WordDocument) -> None:
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.bottom_margin = Mm(20)
    section.top_margin, section.footer_distance = Mm(18), Mm(10)
    footer = section.footer.paragraphs[0]
    for before, field in (("", "PAGE"), (" / ", "NUMPAGES")):
        footer.add_run(before)
        footer._p.append(element("w:fldSimple", footer.add_run("1")._r, instr=field))

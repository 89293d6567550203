import pytest

from solver.core.paper import PICTURE
from solver.papers.files import read_file

PENS, TEAMS = "一支笔3元，买12支要多少元？", "48人排成6队，每队几人？"
MERGED = "<w:vMerge/>"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*parts, properties=""):
    content = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def fraction(top, bottom, whole=""):
    return (
        f"<m:oMath>{math(whole)}<m:f><m:num>{math(top)}</m:num><m:den>{math(bottom)}</m:den></m:f></m:oMath>"
    )


def field(instruction, result=None):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    shown = "" if result is None else mark("separate") + run(result)
    return f"{mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{shown}{mark('end')}"


def table(*rows):
    def cell(text, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"

    cells = (
        "".join(cell(*entry) if isinstance(entry, tuple) else cell(entry) for entry in row) for row in rows
    )
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def level(depth, style, text, extra=""):
    return f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/>{extra}</w:lvl>'


def lists(*levels):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride>'
    return f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="0"/>{override}</w:num>'
        for number, override in ((1, ""), (2, restart))
    )


def item(depth, number=1):
    return paragraph(
        "题", properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    )


@pytest.fixture
def read(docx):
    return lambda *blocks, **parts: read_file("a.docx", docx("".join(blocks), **parts)).text


SUPERSCRIPT, SUBSCRIPT = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
UNDERLINE = '<w:u w:val="single"/>'


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["长", fraction(3, 4), "米"], "长3/4米"),
        ([fraction(1, 3, whole=2)], "2又1/3"),
        (["长2", fraction(1, 3)], "长2又1/3"),
        (["0.5 ", fraction(1, 2), fraction(1, 3), "4"], "0.5 1/2 1/3 4"),
        ([fraction("1+2", 5)], "(1+2)/5"),
        ([f"<m:oMath><m:sSup><m:e>{math('m')}</m:e><m:sup>{math(2)}</m:sup></m:sSup></m:oMath>"], "m²"),
        ([f"<m:oMath><m:d><m:e>{math('5−2')}</m:e></m:d>{math('×3')}</m:oMath>"], "(5-2)×3"),
        (["2", field(r" EQ \F(1,3) "), "米"], "2又1/3米"),
        ([field(r"eq \b\bc\[(\f(1,2)+\f((1+2),4))")], "(1/2+(1+2)/4)"),
        ([field(r"eq \o\ac(○,2)"), "12个"], "②12个"),
        ([field(r'EQ \* jc2 \* "Font:宋体" \* hps10 \o\ad(\s\up 9(xiǎo),小)'), "明"], "小明"),
        ([field(r"= 1 \* GB3", "①"), "甲"], "①甲"),
        ([r'<w:fldSimple w:instr="EQ \f(3,8)"/>'], "3/8"),
        (["8cm", run(3, SUPERSCRIPT)], "8cm³"),
        (["1", run(3, SUPERSCRIPT), "/", run(4, SUBSCRIPT)], "1又3/4"),
        (
            [f"<w:r><w:ruby><w:rt>{run('ㄇㄧˇ')}</w:rt><w:rubyBase>{run('米')}</w:rubyBase></w:ruby></w:r>"],
            "米",
        ),
        (["有", run("  ", UNDERLINE), run("\u3000", UNDERLINE), "个"], "有____个"),
        ([run("小 明", UNDERLINE), "有", run(" 8 ", UNDERLINE)], "小 明有__8__"),
        (["6", '<w:r><w:sym w:font="Symbol" w:char="F0B8"/></w:r>', "2"], "6÷2"),
        (["有", f"<w:del>{run(5)}</w:del><w:ins>{run(8)}</w:ins>", run(9, "<w:vanish/>"), "个"], "有8个"),
        (["长", "<w:r><w:object><o:OLEObject/></w:object></w:r>", "米"], f"长{PICTURE}米"),
        (["如图", "<w:r><w:drawing><a:blip/></w:drawing></w:r>"], f"如图{PICTURE}"),
        (["答", "<w:r><w:pict><v:line/></w:pict></w:r>"], "答"),
    ],
)
def test_a_paragraph_reads_as_it_prints(read, parts, text):
    assert read(paragraph(*parts)) == text


def test_levels_count_and_restart_under_their_parents(read):
    numbering = lists(
        level(0, "taiwaneseCountingThousand", "%1、"),
        level(1, "decimal", "%2."),
        level(2, "decimalEnclosedCircle", "%3"),
    )
    text = read(*map(item, (0, 1, 2, 2, 1, 0, 1)), item(0, 2), item(0, 2), item(0, 0), numbering=numbering)
    assert text.replace("题", "").split() == ["一、", "1.", "①", "②", "2.", "二、", "1.", "十一、", "十二、"]


def test_numbering_is_inherited_through_styles(read):
    styles = (
        '<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Part"><w:basedOn w:val="Base"/></w:style>'
    )
    numbering = lists(
        level(0, "decimal", "%1."), level(1, "lowerLetter", "%1-%2)", '<w:pStyle w:val="Part"/>')
    )
    blocks = [paragraph("5个", properties=f'<w:pStyle w:val="{style}"/>') for style in ("Base", "Part")]
    assert read(*blocks, numbering=numbering, styles=styles) == "1. 5个\n1-a) 5个"


def test_a_text_box_is_read_once(read):
    box = f"<w:txbxContent>{paragraph(TEAMS)}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    assert (
        read(paragraph(PENS, f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"))
        == f"{PENS}\n{TEAMS}"
    )


def test_a_deleted_paragraph_mark_joins_its_paragraphs_with_a_notice(docx):
    document = read_file(
        "a.docx", docx(paragraph("有3", properties="<w:rPr><w:del/></w:rPr>") + paragraph("个"))
    )
    assert (document.text, document.notices[0].key) == ("有3个", "files.tracked_changes")


def test_merged_cells_keep_the_columns_of_a_data_table(read):
    rows = [[("票种", '<w:gridSpan w:val="2"/>'), "单价"], ["船", "成人", "12"], [("", MERGED), "儿童", "6"]]
    assert read(table(*rows)) == "票种\t\t单价\n船\t成人\t12\n船\t儿童\t6"


def test_a_layout_table_gives_its_cells_as_lines(read):
    assert read(table(["1", PENS, "2.", TEAMS], [("", MERGED), ("", MERGED)])).startswith(
        f"1. {PENS}\n2. {TEAMS}"
    )


def test_a_table_of_problems_keeps_labels_and_answers(read):
    assert read(table(["题号", "题目", "答案"], ["1", PENS, "36"])) == f"1. {PENS}\n答案：36"


def test_a_fraction_built_from_table_cells_is_one_number(read):
    rows = [["有40人，其中", "3", "是女生，女生有几人？"], [("", MERGED), "8", ("", MERGED)]]
    assert read(table(*rows)) == "有40人，其中3/8是女生，女生有几人？"


def test_a_document_of_pasted_scans_is_named(refusal, docx):
    content = docx(paragraph("<w:r><w:drawing><a:blip/></w:drawing></w:r>"))
    assert refusal("a.docx", content).key == "files.only_pictures"

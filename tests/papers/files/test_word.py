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


def math(text, properties=""):
    return f"<m:r><m:rPr/><w:rPr>{properties}</w:rPr><m:t>{text}</m:t></m:r>"


def equation(*parts):
    return f"<m:oMath>{''.join(parts)}</m:oMath>"


def shape(kind):
    size = '<a:extent cx="200000" cy="200000"/>'
    return f'<w:r><w:drawing><a:inline>{size}<a:prstGeom prst="{kind}"/></a:inline></w:drawing></w:r>'


def floating(content, left=0, top=0):
    style = f"position:absolute;margin-left:{left}pt;margin-top:{top}pt;width:90pt;height:40pt"
    return f'<w:r><w:pict><v:shape style="{style}">{content}</v:shape></w:pict></w:r>'


def text_box(*lines, top=0):
    return floating(f"<w:txbxContent>{''.join(map(paragraph, lines))}</w:txbxContent>", top=top)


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
UNDERLINE, DOT = '<w:u w:val="single"/>', '<w:em w:val="dot"/>'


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
        ([equation(math(4, "<w:strike/>"), math(60)), "克"], "60克"),
        (["吃了", fraction(1, 4).replace("<w:rPr>", "<w:rPr><w:vanish/>"), "多少"], "吃了多少"),
        ([equation(math(12), '<m:r><w:sym w:font="Symbol" w:char="F0B4"/></m:r>', math(3))], "12×3"),
        ([equation(math(3), "<m:borderBox><m:e/></m:borderBox>", math("+25"))], "3□+25"),
        ([equation(math(3), f'<m:phant><m:phantPr><m:show m:val="0"/></m:phantPr>{math(0)}</m:phant>')], "3"),
        (
            [
                equation(
                    math("0."),
                    f'<m:acc><m:accPr><m:chr m:val="\u0307"/></m:accPr><m:e>{math(6)}</m:e></m:acc>',
                )
            ],
            "0.6\u0307",
        ),
        (
            [
                equation(
                    math("0."),
                    f'<m:bar><m:barPr><m:pos m:val="top"/></m:barPr><m:e>{math(142)}</m:e></m:bar>',
                )
            ],
            "0.1\u030742\u0307",
        ),
        (["12", field(r'SYMBOL 180 \f "Symbol" \s 12'), "3", field(r"SYMBOL 0xF7 \u", "?"), "4"], "12×3÷4"),
        (["12", run("¸", '<w:rFonts w:ascii="Symbol"/>'), "3"], "12÷3"),
        (["0.", field(r"eq \o(\s\up6(·),1)"), "2", field(r"eq \o(3,\s\up6(.))")], "0.1\u030723\u0307"),
        (["0.1", run(6, DOT), "和", run(25, DOT), "和", run("0.5", DOT)], "0.16\u0307和25和0.5"),
        (["35+", field(r"eq \x(  )"), "=6", run(" ", '<w:bdr w:val="single"/>')], "35+□=6□"),
        (["5", run(2, '<w:position w:val="8"/>'), "+1"], "5²+1"),
        ([run("有", '<w:position w:val="8"/>'), run(2, '<w:position w:val="8"/>'), "5"], "有25"),
        (
            [
                '<w:r><mc:AlternateContent><mc:Choice><w:symEx w:char="2461"/></mc:Choice></mc:AlternateContent></w:r>'
            ],
            "②",
        ),
        (['<w:r><w:sym w:font="Wingdings 2" w:char="F06C"/></w:r>'], "③"),
        (["8", shape("ellipse"), "2=", shape("rect")], "8○2=□"),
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


def test_a_paragraph_style_hides_its_text_unless_a_run_says_otherwise(read):
    styles = '<w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style>'
    hidden = '<w:pStyle w:val="Key"/>'
    blocks = (
        paragraph("答案是36。", equation(math("3×12")), properties=hidden),
        paragraph("8", run(TEAMS, '<w:vanish w:val="0"/>'), properties=hidden),
    )
    assert read(paragraph(PENS), *blocks, styles=styles) == f"{PENS}\n{TEAMS}"


def test_text_boxes_are_read_where_they_float(read):
    first = paragraph("甲", text_box("丁", top=50), text_box("乙", top=10))
    assert read(first, paragraph("丙"), paragraph("己", text_box("戊", top=-45))).split() == [*"甲乙丙丁戊己"]


def test_the_binding_line_is_left_out(read):
    assert read(paragraph(PENS, text_box("密", "封", "线")), paragraph("……○……装……订……线……")) == PENS


@pytest.mark.parametrize(
    ("problem", "left", "is_kept"),
    [
        (PENS, 350, False),
        (PENS, 20, True),
        (f"如图，{PENS}", 350, True),
        ("买3个要多少元？（5分）", 350, True),
        ("花坛围3圈篱笆，每米12元，要多少元？", 350, True),
    ],
)
def test_a_picture_at_the_side_is_dropped_only_where_the_problem_stands_alone(docx, problem, left, is_kept):
    body = paragraph("1. ", floating("<v:imagedata/>", left), problem) + paragraph("2. 看图，有3个。")
    document = read_file("a.docx", docx(body))
    assert (PICTURE in document.text) == is_kept
    assert [notice.key for notice in document.notices] == [
        "files.pictures" if is_kept else "files.illustrations"
    ]

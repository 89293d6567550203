"""Keys whose answers are all by rule or typed, and reading them back."""

import html
import re
from io import BytesIO

from docx import Document

from solver.classroom import editing
from solver.classroom.files import key_file

TEST = """三年级单元测试
一、口算。
600÷3=      47÷5=      25×4=
二、填空。
1. 4.05米=（    ）米（    ）厘米
2. 3千米=（    ）米      2时=（    ）分
3. 在○里填上“>”“<”或“=”。
96÷3○30      125×4○600
4. 图中的角是______角。
三、选择。
1. 方程3x+6=18的解是（    ）。
A. x=8    B. x=4    C. x=6
四、列竖式计算，带※的要验算。
738÷6=      ※286+137=
五、解方程。
x+3.8=12.5      4x-2.4=9.6"""


def place_of(key, words):
    return next(place for place, entry in enumerate(key.entries) if words in entry.solution.question.text)


def corrected(key, words, typed="", **fields):
    return editing.correct(key, place_of(key, words), typed, **fields)


def squeezed(text):
    return "".join(text.split())


def word_text(content):
    return squeezed("".join(Document(BytesIO(content)).element.xpath("//w:t/text() | //m:t/text()")))


def words(key, file_format, copy="key", style="worked", language="zh-Hans"):
    """Without spaces."""
    content = key_file(key, file_format, language, copy, style)
    if file_format == "docx":
        return word_text(content)
    return squeezed(html.unescape(re.sub("<[^>]*>", "", content.decode().partition("<body>")[2])))


def as_bytes(document):
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def word_file(text, run_length=1000):
    document = Document()
    for line in text.split("\n"):
        paragraph = document.add_paragraph()
        for start in range(0, len(line), run_length):
            paragraph.add_run(line[start : start + run_length]).italic = True
    return document

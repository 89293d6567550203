"""The words that many rules look for, spelt out once. They match folded text (`script.fold`).

A run of characters goes inside a character class; the rest are patterns.
"""

ONE_TO_NINE = "一二三四五六七八九"
ZERO_TO_NINE = f"零{ONE_TO_NINE}"
ONE_TO_TEN = f"{ONE_TO_NINE}十"
GRADES = ONE_TO_NINE[:6]
FORMAL_ONE_TO_TEN = "壹贰叁参肆伍陆柒捌玖拾"
"""As on cheques and in the headings of Taiwanese exams. Three has two spellings."""
PLAIN_FOR_FORMAL = str.maketrans(f"{FORMAL_ONE_TO_TEN}佰仟", "一二三三四五六七八九十百千")

# Things are counted with 两 as well as 二.
COUNTS_TO_NINE = f"{ONE_TO_NINE}两"
COUNTS_TO_TEN = f"{ONE_TO_TEN}两"
PLURAL_COUNTS = COUNTS_TO_TEN[1:]
"""Without 一, which is as often an article."""
NUMERALS = f"零〇{COUNTS_TO_TEN}百千万亿"
MULTIPLIERS = {"万": 10**4, "亿": 10**8}
THOUSANDS_COMMA = "(?<=[0-9]),(?=[0-9]{3}(?![0-9]))"

HOW_MANY = "(?:多少|几)"
INTERROGATIVE = "多少|几(?![乎何])"
"""As HOW_MANY, but not the 几 of 几乎 or 几何."""
HOW_LARGE = "多[长远重高久大深宽]"
ROUND_TRIP_WORDS = ("往返", "来回")
ROUND_TRIP = "|".join(ROUND_TRIP_WORDS)

EMPTY_BRACKETS = r"\( {0,30}(?:[_?]{1,30} {0,30})?\)"
FRACTION_BLANK = r"\(\(\(\)\)/\(\(\)\)\)|\( {0,9}\)/\( {0,9}\)"
BLANK = rf"(?:{FRACTION_BLANK}|{EMPTY_BRACKETS}|(?<!_)_++|(?<![□☐▢⬜])[□☐▢⬜]++|\[ {{1,30}}\]|【 {{0,30}}】)"
DOTS = r"(?:…{1,2}|⋯{1,2}|\.{3,6}|·{3,6})"
"""Between a quotient and its remainder."""
PERSON = (
    "[小阿][明红华刚丽军强芳英亮东林美玲兰伟杰云文宇雪敏光慧安]"
    "|[王李张刘陈杨赵黄周吴林](?:老师|叔叔|阿姨|伯伯|爷爷|奶奶)"
)
"""The names that problems commonly give their people."""

FUNCTION_WORD = "[的了是有在把个就这要能可呢吗几]|一个|多少|[它他她]们?"
"""Holds a sentence together, and says nothing of its own."""

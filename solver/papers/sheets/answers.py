"""Working, answers and answer templates that a sheet includes, which the model must never see."""

import re

from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold
from solver.language.lexicon import BLANK, DOTS, HOW_MANY
from solver.language.sentences import ASKS_AMOUNT, NUMERAL, OPERATOR, WHICH, asks, count_numbers

NUMBER = r"(?<![\d.])-?\d+(?:,\d{3})*(?:\.\d+)?(?:又\d+)?(?:/\d+)?(?: ?%)?"
_LONG_UNIT = either(
    """
    (?:平方|立方)(?:公[里尺分]|[千分厘毫]?米) [千分厘毫]米 毫?公[斤里尺分升顷吨克] 千克 毫升 小时 分钟
    [kcdm]?m[²³]? k?g
    """
)
UNIT = rf"(?:[万亿]?(?:{_LONG_UNIT}|(?![和或是的比与就才还又后答解]){HAN}))"
VERDICT = "[√✓✔×✗✘○╳]"
_AMOUNT = rf"{NUMBER}(?:\(?{HAN}?\)? ?{DOTS} ?\d+|:\d+)?(?: ?\({UNIT}\)| ?{UNIT}(?:\d+{UNIT})?)?"
_VALUE = regex(rf"{_AMOUNT}|{NUMERAL}{{1,8}}+[折成]|(?<![A-Za-z])[A-H](?![A-Za-z])|{VERDICT}|[①-⑥]|^[对错]$")
_RESULT = regex(rf"[=≈] ?\(? ?({_AMOUNT})(?![\d.]| ?(?:{OPERATOR}|[=≈]) ?[\d(])")

_COMMENT_WORD = either("点[拨评睛] 考点 知识点 难度 专题 来源 易错点 想 (?:解题)?思路(?:分析)? 分析")
_MARKER_WORD = either(
    f"""
    (?:参考|正确|标准|最终|学生)?答案 正解 结果(?=:) 解答 解析 详解 (?:综合)?算式 列式(?:计算)?
    [做作]法 [横直竖]式 验算 检验 画[○图圈](?=:) {_COMMENT_WORD}
    (?:解题|计算|解答)(?:过程|步骤) 解法[一二]? 方法[一二] 口?答 解 (?i:ans|answer)
    """
)
_MARKER_WITHOUT_COLON = r"\(?(?:参考|正确)?答案?[是为 ]?(?=[\dA-D])|故选|故答案为|提示:(?=[\d.(]+[-+×÷*])"
_MARKER = rf"(?:[(\[【]? ?{_MARKER_WORD} ?(?::|[\]】]|$)|{_MARKER_WITHOUT_COLON})"
_WITH_X = r"[\d.+\-×÷*/%() ]{0,30}x[\d.+\-×÷*/%()x ]{0,30}"
_CAPTION = rf"{HAN}{{1,8}}: ?"
_FIRST_OPERATION = rf"[(\[]*[\d.]+[%)]?{HAN}{{0,2}} ?(?:{OPERATOR}|x)"
_SOLVED_SUM = rf"{_FIRST_OPERATION}[\d\s.+\-×÷*/x%()\[\]又]{{1,80}}[=≈] ?\(?\d"
_WORKING = rf"(?:{_CAPTION})?(?:{_SOLVED_SUM}|(?:{_WITH_X})?[=≈] ?[\d(])"
_TEMPLATE = rf"(?:(?:{BLANK}|[○◯〇]|{OPERATOR}| ){{2,16}}= ?{BLANK}|_{{3}}[_ ]*+(?:\({HAN}{{1,4}}\))?$)"
_REASONING = r"(?:先[算求]|因为)[^?]{0,200}(?:所以|再[算求])[^?()]*$"
_ANSWER_LINE = regex(rf"{_MARKER}|{_WORKING}|{_TEMPLATE}|A\d{{0,3}}[:.] ?\d|【{HAN}{{2,6}}】|{_REASONING}")
_NEVER_STORY = regex(r"口?答案?:|[□○]{3}[□○]*=□")
_SPOKEN = rf"{NUMERAL}{{1,8}}{UNIT}"
_BRACKETED = rf"[(\[【] ?(?:{NUMBER}{UNIT}?|[A-D]) ?[)\]】]"
_LEADER = rf"(?:(?:{DOTS}|→|—{{1,2}}) *+)"
_AFTER_QUESTION = regex(
    rf"(?:(?<=[?。.!)_\s])|(?=[(\[【]))(?={_MARKER})|(?<=[?。\t]) *+(?=\(?{_WORKING}|{_TEMPLATE})"
    rf"|(?<=[?\t]) *+{_LEADER}?(?=(?:{_AMOUNT}|{_SPOKEN}|[A-D]|{_BRACKETED})[.。]?$)"
)
_BARE_ANSWER = regex(rf"{_AMOUNT}[.。]?")
_CLAUSE_THAT_ASKS = regex(rf"[^,。;?]*(?:{ASKS_AMOUNT}|{WHICH}|求)[^,。;?]*[?。.]?$")
_FILLER_WORDS = "答所以因此一总共还有是了要需应能可最至少大约不"
_SOLUTION = regex(r"(?<![\w)+\-×÷*/.])[a-z] ?= ?[\d./又]+(?![\d./]| ?[-+×÷*a-z(])")
_IS_NO_AMOUNT = regex(r"^[<>=](?:[\s,、;]+[<>=])*$|(?<![a-z])[abnxy](?![a-z])|[a-z][-+×÷]\d")

_STATED = regex(r"(?:答案[是为]?|故选|(?i:ans|answer)) ?[:\]】]? ?([^\n]+)")
_SENTENCE = regex(r"(?:(?<![解回])答 ?[:,\]】]|所以(?![^答]*答:|[^\n]*=))([^\n]*)")
_COMMENT = regex(rf"^[\[【(]?{_COMMENT_WORD}[:\]】][^\n]*", re.MULTILINE)


def is_answer_line(line: str) -> bool:
    return _ANSWER_LINE.match(fold(line)) is not None


def is_answer_in_words(text: str, story: str) -> bool:
    """Whether text after a question works it out or answers it, though nothing marks it as an answer."""
    folded = fold(text)
    unit = re.search(rf"{HOW_MANY}({HAN}{{1,4}})\?$", fold(story))
    # After `每人几个？`, or a story with one number, `一共有20个。` is a fact.
    is_total = count_numbers(story) > 1 and not re.search(rf"每[^,。]{{0,8}}{HOW_MANY}", fold(story))
    if unit and is_total and re.fullmatch(rf"(?:[一总]?共|还剩|应?找回)有?[\d./]+{unit[1]}[.。]?", folded):
        return True
    return echoes(text, story) or re.search(rf"^(?:所以|因此)|{_SOLVED_SUM}", folded[:400]) is not None


def echoes(text: str, story: str) -> bool:
    """Whether the text says the story's last question again as a statement, and little else."""
    question = _CLAUSE_THAT_ASKS.search(fold(story)[-60:].strip())
    folded = fold(text)
    if question is None or len(folded) > 60 or re.search(rf"\?|{ASKS_AMOUNT}|^\(.+\)$", folded):
        return False
    before = re.search(rf"({HAN}{{2}}){HOW_MANY}", question[0])
    if before and re.search(rf"{before[1]} ?(?:\d|{BLANK})", folded):
        return True
    words = set(re.findall(HAN, folded))
    if re.search(WHICH, question[0]) and not re.search(ASKS_AMOUNT, question[0]):
        return not count_numbers(text) and bool(words) and words <= set(fold(story) + _FILLER_WORDS)
    # It must take up the question's subject: after 甲乙丙共几本？, 丙有5本 is a fact.
    asked = set(re.findall(HAN, re.sub(f"{ASKS_AMOUNT}|求|请?问", "", question[0]))) - set(_FILLER_WORDS)
    is_same = words <= set(question[0] + _FILLER_WORDS) and 2 * len(asked & words) > len(asked)
    return is_same and count_numbers(story) > 1 and re.search(rf"\d|{BLANK}", folded) is not None


def is_being_solved(answer: list[str]) -> bool:
    """Whether the working has begun with 解 and has yet to reach `x＝3`."""
    return bool(answer) and fold(answer[0]).startswith("解") and not _SOLUTION.search(fold(answer[-1]))


def cut_answer(line: str, story: str) -> tuple[str, str]:
    """The part of `line` that goes on with `story`, and the part that answers it."""
    folded = fold(line)
    has_asked = asks(story)
    if has_asked and re.match(r"[^=]{0,40}\?", folded) and not re.match(_MARKER, folded):
        has_asked = False
    is_after_question = has_asked and story.endswith(("?", "？")) and _BARE_ANSWER.fullmatch(folded)
    if (
        is_after_question
        or (has_asked and _ANSWER_LINE.match(folded))
        or (story and _NEVER_STORY.match(folded))
    ):
        return "", line
    if story.endswith((":", "：")) and not has_asked and re.match(_SOLVED_SUM, folded.replace("\t", " ")):
        return line, ""  # A worked example, which the question is still to follow.
    for match in _AFTER_QUESTION.finditer(folded):
        before = story[-200:] + line[max(match.start() - 400, 0) : match.start()]
        is_followed_by_question = re.search(rf"(?:{ASKS_AMOUNT})[^,。]{{0,12}}\?", folded[match.end() :][:60])
        if (asks(before) or folded.startswith("答案", match.end())) and not is_followed_by_question:
            return line[: match.start()].strip(), line[match.end() :].strip()
    end = max(folded.rfind("?"), 0) + 1
    asked = story + line[:end]
    may_follow = 1 < end < len(line) and not re.search(BLANK, folded) and count_numbers(asked) > 1
    if may_follow and echoes(line[end:].strip(), asked):
        return line[:end], line[end:].strip()
    return line, ""


def question_in_template(answer: str) -> str:
    """`答：还剩（ ）只。` asks the question where the story doesn't."""
    sentence = _SENTENCE.search(fold(answer))
    return answer[slice(*sentence.span(1))].strip() if sentence and re.search(BLANK, sentence[1]) else ""


def final_answers(answer: str, story: str, wanted: int) -> list[str | None]:
    """One final answer for each of `wanted` questions, or None for each where they can't be told apart."""
    if not answer:
        return [None] * wanted
    values = _as_written(answer, fold(story), wanted) or _final_values(answer, fold(story), wanted)
    if wanted == 1 and values:
        return ["，".join(values)]
    return list(values) if len(values) == wanted else [None] * wanted


def _as_written(answer: str, story: str, wanted: int) -> list[str]:
    """Answers that are no amounts: `x＝3`, `＞`, `m－8a`, `小华`, `不够，还差15瓶`."""
    folded = _COMMENT.sub(lambda match: " " * len(match[0]), fold(answer))
    said = _STATED.search(folded) or _SENTENCE.search(folded)
    solutions = [answer[slice(*match.span())] for match in _SOLUTION.finditer(folded)]
    if solutions and re.search("[a-z][^,。]{0,40}=|=[^,。]{0,40}[a-z]", story) and "答:" not in folded:
        return solutions[-wanted:]
    text = (answer[slice(*said.span(1))] if said else answer).strip(" 。.；;")
    folded = fold(text)
    if not text or len(text) > 40 or re.search(rf"{BLANK}|\n|^略$|:$|\?|[\d)] ?[=≈]", folded):
        return []
    decides = re.search(WHICH, story) and re.search(f"{HAN}{{2}}", re.sub(_AMOUNT, "", folded))
    is_words = re.search(HAN, folded) and not _VALUE.search(folded) and not is_answer_line(text)
    if _IS_NO_AMOUNT.search(folded) or is_words or (decides and not re.search("[A-H①-⑥]", folded)):
        return [text] if wanted == 1 else re.split(r"[\s,，、;；]+", text)
    return []


def _final_values(answer: str, story: str, wanted: int) -> list[str]:
    folded = _COMMENT.sub(lambda match: " " * len(match[0]), fold(answer))

    def written(start: int, end: int) -> str:
        return re.sub(r"[\s()（）]", "", answer[start:end])

    def values_in(start: int, end: int) -> list[str]:
        return [written(*match.span()) for match in _VALUE.finditer(folded, start, end)]

    results = [written(*match.span(1)) for match in _RESULT.finditer(folded)]
    folded = re.sub(r"(?m)^A(?:\d{1,3}[:.](?= )|:(?= ?\d))", lambda match: " " * len(match[0]), folded)
    stated = [match for match in _STATED.finditer(folded) if not re.search("[=≈]|答:", match[1])]
    if stated and (values := values_in(*stated[0].span(1))):
        return _without_echo(values, story, wanted)
    said = [value for match in _SENTENCE.finditer(folded) for value in values_in(*match.span(1))]
    if said and not any("=" in match[1] for match in _SENTENCE.finditer(folded)):
        said = _without_echo(said, story, wanted)
        is_remainder = bool(results) and _digits(results[-1]) == [n for value in said for n in _digits(value)]
        return results[-1:] if is_remainder and len(said) > wanted else said
    if results:
        return results if len(results) == wanted else results[-1:]
    is_bare = not asks(folded) and not re.search(rf"\d ?[+×÷*] ?\d|{HAN}{{12}}", folded)
    return _without_echo(values_in(0, len(folded)), story, wanted) if is_bare else []


def _without_echo(values: list[str], story: str, wanted: int) -> list[str]:
    """`答：5箱共有120瓶` repeats the 5 from the question; `C 140` gives one answer twice."""
    if len(values) <= wanted:
        return values
    if wanted == 1 and not _digits(values[0]):
        return values[:1]
    given = set(_digits(story))
    fresh = [value for value in values if not given.issuperset(_digits(value))]
    return fresh if len(fresh) >= wanted else values[-1:]


def _digits(text: str) -> list[str]:
    return re.findall(r"\d+(?:[./]\d+)?", fold(text))

import json
import re
from html import escape

from playwright.sync_api import expect

from tests.browser.pages import BOX, card, correct, download, open_editor, solve, words_in
from tests.classroom.exports.papers import as_bytes, word_file

SHEET = """三年级练习
1. 每盒有6个鸡蛋，7盒一共有多少个？
2. 一本书120页，看了45页，还剩多少页？答案：85页
3. 如下图，从家到学校要走多少米？"""


KINDS = {
    "如图，两地相距多少米？": ("460米", "300+160=460（米）", "答：两地相距460米。"),
    "看图判断：甲的周长比乙长。（ ）": ("×", "两条边平移后重合", "答：两个周长相等。"),
    "如图，甲的面积○乙的面积": (">", "甲比乙多出一格", "答：甲的面积大。"),
    "如图，火车什么时候到站？": ("16时15分", "14时30分+1小时45分=16时15分", "答：火车16时15分到站。"),
    "如图，长与宽的比是多少？": ("4:3", "8:6=4:3", "答：长与宽的比是4:3。"),
    "如图，用m和a表示剩下的长度。": ("m-8a", "剪去8段，每段长a", "答：剩下m-8a。"),
    "如图，谁走得快？": ("小红", "300÷5=60，260÷4=65", "答：小红走得快。"),
    "如图，哪个是锐角？（ ） A. 甲 B. 乙 C. 丙": ("B", "只有乙比直角小", "答：乙是锐角。"),
}


def test_an_answer_of_each_kind_reaches_the_word_key_with_its_working_and_sentence(visit):
    page = visit()
    solve(page, "看图练习\n" + "\n".join(f"{number}. {text}" for number, text in enumerate(KINDS, 1)))
    for place, (answer, working, sentence) in enumerate(KINDS.values()):
        correct(page, place, answer=answer, working=working, sentence=sentence)
    expect(page.locator(".counts")).to_contain_text("to check: 0")
    expect(page.locator(".answer strong")).to_have_text([answer for answer, *_ in KINDS.values()])
    saved = json.loads(download(page, "saved_json").path().read_bytes())
    answers = [entry["correction"]["answers"][0] for entry in saved["entries"]]
    kinds = ["number", "truth", "sign", "time", "ratio", "expression", "text", "text"]
    assert ([each["kind"] for each in answers], answers[-1]["choice"]) == (kinds, 2)

    word = download(page, "key_docx")
    assert word.suggested_filename.startswith("看图练习")
    items = re.split("如图|看图判断", words_in(word))[1:]
    for item, (answer, working, sentence) in zip(items, KINDS.values(), strict=True):
        assert all(escape(each) in item for each in (answer, *working.split("，"), sentence))


def test_one_click_answers_a_choice_on_a_phone_where_results_and_undo_are_in_view(visit):
    page = visit(width=390)
    page.set_viewport_size({"width": 390, "height": 660})
    solve(page, "1. 如图，哪个是锐角？（ ） A. 甲 B. 乙 C. 丙\n2. 3+4=")
    expect(card(page, 0).locator(".question")).to_be_in_viewport()
    card(page, 0).get_by_role("button", name="C", exact=True).click()
    expect(card(page, 0).locator(".answer strong")).to_have_text("C")
    expect(page.get_by_role("button", name="Undo the answer to 1")).to_be_in_viewport(ratio=1)
    assert page.evaluate("[...document.querySelectorAll('section')].every(e => e.scrollWidth <= 390)")


def test_a_correction_reaches_the_word_key_and_outlives_page_language_and_saving(visit):
    page = visit("/solve")
    solve(page, SHEET)
    expect(page.locator(".counts")).to_contain_text("Questions: 3 · to check: 2")

    correct(page, 0, working="6×7＋1000")
    expect(page.locator(".answer strong").first).to_have_text("1042个")
    assert "1042" in words_in(download(page, "key_docx"))
    saved = download(page, "saved_json").path().read_bytes()

    page.get_by_role("link", name="Step by step").first.click()
    expect(page.locator(".narration")).to_be_visible()
    page.get_by_text("繁體中文").click()
    page.get_by_role("link", name="解題").click()
    expect(page.locator(".answer").first).to_contain_text("已訂正")
    expect(page.get_by_label("一道題，或整份學習單")).to_have_value(SHEET)

    other = visit()
    other.locator("input[type=file]").set_input_files(
        {"name": "key.json", "mimeType": "application/json", "buffer": saved}
    )
    expect(other.locator(".answer strong")).to_have_text(["1042个", "75页"])
    card(other, 1).get_by_role("link", name="Step by step").click()
    expect(other.locator(".headline .equation")).to_have_text("120－45＝75")


def test_what_a_teacher_types_stays_text(visit):
    page = visit()
    solve(page, "小明<img src=x><b>有</b>![](x) $a$ :red[书]5本，又买3本，共有几本？")
    expect(page.locator(".question")).to_contain_text("<img src=x><b>有</b>")
    card(page, 0).get_by_role("link", name="Step by step").click()
    expect(page.locator(".attention").first).to_contain_text("<b>有</b>")
    expect(page.locator(".stMain img")).to_have_count(0)


def test_her_word_file_comes_back_answered_and_the_page_draws_sums_and_bars(visit):
    paper = word_file("一、列竖式计算\n738÷6=\n二、解决问题\n1. 鹅有6只，鸭的只数是鹅的4倍，鸭有多少只？")
    page = visit()
    page.locator("input[type=file]").set_input_files(
        {"name": "周测.docx", "mimeType": "application/octet-stream", "buffer": as_bytes(paper)}
    )
    expect(card(page, 0).get_by_role("img", name=re.compile("7 3 8"))).to_be_visible()
    page.reload()
    expect(card(page, 1).get_by_role("img", name=re.compile("Bar model.*4倍"))).to_be_visible()
    answered = download(page, "in_place_docx")
    assert answered.suggested_filename == "周测-with-answers.docx" and "738÷6=123" in words_in(answered)
    assert "24只" in words_in(download(page, "short_docx"))


def test_a_chosen_file_is_what_solve_solves_and_its_headings_and_numbers_can_be_changed(visit):
    page = visit()
    page.get_by_label(BOX).fill("100+200=")
    page.wait_for_url(re.compile("paper="))
    sheet = "一、计算\n1. 3+4=\n2. 一本书120页，看了45页，还剩多少页？"
    page.locator("input[type=file]").set_input_files(
        {"name": "周练.txt", "mimeType": "text/plain", "buffer": sheet.encode()}
    )
    expect(page.get_by_label(BOX)).to_have_value("")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.get_by_role("button", name="Undo solving")).to_be_visible()
    expect(page.locator(".answer strong")).to_have_text(["7", "75页"])

    page.get_by_role("button", name="Title and headings").click()
    page.get_by_label("Heading 1").fill("一、算一算")
    page.keyboard.press("Enter")
    expect(page.locator(".section")).to_have_text("一、算一算")
    open_editor(page, 1)
    page.get_by_role("tab", name="Numbers read").click()
    page.get_by_role("textbox", name="Value").first.fill("150")
    page.get_by_role("button", name="Solve with these numbers").click()
    expect(page.locator(".answer strong").last).to_have_text("105页")
    word = download(page, "key_docx")
    assert word.suggested_filename.startswith("周练") and "一本书150页" in words_in(word)

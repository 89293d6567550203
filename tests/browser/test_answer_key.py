from playwright.sync_api import expect

from tests.browser.pages import card, correct, download, solve, words_in

SHEET = """三年级练习
1. 每盒有6个鸡蛋，7盒一共有多少个？
2. 一本书120页，看了45页，还剩多少页？答案：85页
3. 如下图，从家到学校要走多少米？"""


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

    page.get_by_role("link", name="Step by step").click()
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
    card(other, 1).get_by_role("button", name="Step by step").click()
    expect(other.locator(".headline .equation")).to_have_text("120－45＝75")


def test_what_a_teacher_types_stays_text(visit):
    page = visit()
    solve(page, "小明<img src=x><b>有</b>![](x) $a$ :red[书]5本，又买3本，共有几本？")
    expect(page.locator(".question")).to_contain_text("<img src=x><b>有</b>")
    page.get_by_role("button", name="Step by step").click()
    expect(page.locator(".attention").first).to_contain_text("<b>有</b>")
    expect(page.locator(".stMain img")).to_have_count(0)

import zipfile

from playwright.sync_api import expect

SHEET = """三年级练习
1. 每盒有6个鸡蛋，7盒一共有多少个？
2. 一本书120页，看了45页，还剩多少页？答案：85页
3. 如下图，从家到学校要走多少米？"""


def solve(page, text):
    page.get_by_label("A problem, or a whole worksheet").fill(text)
    page.get_by_role("button", name="Solve", exact=True).click()


def download(page, button):
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as started:
        page.locator(f".st-key-download_{button} button").last.click()
    page.keyboard.press("Escape")
    return started.value.path()


def test_a_correction_reaches_the_word_key_and_outlives_page_language_and_saving(visit):
    page = visit("/solve")
    solve(page, SHEET)
    expect(page.locator(".counts")).to_contain_text("Questions: 3 · to check: 2")

    page.locator(".st-key-card_0").get_by_role("button", name="Edit").click()
    page.get_by_label("The right expression").fill("6×7＋1000")
    page.get_by_role("button", name="Use this expression").click()
    expect(page.locator(".answer strong").first).to_have_text("1042个")
    with zipfile.ZipFile(download(page, "key_docx")) as word:
        assert "1042" in word.read("word/document.xml").decode()
    saved = download(page, "saved_json").read_bytes()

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
    other.locator(".st-key-card_1").get_by_role("button", name="Step by step").click()
    expect(other.locator(".headline .equation")).to_have_text("120－45＝75")


def test_what_a_teacher_types_stays_text(visit):
    page = visit()
    solve(page, "小明<img src=x><b>有</b>![](x) $a$ :red[书]5本，又买3本，共有几本？")
    expect(page.locator(".question")).to_contain_text("<img src=x><b>有</b>")
    page.get_by_role("button", name="Step by step").click()
    expect(page.locator(".attention").first).to_contain_text("<b>有</b>")
    expect(page.locator(".stMain img")).to_have_count(0)

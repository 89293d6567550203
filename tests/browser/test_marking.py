from io import BytesIO

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.pages import card, download, solve
from tests.classroom.marking.made import GRID, PAPER
from tests.papers.photographs import printed, saved

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def view(page, name):
    page.locator(".st-key-mark_view").get_by_text(name, exact=True).click()


def mark_class(page, grid):
    page.get_by_role("link", name="Mark").click()
    page.get_by_label("Paste the class's answers").fill(grid.replace(",", "\t"))
    page.get_by_role("button", name="Mark them").click()
    expect(page.locator(".heat-map")).to_be_visible()


def scores_in_excel(page):
    workbook = load_workbook(BytesIO(download(page, "report_excel").path().read_bytes()))
    return {row[0]: row[1] for row in workbook["Scores"].values}


def test_from_a_photo_to_a_key_to_a_marked_class_to_the_excel_report(visit):
    page = visit()
    photo = {
        "name": "sheet.png",
        "mimeType": "image/png",
        "buffer": saved(printed("1、3千米=（        ）米", "2、25+75÷5=", "")),
    }
    page.locator(".st-key-sheet_file input[type=file]").set_input_files(photo)
    expect(card(page, 1).locator(".answer")).to_contain_text("40")
    mark_class(page, "姓名,1,2\n王小明,3000,40\n李小华,3000,20")
    page.reload()
    view(page, "Items")
    expect(page.get_by_text("1 × Worked from left to right")).to_be_visible()
    page.get_by_role("button", name="Show the class what it missed").click()
    shown = page.frame_locator("dialog iframe")
    expect(shown.locator(".slide")).to_contain_text("25＋75÷5")
    shown.get_by_role("button", name="Close").click()
    scores = scores_in_excel(page)
    assert (scores["王小明"], scores["李小华"]) == (2, 1)


def test_typed_answers_outlast_a_reload_and_reach_the_report_with_her_rulings(visit, app):
    page = visit()
    solve(page, PAPER)
    expect(card(page, 4)).to_be_visible()
    mark_class(page, GRID)

    view(page, "Answers")
    page.get_by_label("Name 4", exact=True).click()
    page.keyboard.type("张三\n40\n436\n300\n")
    expect(page.get_by_label("二.1 4", exact=True)).to_have_class("mark wrong")
    expect(page.get_by_label("二.2 4", exact=True)).to_be_focused()

    app.restart()
    page.get_by_label("Name 5", exact=True).evaluate(PASTE, "李四\t40\r\n王五\t\t436\r\n")
    expect(page.get_by_label("一.2 6", exact=True)).to_have_class("mark right")

    page.reload()
    expect(page.get_by_label("一.2 4", exact=True)).to_have_value("436")
    view(page, "To check")
    page.get_by_role("button", name="Right").click()
    expect(page.get_by_text("Every answer has its mark.")).to_be_visible()
    scores = scores_in_excel(page)
    assert [scores[name] for name in ("王小明", "李小华", "陈小丽", "张三", "李四")] == [19, 0, 11, 10, 5]

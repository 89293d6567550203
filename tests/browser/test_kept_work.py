import os
import re

from playwright.sync_api import expect

from benchmarks.app_server import fresh_app
from solver.classroom.library import Library
from tests.browser.pages import BOX, card, correct, is_saved, open_editor, solve, wait_until_saved

SHEET = "周末练习\n1. 12+7=\n2. 如图，两地相距多少米？\n3. 如图，谁走得快？"


def row(page, title):
    return page.locator('[class*="st-key-paper_"]').filter(
        has=page.get_by_role("link", name=title, exact=True)
    )


def test_a_reload_and_a_kill_lose_nothing_on_solve_or_papers(visit, app):
    page = visit()
    page.get_by_label(BOX).fill(SHEET)
    page.wait_for_url(re.compile("paper="))
    page.reload()
    expect(page.get_by_label(BOX)).to_have_value(SHEET)
    page.get_by_role("button", name="Solve", exact=True).click()
    correct(page, 1, answer="460米")
    open_editor(page, 2)
    card(page, 2).get_by_role("textbox", name="Answer").fill("小红")
    wait_until_saved(page, app, "小红")
    card(page, 2).get_by_role("tab", name="Question text").click()
    card(page, 2).locator("textarea:visible").fill("如图，谁跑得快？")
    card(page, 2).locator('[class*="st-key-rewrite_"] button').click()
    expect(card(page, 2).get_by_role("tab")).to_have_count(0)
    open_editor(page, 2)
    page.reload()
    expect(card(page, 2).get_by_role("textbox", name="Answer")).to_have_value("小红")

    other = visit(page.url)
    other.locator(".st-key-headings button").first.click()
    other.get_by_label("Title", exact=True).fill("期中复习")
    wait_until_saved(other, app, "期中复习")
    other.reload()
    expect(other.get_by_label("Title", exact=True)).to_have_value("期中复习")
    other.close()

    papers = visit("/papers")
    row(papers, "周末练习").get_by_role("button", name="Duplicate").click()
    row(papers, "周末练习 (copy)").get_by_role("button", name="Delete").click()
    expect(papers.get_by_role("button", name="Undo")).to_be_visible()
    papers.reload()
    expect(papers.locator(".found")).to_have_text("Papers: 1")

    app.kill()
    for each in (page, papers):
        expect(each.locator(".stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    app.start()
    for each in (page, papers):
        expect(each.locator(".stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        expect(each.locator(".stApp")).to_have_attribute("data-test-script-state", "notRunning")
    card(page, 2).get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".answer strong")).to_have_text(["19", "460米", "小红"])
    for change in ("the answer to 3", "the text of 3", "the answer to 2"):
        page.get_by_role("button", name=f"Undo {change}").click()
    expect(page.locator(".answer strong")).to_have_text(["19"])
    papers.get_by_role("button", name="Undo").click()
    row(papers, "周末练习 (copy)").get_by_role("link").click()
    expect(papers.locator(".answer strong")).to_have_text(["19", "460米"])


def test_a_backup_larger_than_any_upload_brings_back_an_erased_paper(visit, app):
    page = visit()
    solve(page, SHEET)
    correct(page, 1, answer="460米")
    Library(app.data_folder / "library" / "library.sqlite3").store.put("test", "", os.urandom(11_000_000))
    page.get_by_role("link", name="Papers").click()
    row(page, "周末练习").get_by_role("button", name="Rename").click()
    page.get_by_label("Title", exact=True).fill("第三单元")
    wait_until_saved(page, app, "第三单元")
    page.reload()
    page.get_by_label("Title", exact=True).press("Enter")
    expect(row(page, "第三单元")).to_contain_text("1 to check")
    page.get_by_text("Back up or restore").click()
    with page.expect_download() as backup:
        page.get_by_role("button", name="Download a backup").click()

    row(page, "第三单元").get_by_role("button", name="Delete").click()
    page.get_by_text("Recently deleted").click()
    # By the keyboard, since a click can miss a button that is still sliding into view.
    page.get_by_role("button", name="Erase now").hover()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    page.get_by_role("button", name="Erase now").press("Enter")
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("Recently deleted")).to_have_count(0)
    assert not is_saved(app, "两地相距")
    page.locator("input[type=file]").set_input_files(backup.value.path())
    expect(page.get_by_text(re.compile("Papers restored:.* 1"))).to_be_visible()
    page.get_by_placeholder("Search titles").fill("兩地相距")
    row(page, "第三单元").get_by_role("link").click()
    expect(page.locator(".answer strong")).to_have_text(["19", "460米"])


def test_two_signed_in_teachers_cannot_see_each_others_papers(chromium):
    with fresh_app(SUANSHU_USER_HEADER="X-Suanshu-User") as app:
        wang, lin = (
            chromium.new_page(locale="en-GB", extra_http_headers={"X-Suanshu-User": name})
            for name in ("wang", "lin")
        )
        wang.goto(app.url)
        solve(wang, "王老师的练习\n1. 12+7=\n2. 3+4=")
        expect(wang.locator(".counts")).to_contain_text("王老师", timeout=60_000)
        lin.goto(wang.url)
        expect(lin.get_by_role("alert")).to_contain_text("no paper of yours")
        solve(lin, "林老师的练习\n1. 12+7=\n2. 3+4=")
        expect(lin.locator(".counts")).to_contain_text("林老师")
        for page, title in ((wang, "王老师的练习"), (lin, "林老师的练习")):
            page.goto(f"{app.url}/papers")
            expect(page.locator('[class*="st-key-listed_"] a')).to_have_text([title])
            page.close()

import json

from playwright.sync_api import expect

from tests.browser.pages import wait_until_saved

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"
# The labels are what is wrong here, so the test doesn't rest on a model's mistakes.
ROWS = [
    {"id": "birds", "text": "树上有19只鸟，飞走7只，还剩几只？", "expression": "7-19", "answer": "-12"},
    {"id": "change", "text": PROBLEM, "expression": "50+3*12", "answer": "86"},
]


def upload(page):
    content = "\n".join(map(json.dumps, ROWS)).encode()
    file = {"name": "own.jsonl", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text(encoding="utf-8")


def test_a_researcher_goes_from_a_class_to_a_case_to_its_diverging_step(visit):
    page = visit("/failures?data=upload&model=thesis")
    upload(page)
    cases = page.locator(".st-key-case_list button")
    expect(cases).to_have_count(2)
    page.locator(".st-key-view").get_by_role("button", name="Wrong operator").click()
    expect(cases).to_have_count(1)
    cases.click()
    page.wait_for_url("**class=wrong_operator&case=change")
    expect(page.locator(".narration")).to_contain_text("They part at step 2, on the operator.")
    expect(page.get_by_alt_text("50＋3×12")).to_be_visible()

    page.get_by_label("Note").fill("<script>wrong label</script>")
    page.locator(".st-key-save_menu").get_by_role("button").click()
    saved = download(page, "Save the case as HTML")
    assert saved.count("★ Differs here") == 2 and "&lt;script&gt;wrong label" in saved
    assert not any(outside in saved for outside in ("<script", "src=", "href=", "url("))

    assert ">86 ②<" in download(page, "Save the gold tree as SVG")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Open step 2 in Step by step").click()
    expect(page.locator(".narration")).to_contain_text("Step 2 of 3")
    expect(page.locator(".narration")).to_contain_text("The result, 14, joins the pool")

    page.go_back()
    expect(cases).to_have_count(1)
    expect(page.get_by_label("Note")).to_have_value("<script>wrong label</script>")


def test_an_upload_and_its_tags_outlast_a_reload_and_a_kill_on_both_pages(visit, app):
    page = visit("/failures?data=upload&model=thesis&case=change")
    upload(page)
    note, cases = page.get_by_label("Note"), page.locator(".st-key-case_list button")
    for typed in ("a slip", "before the reload"):  # She never leaves the box.
        note.fill(typed)
        wait_until_saved(page, app, typed)
    page.reload()
    expect(note).to_have_value("before the reload")
    dataset = visit("/dataset?data=upload&q=找回")
    expect(dataset.locator(".row-count")).to_have_text("1 of 2 rows")
    dataset.reload()
    expect(dataset.locator(".row-count")).to_have_text("1 of 2 rows")

    app.restart()
    for each in (page, dataset):
        expect(each.locator(".stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        expect(each.locator(".stApp")).to_have_attribute("data-test-script-state", "notRunning")
    # The pages that were open go on, without a reload.
    cases.filter(has_text="birds").click()
    expect(page.locator(".case-heading")).to_contain_text("Row birds")
    note.fill("after the kill")
    note.blur()
    expect(page.get_by_role("button", name="Tags (2)")).to_be_visible()
    dataset.get_by_role("button", name="Clear search and filters").click()
    expect(dataset.locator(".row-count")).to_have_text("2 of 2 rows")

    page.get_by_role("link", name="Dataset").click()
    expect(page.locator(".row-count")).to_have_text("2 of 2 rows")
    page.get_by_role("link", name="Failures").click()
    expect(note).to_have_value("after the kill")
    cases.filter(has_text="change").click()
    expect(note).to_have_value("before the reload")

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def test_a_chosen_question_and_variant_reach_the_printed_key(visit):
    page = visit("/more_questions")
    page.get_by_role("button", name="A story without a question").click()
    items = page.locator('[class*="st-key-item_"]')
    question = items.first.locator(".question b").inner_text()
    items.first.get_by_role("button", name="How it was written").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".narration")).to_contain_text("Word 2 of")

    for count, item in enumerate((items.first, items.last), 1):
        item.locator('[class*="st-key-tick_"] label').click()
        expect(page.locator(".counts")).to_have_text(f"Chosen: {count}")
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as started:
        page.locator(".st-key-download_key_html button").last.click()
    key = started.value.path().read_text(encoding="utf-8")
    assert question in key and "自动生成的问题" in key and "自动换数的题目" in key


def test_a_written_question_opens_in_step_by_step(visit):
    page = visit("/more_questions")
    page.get_by_role("button", name="A story without a question").click()
    item = page.locator('[class*="st-key-item_"]').first
    text = item.locator(".question").inner_text()
    item.get_by_role("button", name="Step by step").click()
    page.wait_for_url(lambda url: parse_qs(urlsplit(url).query).get("text") == [text])
    expect(page.locator(".stGraphVizChart svg").first).to_be_visible()

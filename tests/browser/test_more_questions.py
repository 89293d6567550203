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

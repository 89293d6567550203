import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.pages import card, correct, solve

BOX = "A problem, or just its story"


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


def test_ticks_edits_and_typing_outlive_a_reload_a_kill_and_a_second_tab(visit, app):
    page = visit("/more_questions")
    page.get_by_role("button", name="A story without a question").click()
    items = page.locator('[class*="st-key-item_"]')
    items.first.locator('[class*="st-key-tick_"] label').click()
    expect(page.locator(".counts")).to_have_text("Chosen: 1")
    items.first.get_by_role("button", name="Edit").click()
    items.first.get_by_role("textbox", name="Working").fill("48-15")
    page.get_by_label(BOX).fill("还没写完的情境")
    page.wait_for_timeout(1500)  # Typing is saved after a pause.

    page.reload()
    expect(page.get_by_label(BOX)).to_have_value("还没写完的情境")
    expect(items.first.get_by_role("textbox", name="Working")).to_have_value("48-15")
    items.first.get_by_role("button", name="Save", exact=True).click()
    expect(items.first).to_contain_text("48－15＝33")

    app.restart()
    expect(items.last.locator('[class*="st-key-tick_"] input')).to_be_enabled()
    other = visit(page.url)
    expect(other.locator('[class*="st-key-item_"]').first).to_contain_text("48－15＝33")
    items.last.locator('[class*="st-key-tick_"] label').click()
    expect(page.locator(".counts")).to_have_text("Chosen: 2")
    other.locator('[class*="st-key-item_"]').nth(1).locator('[class*="st-key-tick_"] label').click()
    expect(other.locator(".counts")).to_have_text("Chosen: 3")


def test_paper_b_outlives_a_reload_and_follows_paper_a(visit):
    page = visit()
    solve(page, "1. 小明有45张卡片，小红比他少12张，小红有多少张？\n2. 47+38=")
    page.get_by_role("button", name="Paper B").click()
    expect(card(page, 0)).to_contain_text("Generated with new numbers")
    page.reload()
    cards, fewer = re.findall(r"\d\d+", card(page, 0).locator(".question").inner_text())
    page.get_by_role("button", name="The first paper").click()
    expect(card(page, 0)).to_contain_text("45－12")
    correct(page, 0, working="45+12")
    page.get_by_role("button", name="Paper B").click()
    expect(card(page, 0)).to_contain_text(f"{cards}＋{fewer}＝")


def test_a_cards_link_opens_its_own_problem(visit):
    page = visit()
    solve(page, "1. 每盒有6个鸡蛋，7盒一共有多少个？\n2. 一本书120页，看了45页，还剩多少页？")
    card(page, 1).get_by_role("link", name="More questions").click()
    expect(page.locator(".st-key-story_text textarea")).to_have_value("一本书120页，看了45页，还剩多少页？")
    page.reload()
    expect(page.locator(".st-key-story_text textarea")).to_have_value("一本书120页，看了45页，还剩多少页？")

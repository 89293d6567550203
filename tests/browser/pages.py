"""What a teacher does on Solve."""

import re
import zipfile

from playwright.sync_api import expect

BOX = "A problem, or a whole worksheet"


def solve(page, text):
    page.get_by_label(BOX).fill(text)
    page.get_by_role("button", name="Solve", exact=True).click()


def card(page, place):
    return page.locator('[class*="st-key-card_"]').nth(place)


def open_editor(page, place):
    card(page, place).locator('[class*="st-key-edit_"] button').last.click()
    expect(card(page, place).get_by_role("textbox", name="Working")).to_be_visible()


def correct(page, place, **fields):
    open_editor(page, place)
    for name, text in fields.items():
        card(page, place).get_by_role("textbox", name=re.compile(f"{name}$", re.IGNORECASE)).fill(text)
    card(page, place).get_by_role("button", name="Save", exact=True).click()
    expect(card(page, place).locator(".status")).to_contain_text("Corrected")


def download(page, button):
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as started:
        page.locator(f".st-key-download_{button} button").last.click()
    page.keyboard.press("Escape")
    return started.value


def words_in(word_file):
    with zipfile.ZipFile(word_file.path()) as word:
        return re.sub("<[^>]*>", "", word.read("word/document.xml").decode())


def is_saved(app, text):
    return any(text.encode() in path.read_bytes() for path in app.data_folder.glob("library/*.sqlite3"))


def wait_until_saved(page, app, text):
    for _ in range(600):
        if is_saved(app, text):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{text} never reached the library")

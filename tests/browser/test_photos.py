import pypdfium2 as pdfium
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import card, download
from tests.papers.photographs import printed, saved


def test_a_photo_gives_a_key_with_each_items_crop_that_outlasts_a_reload(visit):
    def choose(name, picture):
        file = {"name": name, "mimeType": "image/png", "buffer": saved(picture)}
        page.locator(".st-key-sheet_file input[type=file]").set_input_files(file)

    page = visit()
    choose("wall.png", Image.new("RGB", (300, 200), "grey"))
    expect(page.get_by_role("alert")).to_contain_text("No printed text", timeout=60_000)
    choose("sheet.png", printed("1、3千米=（        ）米", "2、{red:5}千克=（        ）克", ""))
    expect(card(page, 1)).to_contain_text("unclear in the picture", timeout=60_000)
    page.reload()
    expect(card(page, 0).locator(".answer")).to_contain_text("3000", timeout=60_000)
    expect(page.locator("img.crop")).to_have_count(2)
    key = pdfium.PdfDocument(download(page, "in_place_pdf").path())
    assert "3000" in key[0].get_textpage().get_text_range()

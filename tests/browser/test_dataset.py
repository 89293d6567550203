import json
import re

from playwright.sync_api import expect


def test_a_bar_lists_its_rows_a_click_shows_one_and_they_export(visit):
    page = visit("/dataset?view=charts&q=还剩")
    bar = page.locator(".st-key-dataset_chart_template .point").first
    expect(bar).to_be_visible()
    # Plotly lays a pane over its bars, which takes the click.
    bar.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("n1-n2")
    counted = page.locator(".hovertext").text_content().rpartition(" ")[2]
    bar.click(force=True)
    expect(page).to_have_url(re.compile("q=.*template=n1-n2"))
    expect(page.locator(".row-count")).to_have_text(f"{counted} of 240 rows")
    expect(page.locator(".gold")).to_contain_text("n1-n2")

    page.locator(".stDataFrame .dvn-scroller").click(position={"x": 300, "y": 135})
    expect(page).to_have_url(re.compile("row="))
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="JSONL").click()
    rows = [json.loads(line) for line in download.value.path().read_text(encoding="utf-8").splitlines()]
    expect(page.locator(".row-count")).to_have_text(f"{len(rows)} of 240 rows")
    expect(page.locator(".st-key-dataset_row .facts b")).to_have_text(rows[1]["id"])


def test_a_heading_sorts_every_row_by_number(visit):
    page = visit("/dataset")
    expect(page.locator(".gold")).to_be_visible()
    for sort in ("id", "-id"):
        page.locator(".stDataFrame .dvn-scroller").click(position={"x": 60, "y": 16})
        expect(page).to_have_url(re.compile(f"sort={sort}"))
        expect(page.locator(".st-key-dataset_row .facts b")).to_have_text(
            "g1-01" if sort == "id" else "g6-40"
        )

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.pages import card

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"
LINK = "/step_by_step?" + urlencode({"text": PROBLEM, "model": "thesis"})


def test_a_deep_link_on_a_fresh_server_speaks_the_browsers_language(visit):
    page = visit(LINK + "&step=2", locale="zh-TW")
    expect(page.locator(".narration")).to_contain_text("第 2 步，共 3 步")
    page.get_by_role("link", name="解題").click()
    expect(page.get_by_label("一道題，或整份學習單")).to_be_visible()


def test_a_newcomer_types_a_problem_and_steps_through_it(visit):
    page = visit()
    page.get_by_label("A problem, or a whole worksheet").fill(PROBLEM)
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".answer strong")).to_have_text("14元")
    expect(page.locator(".stGraphVizChart .node")).to_have_count(5)

    card(page, 0).get_by_role("link", name="Step by step").click()
    expect(page.locator(".narration")).to_contain_text("The result, 36, joins the pool")
    expect(page.locator(".pool tbody th")).to_have_text(
        ["3a", "12b", "50c", "22 others", "x", "y", "?", "36①"]
    )
    expect(page.locator(".stGraphVizChart .node")).to_have_count(3)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".narration")).to_contain_text("The result, 14, joins the pool")
    expect(page.locator(".stGraphVizChart .node")).to_have_count(5)

    page.wait_for_url("**step=2**")
    expect(visit(page.url).locator(".narration")).to_contain_text("Step 2 of 3")


def test_back_brings_the_last_model_into_the_box_and_a_phone_shows_the_whole_problem(visit):
    page = visit(LINK + "&step=1", width=390)
    page.locator(".st-key-steps_model input").click()
    page.get_by_role("option", name="classroom").click()
    page.get_by_role("button", name="Decode").click()
    expect(page.locator(".headline")).to_contain_text("model classroom")
    expect(page.locator(".contest")).to_have_count(3)
    page.go_back()
    expect(page.locator(".headline")).to_contain_text("model thesis")
    expect(page.locator(".st-key-steps_model input")).to_have_value("thesis")
    box = page.locator(".st-key-steps_text textarea")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight + 1 && box.clientWidth > 300")


def test_play_runs_to_the_end_and_stops(visit):
    page = visit(LINK)
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".narration")).to_contain_text("The tree is whole")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_forced_decode_downloads_and_opens_again(visit):
    page = visit(LINK + "&step=2")
    page.get_by_role("tab", name="What if").click()
    page.get_by_role("tabpanel").get_by_text("＋", exact=True).click()
    expect(page.locator(".summary > .equation")).to_have_count(2)
    forced = page.locator(".summary > .equation").last.inner_text()
    assert "＋" in forced
    page.get_by_role("button", name="Step through this one").click()
    expect(page.locator(".narration")).to_contain_text("This step was forced")

    page.get_by_role("tab", name="Link and trace").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the trace").click()
    other = visit("/step_by_step")
    other.get_by_role("button", name="Open a trace").click()
    other.locator("input[type=file]").set_input_files(
        {"name": "trace.json", "mimeType": "application/json", "buffer": download.value.path().read_bytes()}
    )
    expect(other.locator(".headline .equation")).to_have_text(forced)


def test_the_file_button_in_a_pop_up_menu_has_its_words(visit):
    page = visit("/step_by_step")
    page.get_by_test_id("stPopoverButton").filter(has_text="upload_file").click()
    words = page.get_by_test_id("stPopoverBody").locator("button p")
    assert words.evaluate("p => getComputedStyle(p, '::after').content") == '"Choose a file"'

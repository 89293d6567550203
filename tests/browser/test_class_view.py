from playwright.sync_api import expect

from tests.browser.pages import correct, solve

LONG = (
    "为了迎接一年一度的秋季运动会，五年级三个班的同学利用课余时间一起制作彩旗，" * 4
    + "一班做了252面，二班做了225面，三班做了138面，三个班一共做了多少面？"
)
SHEET = f"1. 6×7=\n2. 8×9=\n3. 一支笔3元，买12支，付50元，应找回多少元？\n4. {LONG}"
SLIDE = ".slide:not([hidden])"


def test_a_teacher_takes_her_class_through_chosen_items_and_saves_them(visit, chromium, tmp_path):
    page = visit("/solve")
    solve(page, SHEET)
    correct(page, 2, working="100-3×12")
    page.get_by_role("button", name="For the class").click()
    view = page.frame_locator("dialog iframe")
    view.get_by_role("checkbox", name="2").uncheck()
    with page.expect_download() as started:
        view.get_by_role("button", name="Save as one file").click()
    started.value.save_as(saved := tmp_path / "class.html")

    page.keyboard.press("PageDown")
    expect(view.locator(SLIDE)).to_contain_text("6×7")
    expect(view.locator(f"{SLIDE} .answer")).to_be_hidden()
    page.keyboard.press("Space")
    expect(view.locator(f"{SLIDE} .answer")).to_be_visible()
    view.locator("main").click()
    expect(view.locator("output")).to_have_text("2 / 3")
    page.keyboard.press("End")
    page.reload()
    expect(view.locator(f"{SLIDE} .conclusion")).to_be_visible()
    expect(view.locator(f"{SLIDE} .conclusion")).to_contain_text("64元")
    page.keyboard.press("ArrowLeft")
    expect(view.locator(f"{SLIDE} .conclusion")).to_be_hidden()
    view.get_by_role("button", name="Close").click()
    expect(page.locator("dialog.class-view")).to_have_count(0)

    with chromium.new_context(offline=True, viewport={"width": 1024, "height": 768}) as classroom:
        projector = classroom.new_page()
        projector.goto(saved.as_uri())
        expect(projector.locator("nav li")).to_have_count(3)
        projector.get_by_role("button", name="运动会").click()
        projector.keyboard.press("End")
        for part in (".asked", ".conclusion"):
            expect(projector.locator(f"{SLIDE} {part}")).to_be_in_viewport(ratio=1)
        assert projector.locator(f"{SLIDE} .content").evaluate("e => parseInt(e.style.fontSize)") >= 26

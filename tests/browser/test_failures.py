import json

import pytest
from playwright.sync_api import expect

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"
# The labels are what is wrong here, so the test doesn't rest on a model's mistakes.
ROWS = [
    {"id": "birds", "text": "树上有19只鸟，飞走7只，还剩几只？", "expression": "7-19", "answer": "-12"},
    {"id": "change", "text": PROBLEM, "expression": "50+3*12", "answer": "86"},
]


@pytest.fixture(scope="module", autouse=True)
def empty_data_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUANSHU_DATA", str(tmp_path_factory.mktemp("data")))
        yield


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text(encoding="utf-8")


def test_a_researcher_goes_from_a_class_to_a_case_to_its_diverging_step(visit):
    page = visit("/failures?data=upload&model=thesis")
    content = "\n".join(map(json.dumps, ROWS)).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "own.jsonl", "mimeType": "text/plain", "buffer": content}
    )
    cases = page.locator(".st-key-case_list button")
    expect(cases).to_have_count(2)
    page.locator(".st-key-view").get_by_role("button", name="Wrong operator").click()
    expect(cases).to_have_count(1)
    cases.click()
    page.wait_for_url("**class=wrong_operator&case=change")
    expect(page.locator(".narration")).to_contain_text("They part at step 2, on the operator.")
    expect(page.locator(".stGraphVizChart .node", has_text="Differs here")).to_contain_text(["86", "14"])

    page.get_by_label("Note").fill("<script>wrong label</script>")
    page.get_by_label("Note").blur()
    expect(page.get_by_role("button", name="Tags (1)")).to_be_visible()
    saved = download(page, "Save the case as HTML")
    assert saved.count('class="node marked"') == 2 and "&lt;script&gt;wrong label" in saved
    assert not any(outside in saved for outside in ("<script", "src=", "href=", "url("))

    page.get_by_role("link", name="Open step 2 in Step by step").click()
    expect(page.locator(".narration")).to_contain_text("Step 2 of 3")
    expect(page.locator(".narration")).to_contain_text("The result, 14, joins the pool")

    page.go_back()
    expect(cases).to_have_count(1)
    expect(page.get_by_label("Note")).to_have_value("<script>wrong label</script>")

import hashlib
import io
import json

import pytest
import requests
from streamlit.testing.v1 import AppTest

from solver.core.messages import LANGUAGES, translate
from solver.core.paths import ROOT
from solver.research.browsing import index
from solver.research.data import catalogue
from solver.research.data.catalogue import DATASETS

UPLOAD = """id,split,text,expression,answer
a,train,有25只鸡，卖了4只，还剩几只？,25-4,21
b,test,有25只雞，賣了4只，還剩幾只？,25-4,21
<i>c</i>,test,<img src=x> **3**箱有多少个？,3*137,411
d,test,9加4是几？,9+4,12
e,test,9加5是几？,,![很多](x)
"""


@pytest.fixture(autouse=True)
def nothing_installed_and_offline(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise requests.ConnectionError

    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path))
    monkeypatch.setattr(requests, "get", refuse)


def open_page(**parameters):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page("pages/dataset.py")
    app.query_params.update(parameters)
    return app.run()


def upload(content=UPLOAD, name="mine.csv", **parameters):
    app = open_page(data="upload", **parameters)
    return app.file_uploader(key="source_file").upload(name, content.encode()).run()


def shown(app):
    assert not app.exception
    alerts = [
        alert.value.replace("\\", "").replace("\u2060", "") for alert in (*app.error, *app.warning, *app.info)
    ]
    return " ".join([*(element.proto.body for element in app.get("html")), *alerts])


def listed(app):
    assert not app.exception
    return app.dataframe[0].value["id"].tolist()


def address(app):
    return {name: value for name, value in app.query_params.items() if name != "data"}


def test_the_sample_shows_at_once_with_a_tree_neighbours_and_the_way_to_step_by_step():
    app = open_page(row="g1-02")
    assert "240 of 240 rows" in shown(app)
    assert "15－8" in shown(app)
    assert shown(app).count('class="neighbour"') == 4
    assert app.get("graphviz_chart")[0].proto.spec.count("->") == 2
    link = app.get("page_link")[-1].proto
    assert (link.page, link.query_string[:14]) == ("step_by_step", "text=%E5%A5%B6")


def test_a_search_and_its_filters_live_in_the_address():
    app = open_page()
    app.text_input(key="dataset_q").set_value("豆沙包").run()
    app.multiselect(key="dataset_operator").select("-").run()
    assert listed(app) == listed(open_page(**address(app))) == ["g1-02"]
    app.multiselect(key="dataset_split").select("test").run()
    assert "No row matches" in shown(app)
    app.button(key="dataset_clear").click().run()
    assert address(app) == {}
    assert "240 of 240 rows" in shown(app)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_charts_count_the_rows_that_were_found(language):
    app = open_page(view="charts", q="n1-n2", by="template", lang=language)
    _, operators, templates, _ = (
        json.loads(chart.proto.spec)["data"][0] for chart in app.get("plotly_chart")
    )
    assert (operators["x"], templates["y"]) == (["1"], ["n1-n2"])
    assert operators["y"] == templates["x"]
    assert translate("dataset.count", language, count=templates["x"][0], total=240) in shown(app)


def test_a_link_with_nonsense_still_opens():
    app = open_page(data="../mine.jsonl", view="x", by="x", grade="²", operations="9" * 30, row="x")
    assert "is no data set here" in shown(app)
    assert "240 of 240 rows" in shown(app)


def test_a_search_that_is_no_template_stays_in_its_box():
    app = open_page(q="a+b", by="template")
    assert "is no template" in shown(app)
    assert app.text_input(key="dataset_q").value == "a+b"


def test_an_upload_names_its_bad_row_and_lists_the_rest_as_text():
    app = upload(row="<i>c</i>")
    assert listed(app) == ["a", "b", "<i>c</i>", "d"]
    assert "Line 6 (id e): The answer “![很多](x)”" in shown(app)
    assert "&lt;i&gt;c&lt;/i&gt;" in shown(app)
    assert "<img" not in shown(app)


def test_an_upload_of_another_kind_says_what_to_do():
    assert "Save it as .json" in shown(upload(name="mine.doc"))


@pytest.mark.parametrize(
    ("finding", "ids", "words"),
    [
        ("duplicate", ["a", "b"], "Matches Test b"),
        ("disagreeing", ["d"], "gives 13, and the answer is 12"),
        ("inexpressible", ["<i>c</i>", "d"], "neither in the text nor a constant"),
    ],
)
def test_the_audit_lists_each_finding_with_its_reason(finding, ids, words):
    app = upload(view="audit", finding=finding)
    assert listed(app) == ids
    assert words in shown(app)


def test_a_large_set_is_checked_against_the_model_only_when_asked(monkeypatch):
    monkeypatch.setattr(index, "ROWS_A_PART", 2)
    app = upload(view="audit", finding="inexpressible")
    assert not app.dataframe
    assert listed(app.button(key="dataset_check").click().run()) == ["<i>c</i>", "d"]


@pytest.mark.parametrize("name", DATASETS)
def test_each_download_has_its_credit_and_says_when_the_computer_is_offline(name, tmp_path):
    app = open_page(data=name)
    assert translate(f"sources.credit_{name}", "en") in shown(app)
    app.button(key="source_download").click().run()
    assert "seems to be offline" in shown(app)
    assert f"suanshu data get {name} --from DIR" in shown(app)
    assert [path for path in tmp_path.rglob("*") if path.is_file() and path.parent.name != "library"] == []


def test_a_download_opens_when_it_has_arrived(monkeypatch):
    content = "\n".join(
        json.dumps({"input": f"{n}加1是几？", "golden": str(n + 1), "grade": 1}) for n in (1, 2)
    ).encode()

    def serve(*_, **__):
        response = requests.Response()
        response.status_code, response.raw = 200, io.BytesIO(content)
        return response

    file = DATASETS["cmath"][0]._replace(checksum=hashlib.sha256(content).hexdigest())
    monkeypatch.setitem(catalogue.DATASETS, "cmath", (file,))
    monkeypatch.setattr(requests, "get", serve)
    app = open_page(data="cmath")
    assert "CMATH · to download" in app.selectbox(key="source_choice").options
    assert listed(app.button(key="source_download").click().run()) == ["1", "2"]
    assert "CMATH" in app.selectbox(key="source_choice").options


def test_an_upload_outlasts_the_session_and_a_bad_file_until_it_is_removed():
    app = upload()
    assert "Save it as" in shown(app.file_uploader(key="source_file").upload("mine.doc", b"x").run())
    again = open_page(data="upload")
    assert listed(app) == listed(again) == ["a", "b", "<i>c</i>", "d"]
    again.button(key="source_file_kept_remove").click().run()
    assert not again.dataframe
    assert "isn't among yours" in shown(open_page(data="upload", upload="mine.csv"))


@pytest.mark.parametrize(
    ("sort", "first"), [("-answer", ["300", "299"]), ("id", ["1", "2"]), ("-id", ["300", "299"])]
)
def test_sorting_covers_every_page_and_goes_by_number(sort, first):
    rows = "".join(f"{n},{n}加0是几？,{n}\n" for n in [*range(2, 301), 1])
    assert listed(upload("id,text,answer\n" + rows, sort=sort))[:2] == first


def test_a_search_a_word_and_a_template_combine():
    filters = {"q": "还", "word": "多少", "template": "n1-n2"}
    both = set(listed(open_page(**filters)))
    alone = [set(listed(open_page(**{name: value}))) for name, value in filters.items()]
    assert both and both == set.intersection(*alone) and all(both < each for each in alone)


def test_a_link_to_a_row_never_shows_another():
    assert "which this data doesn't have" in shown(app := open_page(row="nowhere"))
    assert 'class="gold"' not in shown(app)
    page = shown(open_page(row="g1-02", split="test"))
    assert "filters leave out" in page and "15－8" in page


def test_other_data_starts_without_the_old_search():
    app = open_page(q="豆沙包", grade="1", view="audit")
    assert list(address(app.selectbox(key="source_choice").select("upload").run())) == ["view"]


@pytest.mark.parametrize(("status", "words"), [(404, "no longer there"), (503, "Try again later")])
def test_a_refused_download_names_the_servers_answer_and_not_the_disk(status, words, monkeypatch):
    response = requests.Response()
    response.status_code, response.raw = status, io.BytesIO()
    monkeypatch.setattr(requests, "get", lambda *_, **__: response)
    page = shown(open_page(data="cmath").button(key="source_download").click().run())
    assert words in page and f"HTTP {status}" in page and "disk" not in page

import json
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from solver.cli.app import open_app
from solver.core.messages import SuanshuError
from solver.core.paths import CHECKPOINTS, ROOT
from solver.models import shipped
from solver.models.shipped import ADDED_MODELS_VARIABLE, APP_MODEL_VARIABLE
from solver.research.training.card_files import member_folders
from solver.research.training.reproduction.results import load_results
from solver.ui.model_cards.cards import card_html
from solver.ui.model_cards.curves import Curve, validation_figure
from solver.ui.models import model_names

STORED = Path(__file__).parents[2] / "stored"


def open_page(**parameters):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page("pages/models.py")
    app.query_params.update(parameters)
    return app.run()


def shown(app):
    assert not app.exception
    alerts = (alert.value.replace("\\", "") for alert in (*app.error, *app.warning, *app.info))
    return " ".join([*(element.proto.body for element in app.get("html")), *alerts])


def lines(app):
    """Of each chart, by name."""
    return [
        {line["name"]: line["y"] for line in json.loads(chart.proto.spec)["data"]}
        for chart in app.get("plotly_chart")
    ]


def upload(app, content):
    return app.file_uploader(key="results_file").set_value(("mine.json", content, "application/json")).run()


@pytest.fixture
def own_model(tmp_path, monkeypatch):
    folder = shutil.copytree(STORED / "checkpoint-v1", tmp_path / "mine")
    monkeypatch.setenv(APP_MODEL_VARIABLE, "")
    monkeypatch.setenv(ADDED_MODELS_VARIABLE, json.dumps([str(folder)]))
    return folder


def test_the_page_leads_with_our_figures_beside_the_thesis_s():
    app, results = open_page(), load_results()
    page = shown(app)
    for words in ("60.6%", "68.9%", "73.6%", "averages to 57.2%", "With one seed", 'class="verdict '):
        assert words in page
    assert f"{results.marks('baseline', 'invalid').mean():.1%}" in page
    assert lines(app)[1]["Generator"] == [epoch.validation for epoch in results.run("generator", 1).curves]


@pytest.mark.parametrize(("language", "words"), [("zh-Hans", "无效算式"), ("zh-Hant", "無效算式")])
def test_the_tables_speak_the_users_language(language, words):
    assert words in shown(open_page(lang=language))


def test_a_users_own_results_replace_ours_until_they_go_back():
    app = upload(open_page(), (STORED / "reproduction-v1.json").read_bytes())
    assert "9 test problems" in shown(app) and "means over the seeds" in shown(app)
    assert "Choose the one that Suanshu saved" in shown(upload(app, b"{}")) and "9 test problems" in shown(
        app
    )
    assert "4,632 test problems" in shown(app.button(key="shipped_results").click().run())


def test_unfinished_results_say_how_to_finish():
    fields = json.loads((STORED / "reproduction-v1.json").read_bytes())
    unfinished = json.dumps(fields | {"runs": fields["runs"][:3]}).encode()
    assert "Run suanshu reproduce again" in shown(upload(open_page(), unfinished))


def test_choosing_a_model_shows_its_card_and_curves_and_enters_the_address():
    app = open_page().button_group(key="models_view").set_value("cards").run()
    app.button_group(key="models_model").set_value("thesis").run()
    assert app.query_params["model"] in ("thesis", ["thesis"])
    assert "<td>3,175,301</td>" in shown(app)
    validation, loss = lines(app)
    assert validation["Total"][21] == 0.751
    assert list(loss) == ["Total", "Operator", "Front number", "Back number"]


@pytest.mark.parametrize("model", sorted(file.parent.name for file in CHECKPOINTS.glob("*/config.json")))
def test_every_shipped_checkpoint_has_a_card_and_curves(model):
    app = open_page(model=model)
    assert "model-card" in shown(app) and lines(app) and not app.warning


def test_an_ensemble_shows_each_member_though_one_is_damaged(own_model):
    for number in (1, 2, 10):
        shutil.copytree(
            CHECKPOINTS / "thesis",
            own_model / "members" / str(number),
            ignore=shutil.ignore_patterns("*.safetensors"),
        )
    with (own_model / "members" / "2" / "curves.jsonl").open("a") as curves:
        curves.write("{oops")
    app = open_page(model=str(own_model))
    assert [expander.label for expander in app.expander] == ["Network 1", "Network 2", "Network 10"]
    assert list(lines(app)[0]) == ["Network 1", "Network 10"]
    assert "Line 27 of" in shown(app)


def test_a_writers_validation_is_called_bleu(tmp_path, monkeypatch):
    (tmp_path / "asker").mkdir()
    (tmp_path / "asker" / "config.json").write_text('{"writer": {}}')
    shutil.copy(CHECKPOINTS / "thesis" / "curves.jsonl", tmp_path / "asker")
    monkeypatch.setattr(shipped, "CHECKPOINTS", tmp_path)
    assert "BLEU-4 on validation" in shown(open_page(model="asker"))


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (None, "README.md is missing"),
        (b" ", "or is empty"),
        (b"\xff\xfe\x00", "isn't UTF-8"),
        (b"x" * 600_000, "too large"),
    ],
    ids=["missing", "empty", "binary", "huge"],
)
def test_a_card_that_cannot_be_shown_says_why(own_model, card, words):
    if card:
        (own_model / "README.md").write_bytes(card)
    assert words in shown(open_page(model=str(own_model)))


def test_a_folder_that_has_gone_is_explained(own_model):
    shutil.rmtree(own_model)
    assert "is no longer there" in shown(open_page(model=str(own_model)))


def test_a_link_cannot_open_a_folder_that_was_not_offered(tmp_path):
    (tmp_path / "README.md").write_text("private words")
    page = shown(open_page(model=str(tmp_path)))
    assert "isn't offered here" in page and "private words" not in page


def test_a_card_keeps_its_words_and_loads_and_runs_nothing():
    html = card_html(
        '**bold** ![a <plot>](plot.png) [paper](paper.pdf "x") <img src="plot.png"> ![ref][r]\n\n'
        "[r]: plot.png\n\n<script>1</script>\n\n<style>p {}</style>\n\n| a |\n|---|\n| <b>3*4</b> |"
    )
    opened = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: opened.append((name, *dict(attributes)))
    parser.feed(html)
    assert set(opened) == {
        ("span", "title"),
        *((name,) for name in ["p", "strong", "table", "thead", "tbody", "tr", "th", "td"]),
    }
    assert "a &lt;plot&gt;" in html and "&lt;b&gt;3*4" in html


def test_the_app_offers_each_folder_named_at_its_start(own_model, monkeypatch):
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: None)
    ensemble = str(STORED / "ensemble-v1")
    open_app(None, "thesis", [str(own_model), ensemble, ensemble])
    assert model_names() == ["thesis", str(own_model), ensemble, "classroom"]


def test_a_bad_folder_is_refused_before_the_app_starts(own_model, monkeypatch):
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: pytest.fail("started"))
    with pytest.raises(SuanshuError, match="There is no model"):
        open_app(None, str(own_model / "nowhere"))
    (own_model / "vocabulary.json").write_text("[]")
    with pytest.raises(SuanshuError, match="is damaged"):
        open_app(None, "thesis", [str(own_model)])


def test_a_run_of_one_epoch_is_drawn_between_nothing_and_full_marks():
    epoch = load_results().runs[0].curves[0]
    assert validation_figure([Curve("short", [epoch])]).layout.yaxis.range == (0, 1)


SHOWN_CARDS = [
    folder / "README.md"
    for name in (*shipped.shipped_models(), *shipped.shipped_writers())
    for folder in (CHECKPOINTS / name, *member_folders(CHECKPOINTS / name))
]


@pytest.mark.parametrize("card", SHOWN_CARDS, ids=lambda card: card.parent.name)
def test_a_shipped_card_has_no_english_sentence_in_a_chinese_interface(card):
    """If this fails, add the card's new phrase to assets/translations/cards.toml."""
    markdown = card.read_text(encoding="utf-8")
    html = re.sub(r"(?s)<(code|h1).*?</\1>", "", card_html(markdown, "zh-Hant"))
    assert re.findall(r">([A-Z][a-z]+|[^<]*[A-Za-z] [a-z]+ [a-z][^<]*|[A-Z][a-z]+ [a-z]+)<", html) == []
    assert sorted(re.findall(r"\d+", card_html(markdown, "zh-Hans"))) == sorted(
        re.findall(r"\d+", card_html(markdown))
    )


def test_a_card_follows_the_interfaces_language():
    assert "训练用时" in shown(open_page(model="thesis", lang="zh-Hans"))

"""Which words decided a step: how its choices move when each word is hidden."""

from collections.abc import Iterator

from solver.core.messages import SuanshuError
from solver.models.attribution import Attribution, Contest, Effects
from solver.ui.decode_view import DecodeView
from solver.ui.language import current_language, t
from solver.ui.markup import Html, show, tag
from solver.ui.steps.charts import attention_text, name_operator
from solver.ui.steps.state import Place

_NAMED = 3
_LISTED = 5
# In log-odds. Without a floor, the strongest of many trifles would look decisive.
_FULL_SHADE = 1.5
_NOTICEABLE = 0.01


def shaded_texts(place: Place, view: DecodeView, is_ready: bool) -> Html:
    """The problem twice: shaded by what decided the step, and by the decoder's attention."""
    words = [tag("div", view.trace.problem.text, css="deciding quiet"), tag("small", t("words.reading"))]
    if is_ready:
        try:
            attribution = place.attribution()
            effects = attribution.steps[place.step].whole
            words = [deciding_text(view, attribution, effects), tag("small", summary(attribution, effects))]
        except SuanshuError:
            words = [tag("small", t("words.needs_model", model=view.trace.model), css="quiet")]
    attention = attention_text(view, view.steps[place.step].attention)
    rows = (
        tag("b", t("words.deciding")),
        tag("div", words),
        tag("b", t("words.attention")),
        tag("div", attention, tag("small", t("steps.attention_key"), css="quiet")),
    )
    return tag("div", rows, css="readers texts", lang=current_language())


def deciding_text(view: DecodeView, attribution: Attribution, effects: Effects) -> Html:
    """The strongest three carry their ranks. A word that speaks against the choice has a dashed line."""
    text, weights, ranked = view.trace.problem.text, effects.weights, effects.strongest(_NAMED)
    scale = max([_FULL_SHADE, *map(abs, weights)])
    mentions = sorted((span, place) for place, word in enumerate(attribution.words) for span in word.spans)
    cells: list[str] = []
    position = 0
    for (start, end), place in mentions:
        if start < position:  # Two words that are read from the same characters, as 分速 is.
            continue
        rank = [tag("sup", str(ranked.index(place) + 1))] if place in ranked else []
        word = tag(
            "span",
            text[start:end],
            rank,
            css="word" + " against" * (weights[place] < 0) + " ranked" * bool(rank),
            style=f"--weight:{abs(weights[place]) / scale:.3f}",
            title=f"{odds(effects.probability)} → {odds(effects.hidden[place])}",
        )
        cells += [text[position:start], word]
        position = end
    return tag("div", cells, text[position:], css="deciding")


def summary(attribution: Attribution, effects: Effects) -> str:
    changes = [
        t("words.change", word=attribution.words[place].text, odds=odds(effects.hidden[place]))
        for place in effects.strongest(_NAMED)
    ]
    if not changes:
        return t("words.none")
    said = t("words.summary", odds=odds(effects.probability), changes=t("words.comma").join(changes))
    is_moved = any(abs(each - effects.probability) >= _NOTICEABLE for each in effects.hidden)
    return said if is_moved else f"{said} {t('words.firm')}"


def show_contests(place: Place, view: DecodeView) -> None:
    try:
        attribution = place.attribution()
    except SuanshuError:
        show(t("words.needs_model", model=view.trace.model), css="quiet")
        return
    has_runs = any(" " in word.text for word in attribution.words)
    key = tag("p", t("words.key"), f" {t('words.runs')}" * has_runs, css="quiet")
    tables = (_table(view, attribution, contest) for contest in attribution.steps[place.step].contests)
    show(key, tag("div", tables, css="contests"))


def _table(view: DecodeView, attribution: Attribution, contest: Contest) -> Html:
    def names(*options: int) -> Iterator[str]:
        for count, option in enumerate(options):
            yield t("words.or") if count else ""
            is_operator = contest.part == "operator"
            yield name_operator(view.trace.operators[option]) if is_operator else view.chips[option].html()

    def row(title: str, word: int | None) -> Html:
        cells = (
            _bar(each.probability if word is None else each.hidden[word], css)
            for each, css in ((contest.chosen, "bar taken"), (contest.runner_up, "bar"))
            if each
        )
        return tag("tr", tag("th", title, css="quiet" * (word is None)), cells, css="group" * (word is None))

    heading = [tag("th", t("words.hidden")), tag("th", "✓ ", names(*contest.options))]
    if contest.rival is not None:
        heading.append(tag("th", tag("small", t("words.runner_up"), css="quiet"), " ", names(contest.rival)))
    rows = [row(t("words.nothing"), None)]
    rows += [row(attribution.words[word].text, word) for word in contest.chosen.strongest(_LISTED)]
    caption = tag("caption", t(f"steps.{contest.part}"))
    return tag("table", caption, tag("thead", tag("tr", heading)), tag("tbody", rows), css="bars contest")


def _bar(probability: float, css: str) -> Html:
    return tag("td", tag("div", odds(probability), css=css, style=f"--weight:{probability:.3f}"))


def odds(probability: float) -> str:
    """Finer near the ends, where a word's effect may be from 99.99% to 99.2%."""
    nearest = min(probability, 1 - probability)
    if nearest < 0.0001:
        return ">99.99%" if probability > 0.5 else "<0.01%"
    places = 2 if nearest < 0.001 else 1 if nearest < 0.01 else 0
    return f"{int(probability * 10 ** (2 + places)) / 10**places:.{places}f}%"

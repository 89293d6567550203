"""Word attribution by occlusion: the networks read the text again without a word, and take the same steps.

A hidden word becomes one that no network knows, and a different one at each mention, so that it can't be
followed from clause to clause either. Numbers and their units stay, since the steps are taken over them.
So do function words, whose absence only breaks the grammar and would crowd out the words that say something.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

import numpy as np
import torch

from solver.core.messages import SuanshuError
from solver.language.lexicon import FUNCTION_WORD
from solver.language.tokens import NUMBER_TOKEN, Token
from solver.language.words import join_words
from solver.models.attribution import Attribution, Contest, Effects, Part, StepEffects, Word
from solver.models.generator.batch import Batch, Example
from solver.models.generator.gold import GoldChoice, GoldStep
from solver.models.generator.inputs import Inputs, Text, read_tokens
from solver.models.generator.ledger import Array
from solver.models.generator.member import ensemble_weight
from solver.models.generator.network import Generator
from solver.models.generator.search import bounded_float
from solver.models.trace import SYMMETRIC, Trace, TraceStep

_PRIVATE_USE = 0xF0000
# The characters that can be read in about 0.6 s on two cores: without a pretrained encoder, and with one.
_CHARACTERS, _CHARACTERS_PRETRAINED = 7000, 1800
_FEWEST_READINGS = 8
# Another processor may round the pretrained encoder's products otherwise.
_TOLERANCE = 0.03
_PARTS: tuple[Part, ...] = ("operator", "front", "back")
# What is scored at each step: its own choice, that with the operands exchanged, then each part's runner-up.
_OWN, _EXCHANGED, _RIVALS = 0, 1, 2

_Mentions = list[Token]


def attribute(generators: Sequence[Generator], trace: Trace, candidate: int) -> Attribution:
    """Raises SuanshuError unless these are the networks that decoded the trace."""
    reader = _Reader(generators, trace, candidate)
    words = _words(trace, generators[0].config.tokens == "words")
    is_slow = any(generator.config.pretrained for generator in generators)
    most = (_CHARACTERS_PRETRAINED if is_slow else _CHARACTERS) // len(trace.problem.text)
    most = max(most, _FEWEST_READINGS)

    # A long text is hidden in runs of words, and then its strongest runs word by word.
    runs = _cut(words, len(words) if len(words) <= most else most // 2)
    intact, *hidden = reader.read([[], *map(_joined, runs)])
    reader.check(intact)
    readings = list(zip(runs, hidden, strict=True))
    if len(runs) < len(words):
        weights = np.abs([step.whole.weights for step in reader.effects(intact, hidden)]).max(0)
        left = most - len(runs)
        strongest = np.argsort(-weights)[: max(1, left // len(runs[0]))].tolist()
        finer = [part for place in strongest for part in _cut(runs[place], left)]
        readings = [reading for place, reading in enumerate(readings) if place not in strongest]
        readings += zip(finer, reader.read(list(map(_joined, finer))), strict=True)
    return Attribution(
        candidate=candidate,
        words=tuple(_described(run, trace.problem.text) for run, _ in readings),
        steps=reader.effects(intact, [odds for _, odds in readings]),
    )


def _words(trace: Trace, are_words: bool) -> list[_Mentions]:
    """In order of their first mentions."""
    problem, tokens = trace.problem, trace.tokens if are_words else join_words(trace.tokens)
    numbers = {token.start for token in tokens if token.symbol == NUMBER_TOKEN}
    stay = [(each.start, each.end, each.unit) for each in problem.quantities if each.start in numbers]
    kept = {
        place
        for start, end, unit in stay
        for place in range(start, max(end, problem.text.find(unit, end, end + len(unit) + 2) + len(unit)))
    }
    mentions: dict[str, _Mentions] = {}
    for token in tokens:
        if (
            token.symbol.isalnum()
            and token.start not in kept
            and not re.fullmatch(FUNCTION_WORD, token.symbol)
        ):
            mentions.setdefault(token.symbol, []).append(token)
    return list(mentions.values())


def _cut(words: list[_Mentions], most: int) -> list[list[_Mentions]]:
    size = ceil(len(words) / most) if words else 1
    return [words[start : start + size] for start in range(0, len(words), size)]


def _joined(run: list[_Mentions]) -> _Mentions:
    return [mention for word in run for mention in word]


def _described(run: list[_Mentions], text: str) -> Word:
    spans = sorted({(mention.start, mention.end) for mention in _joined(run)})
    return Word(text=" ".join(text[word[0].start : word[0].end] for word in run), spans=tuple(spans))


class _Step(NamedTuple):
    own: TraceStep
    options: list[tuple[int, ...]]
    rivals: list[int | None]
    """For the operator, the front and, where there is one, the back."""


class _Reader:
    """Odds are arrays [steps, what is scored, parts]."""

    def __init__(self, generators: Sequence[Generator], trace: Trace, candidate: int) -> None:
        self._generators, self._trace, config = generators, trace, generators[0].config
        pool = [*trace.problem.numbers(config.quantity_kinds), *config.fixed_entries()]
        if (trace.operators, list(trace.tokens), [entry.value for entry in trace.pool]) != (
            config.step_operators,
            read_tokens(trace.problem, config),
            [entry.value for entry in pool],
        ):
            raise SuanshuError("steps.other_networks")
        self._steps = [self._contested(step) for step in trace.candidates[candidate].steps]
        results = [entry.value for entry in trace.entries(candidate)[len(pool) :]]
        self._gold = [
            GoldStep(self._scored(step), _OWN, bounded_float(result))
            for step, result in zip(self._steps, [*results, Fraction(0)], strict=True)
        ]

    def _contested(self, step: TraceStep) -> _Step:
        fronts = {step.front, step.back or 0} if step.operator in SYMMETRIC else {step.front}
        options = [(self._trace.operators.index(step.operator),), tuple(sorted(fronts))]
        odds = [step.operator_probabilities, step.front_probabilities]
        if step.back is not None and step.back_probabilities:
            options.append((step.back,))
            odds.append(step.back_probabilities)
        rivals = [
            max((place for place in range(len(each)) if place not in own), key=each.__getitem__, default=None)
            for own, each in zip(options, odds, strict=True)
        ]
        return _Step(step, options, rivals)

    def _scored(self, step: _Step) -> tuple[GoldChoice, ...]:
        back = () if step.own.back is None else (step.own.back,)
        own = GoldChoice(step.own.operator, (step.own.front,), back)
        operator, front, *backs = (rival or 0 for rival in step.rivals)
        return (
            own,
            own._replace(front=own.back, back=own.front) if step.options[1][1:] else own,
            GoldChoice(self._trace.operators[operator], own.front),
            GoldChoice(own.operator, (front,)),
            own._replace(back=tuple(backs)),
        )

    @torch.inference_mode()
    def read(self, hidings: Sequence[_Mentions]) -> list[Array]:
        first = self._generators[0]
        device, texts = first.pool.constants.device, [self._without(hidden) for hidden in hidings]
        examples = [Example(text, self._gold) for text in texts]
        batch = Batch.of(examples, first.config, first.vocabulary, device)
        weights, scores = list(map(ensemble_weight, self._generators)), []
        for generator in self._generators:
            encoding = generator.encoder(Inputs.of(texts, generator.vocabulary, device))
            scores.append(generator.choices(batch, encoding).scores(batch).double().exp().cpu().numpy())
        odds = np.average(scores, 0, weights).reshape(len(self._gold), len(texts), -1, len(_PARTS))
        return list(odds.swapaxes(0, 1))

    def _without(self, hidden: _Mentions) -> Text:
        gone = {place for mention in hidden for place in range(mention.start, mention.end)}
        tokens = [
            token._replace(symbol=chr(_PRIVATE_USE + place))
            if token.start in gone and token.symbol != NUMBER_TOKEN
            else token
            for place, token in enumerate(self._trace.tokens)
        ]
        # A word also speaks through the constants that it calls for, as 三角形 does through 2.
        problem = self._trace.problem
        text = "".join(chr(_PRIVATE_USE) if at in gone else each for at, each in enumerate(problem.text))
        return Text.of(problem.model_copy(update={"text": text}), tokens, self._generators[0].config)

    def check(self, intact: Array) -> None:
        for (own, options, _), odds in zip(self._steps, intact, strict=True):
            back = own.back_probabilities[own.back or 0] if own.back_probabilities else 1.0
            recorded = own.operator_probabilities[options[0][0]], own.front_probabilities[own.front], back
            if not np.allclose(odds[_OWN], recorded, rtol=0, atol=_TOLERANCE):
                raise SuanshuError("steps.other_networks")

    def effects(self, intact: Array, hidden: Sequence[Array]) -> tuple[StepEffects, ...]:
        return tuple(map(_step_effects, self._steps, np.stack([intact, *hidden], -1)))


def _step_effects(step: _Step, odds: Array) -> StepEffects:
    """`odds` is [what is scored, parts, readings], and the first reading hides nothing."""
    orders = odds[[_OWN, _EXCHANGED] if step.options[1][1:] else [_OWN]]
    chosen = orders[0, 0], orders[:, 1].sum(0), orders[0, 2]
    contests = (
        Contest(
            part=_PARTS[part],
            options=options,
            chosen=_effects(chosen[part]),
            rival=rival,
            runner_up=None if rival is None else _effects(odds[_RIVALS + part, part]),
        )
        for part, (options, rival) in enumerate(zip(step.options, step.rivals, strict=True))
    )
    return StepEffects(whole=_effects(orders.prod(1).sum(0)), contests=tuple(contests))


def _effects(odds: Array) -> Effects:
    probability, *hidden = odds.clip(0, 1).tolist()
    return Effects(probability=probability, hidden=tuple(hidden))

"""The generator alone on a data set's rows, without the splitting and the checks of `suanshu solve`."""

from collections.abc import Iterable
from contextlib import suppress

from solver.messages import SuanshuError
from solver.model.decoding import decode
from solver.model.generator import Generator
from solver.model.trace import Trace
from solver.reading.reader import read_problem


def decode_texts(generator: Generator, texts: Iterable[str], beam_width: int) -> dict[str, Trace]:
    """A trace for each text in which the reader finds a number for the pool."""
    problems = []
    for text in texts:
        with suppress(SuanshuError):
            if (problem := read_problem(text)).numbers(generator.config.quantity_kinds):
                problems.append(problem)
    return {trace.problem.text: trace for trace in decode(generator, "", problems, beam_width)}

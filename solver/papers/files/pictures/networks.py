"""The two networks that rapidocr's wheel carries: one finds lines of text, and one reads a line.

They are run directly, since the checks on a reading need each character's place and probability.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]

LINE_HEIGHT = 48
_FINDER, _READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_SEARCHED_PIXELS, _STRIDE = 800_000, 32
_MOST_THREADS = 4


class Character(NamedTuple):
    text: str
    x: float
    """In the strip that was read."""
    probability: float


def find_text(grey: Pixels) -> Pixels:
    """A smaller picture, which is 1 along the middle of each line of text."""
    scale = min((_SEARCHED_PIXELS / grey.size) ** 0.5, 1.5)
    height, width = (max(round(side * scale / _STRIDE), 1) * _STRIDE for side in grey.shape)
    small = cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(_run(_session(_FINDER, _threads()), small)[0] > 0.3, np.uint8)


def read_strips(strips: Sequence[Pixels], stretch: float = 1) -> list[list[Character]]:
    """Each strip is a line of dark text on white, with a small margin."""
    session, alphabet = _session(_READER, 1), _alphabet()

    def read(strip: Pixels) -> list[Character]:
        height, width = strip.shape
        size = max(round(width * stretch * LINE_HEIGHT / height / 8), 2) * 8, LINE_HEIGHT
        steps = _run(session, cv2.resize(strip, size, interpolation=cv2.INTER_CUBIC))
        best = steps.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        return [
            Character(
                alphabet[best[start]],
                (start + end) / 2 * width / len(best),
                float(steps[start:end, best[start]].max()),
            )
            for start, end in zip(starts, [*starts[1:], len(best)], strict=True)
            if alphabet[best[start]].strip()
        ]

    with ThreadPoolExecutor(_threads()) as pool:
        return list(pool.map(read, strips))


def _run(session: Any, grey: Pixels) -> Pixels:
    batch = np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    output: Pixels = session.run(None, {session.get_inputs()[0].name: batch})[0][0]
    return output


def _threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(int(asked), 1) if asked.isdecimal() else min(os.cpu_count() or 1, _MOST_THREADS)


@cache
def _alphabet() -> list[str]:
    """The first class stands for no character, and the last for a space."""
    return ["", *_session(_READER, 1).get_modelmeta().custom_metadata_map["character"].split("\n"), " "]


@cache
def _session(model: str, threads: int) -> Any:
    # ONNX Runtime reports its use to its maker unless it is told not to before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    options.enable_cpu_mem_arena = False  # It would keep its largest page for good.
    return onnxruntime.InferenceSession(
        str(files("rapidocr") / "models" / model), options, providers=["CPUExecutionProvider"]
    )

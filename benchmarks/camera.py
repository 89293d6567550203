"""Simulated photos of a PDF's pages: tilted, in perspective, curled, shaded, blurred and compressed."""

from io import BytesIO
from typing import Any

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image


def photos_of(pdf: bytes, seed: int, dpi: int = 170, blur: float = 0.9) -> list[bytes]:
    """A JPEG for each page. `blur` is the standard deviation, in pixels."""
    random = np.random.default_rng(seed)
    pages = [np.asarray(page.render(dpi / 72).to_pil().convert("RGB")) for page in pdfium.PdfDocument(pdf)]
    return [_photo(page, random, blur) for page in pages]


def _photo(page: Any, random: np.random.Generator, blur: float) -> bytes:
    height, width = page.shape[:2]
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    curl = np.float32(random.uniform(-0.006, 0.006) * height) * np.sin(x / width * np.float32(np.pi))
    page = cv2.remap(page, x, y + curl, cv2.INTER_LINEAR, borderValue=(255, 255, 255))
    # Half of the photos show the desk all round, and half cut into the margins.
    size = np.array([width, height]) * random.choice([1.0, 1.25])
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [width / 2, height / 2]
    tilt = np.radians(random.uniform(-4, 4))
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    seen = (corners * random.uniform(0.92, 1.02, (4, 2))) @ turn + size / 2
    view = cv2.getPerspectiveTransform((corners - corners[0]).astype(np.float32), seen.astype(np.float32))
    shape = size.astype(int).tolist()
    photo = cv2.warpPerspective(page, view, shape, borderValue=(120, 95, 70)).astype(np.float32)
    x, y = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in shape))
    across, down, offset = random.uniform(-1, 1, 3).tolist()
    shadow = 1 - 0.2 * (1 + np.tanh(12 * (across * x + down * y + offset / 3)))
    light = (shadow * (0.9 - 0.08 * (x**2 + y**2)))[..., None] * np.array([1, 0.97, 0.9], np.float32)
    photo = cv2.GaussianBlur((photo * 0.88 + 30) * light, (0, 0), blur)
    photo += 3 * random.standard_normal((*photo.shape[:2], 1), np.float32)
    stream = BytesIO()
    turned = np.rot90(photo.clip(0, 255).astype(np.uint8), int(random.choice([0, 0, 1, 2, 3])))
    Image.fromarray(turned).save(stream, "JPEG", quality=65)
    return stream.getvalue()

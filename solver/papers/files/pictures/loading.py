"""A picture's bytes as pixels, and several pictures as one PDF."""

from collections.abc import Sequence
from io import BytesIO

import pi_heif
from PIL import Image, ImageOps

from solver.core.messages import SuanshuError
from solver.papers.files.formats import MAX_FILE_BYTES, MAX_PICTURES, identify

MAX_MEGAPIXELS = 64
_KEPT_PIXELS = 9_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF")

pi_heif.register_heif_opener()


def load_pages(name: str, content: bytes) -> list[Image.Image]:
    """In RGB, turned as the camera was held. Only a TIFF has several pages."""
    too_many_pixels = SuanshuError("pictures.too_many_pixels", name=name, limit=MAX_MEGAPIXELS)
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            check_page_count(count)
            pages = []
            for index in range(count):
                if index:
                    image.seek(index)
                if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                    raise too_many_pixels
                pages.append(_page(image))
            return pages
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise SuanshuError("files.damaged", name=name) from None


def check_page_count(count: int) -> None:
    if count > MAX_PICTURES:
        raise SuanshuError("pictures.too_many", count=count, limit=MAX_PICTURES)


def bind(files: Sequence[tuple[str, bytes]]) -> bytes:
    """A PDF with a page for each picture, in the order given."""
    check_page_count(len(files))
    for name, content in files:
        if identify(name, content) != "picture":
            raise SuanshuError("pictures.not_a_picture", name=name)
    pages = [page for name, content in files for page in load_pages(name, content)]
    for quality in (90, 75, 55):
        stream = BytesIO()
        pages[0].save(stream, "PDF", append_images=pages[1:], save_all=True, quality=quality, resolution=250)
        if stream.tell() <= MAX_FILE_BYTES:
            return stream.getvalue()
    raise SuanshuError("pictures.too_large_together")


def _page(image: Image.Image) -> Image.Image:
    scale = min((_KEPT_PIXELS / (image.width * image.height)) ** 0.5, 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    image.draft("RGB", size)
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 256)
    page = image.convert("RGBA" if image.has_transparency_data else "RGB")
    page.thumbnail(size, Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(page, in_place=True)
    if page.mode == "RGBA":
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page).convert("RGB")
    return page

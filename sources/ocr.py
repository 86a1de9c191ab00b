"""Reads the text in scans and screenshots, with the `ocr` extra. Its models come in its wheel."""

import io
import threading
from functools import cache
from importlib.util import find_spec
from statistics import median
from typing import TYPE_CHECKING, Any

from goalgraph.domain.errors import SourceError
from goalgraph.sources.document import Content, Document
from goalgraph.sources.layout import Piece, reading_order
from goalgraph.sources.text import text_document

if TYPE_CHECKING:
    from PIL.Image import Image

OCR_ADVICE = "To read it by OCR, run `pip install '.[ocr]'` in your clone of goalgraph."
MAX_OCR_PAGES = 30
MAX_PIXELS = 60_000_000
LONGEST_SIDE = 2_000
"""The engine shrinks anything longer, so a tall screenshot is read in strips."""
STRIP_OVERLAP = 200
LEAST_CONFIDENCE = 0.8
PAPER_LEVEL = 210

_lock = threading.Lock()  # one picture already takes every core


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def read_picture(content: Content) -> Document:
    if not is_installed():
        raise SourceError(f"{content.name} is a picture. {OCR_ADVICE}")
    from PIL import Image, ImageOps

    too_large = SourceError(
        f"{content.name} is over the limit of {MAX_PIXELS // 1_000_000} megapixels. Crop it."
    )
    pages, unsure = [], 0
    try:
        with Image.open(io.BytesIO(content.data)) as image:
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            for index in range(min(count, MAX_OCR_PAGES)):
                image.seek(index)
                if image.width * image.height > MAX_PIXELS:
                    raise too_large
                text, lines = recognise(ImageOps.exif_transpose(image))
                pages.append(text)
                unsure += lines
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, EOFError) as error:
        raise SourceError(f"{content.name} is a damaged picture. Save it again.") from error
    text = "\n\n".join(filter(None, pages))
    notes = [ocr_note(content.name, unsure)] if text else []
    if count > MAX_OCR_PAGES:
        notes.append(f"{content.name}: left out all after the first {MAX_OCR_PAGES} pages.")
    return text_document(
        text, content, warnings=notes, by_ocr=True, obstacle=None if text else "no_text"
    )


def ocr_note(what: str, unsure: int) -> str:
    left_out = f" Lines too unclear to read were left out: {unsure}." if unsure else ""
    return f"{what} was read by OCR, so check its figures against the original.{left_out}"


def recognise(image: "Image") -> tuple[str, int]:
    """The text in reading order, and how many lines were too unclear to keep."""
    from PIL import Image

    page = Image.new("RGB", image.size, "white")
    page.paste(shown := image.convert("RGBA"), mask=shown)
    # Paper grain and JPEG noise make the engine miss the spaces between words.
    page = page.point(lambda level: 255 if level > PAPER_LEVEL else level)
    found = _boxes(page)
    if _is_sideways(found):
        turned = (_boxes(page.rotate(angle, expand=True), upright=True) for angle in (90, 270))
        found = max(turned, key=lambda boxes: sum(len(box[2].text) * box[3] for box in boxes))
    sure = sorted(box for box in found if box[3] >= LEAST_CONFIDENCE)
    if not sure:
        return "", len(found)
    height = median(box[1] for box in sure)
    lines: list[list[Piece]] = []
    level = -height
    for middle, _, piece, _ in sure:
        if middle - level > height / 2:
            lines.append([])
            level = middle
        lines[-1].append(piece)
    ordered = [sorted(line, key=lambda piece: piece.left) for line in lines]
    return reading_order(ordered, height / 2), len(found) - len(sure)


_Box = tuple[float, float, Piece, float]
"""A line's vertical middle, its height, its text, and the engine's confidence."""


def _is_sideways(boxes: list[_Box]) -> bool:
    return 2 * sum(height > 1.5 * (p.right - p.left) for _, height, p, _ in boxes) > len(boxes)


def _boxes(page: "Image", *, upright: bool = False) -> list[_Box]:
    boxes: list[_Box] = []
    strip = max(LONGEST_SIDE, 3 * page.width // 2)
    for top in range(0, max(1, page.height - STRIP_OVERLAP), strip - STRIP_OVERLAP):
        bottom = min(top + strip, page.height)
        if min(page.width, bottom - top) < page.width / 100 or page.width < 16:
            continue  # a rule or a spacer, which the engine cannot scale
        with _lock:
            result = _engine()(page.crop((0, top, page.width, bottom)), use_cls=not upright)
        # Of a line that two strips share, keep the reading from the one it stands deeper in.
        first = top + STRIP_OVERLAP / 2 if top else 0
        last = bottom - STRIP_OVERLAP / 2 if bottom < page.height else bottom
        for index, text in enumerate(getattr(result, "txts", None) or ()):
            xs, ys = result.boxes[index].T
            if first <= (middle := top + float(ys.mean())) < last and text.strip():
                piece = Piece(text.strip(), float(xs.min()), float(xs.max()))
                boxes.append((middle, float(ys.max() - ys.min()), piece, result.scores[index]))
    return boxes


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})

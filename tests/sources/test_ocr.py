import io

import pytest
from PIL import Image, ImageDraw, ImageFont

from goalgraph.domain.errors import SourceError
from goalgraph.sources import ocr
from support import unavailable

SENTENCE = "The Marlotti Uno costs $549 and weighs 8 kg."


def picture(form, text=SENTENCE):
    image, file = Image.new("RGB", (800, 600), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((30, 40), text, "black", ImageFont.load_default(28))
    image.save(file, form)
    return file.getvalue()


@pytest.fixture
def installed():
    if not ocr.is_installed():
        unavailable("the ocr extra is not installed")


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("form", ["png", "pdf"])
def test_a_screenshot_or_a_scan_is_read_and_marked(read, form):
    document = read(picture(form), f"a.{form}")
    page = document.page("a")
    assert (page.extracted_text, page.by_ocr) == (SENTENCE, True)
    assert "read by OCR" in document.warnings[0]


@pytest.mark.usefixtures("installed")
def test_a_picture_with_no_text_is_skipped(read):
    assert read(picture("jpeg", ""), "a.jpg").obstacle == "no_text"


@pytest.mark.usefixtures("no_ocr")
def test_without_the_extra_the_command_that_installs_it_is_given(read):
    with pytest.raises(SourceError, match=r"pip install '\.\[ocr\]'"):
        read(picture("png"), "a.png")

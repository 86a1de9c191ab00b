"""The files in `files/` are fictional and model-written, and were saved by LibreOffice."""

import io
import json
import plistlib
import zipfile
from pathlib import Path

import pytest

from goalgraph.domain.errors import SourceError
from goalgraph.sources.archives.package import MAX_UNPACKED_BYTES

FILES = Path(__file__).with_name("files")
ADDRESS = "https://example.org/uno"
PAGE = "<html><body><p>Le café coûte 3 €.</p>"
TABLE = "| Model | Price |\n| --- | --- |\n| Uno | €5,50 |\n| Duo | €8,99 |"


def zipped(parts, start=b""):
    file = io.BytesIO(start)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def parts_of(name):
    with zipfile.ZipFile(FILES / name) as archive:
        return {part: archive.read(part) for part in archive.namelist()}


@pytest.mark.parametrize("name", ["washers.docx", "washers.odt"])
def test_a_text_document(read, name):
    document = read((FILES / name).read_bytes(), "no-suffix")
    assert document.title == "Washer quotes"
    assert "# Offers\n\nThe Wäscher 9 costs $549 " in document.text
    assert "- Quiet\n- Nine kilograms" in document.text
    assert "| Model | Price | Noise |\n| --- | --- | --- |\n| Uno | $549 | 52 dB |" in document.text
    assert "Valid until May" in document.text
    assert "SECRET" not in document.text
    assert "$699" not in document.text
    assert document.warnings[0].endswith("left out 1 hidden passage, 1 picture.")


def test_a_book(read):
    assert "Nine kilograms" in read((FILES / "washers.epub").read_bytes(), "a.epub").text


@pytest.mark.parametrize("name", ["vendors.pptx", "vendors.odp"])
def test_slides(read, name):
    document = read((FILES / name).read_bytes(), name)
    for text in ["## Vendors", "Duo is fast", "Ask about spares", "| Duo | n/a | n/a |"]:
        assert text in document.text
    assert "left out 1 chart" in document.warnings[0]


@pytest.mark.parametrize("name", ["vacuums.xlsx", "vacuums.ods"])
def test_a_workbook_keeps_the_units_of_its_formats(read, name):
    document = read((FILES / name).read_bytes(), name)
    assert document.text.startswith("My comparison\n\n| Model | Price | EU |")
    assert "| Air 3 | $429.00 | 386 € | 15% | 2.6 kg |" in document.text
    assert document.warnings[0].endswith("left out 1 hidden sheet.")


@pytest.mark.parametrize(
    "text",
    [
        "Model;Price\nUno;€5,50\nDuo;€8,99\n",
        'Model,Price,\n\nUno,"€5,50",\n,,\nDuo,"€8,99",\n',
        "sep=|\nModel|Price\nUno|€5,50\nDuo|€8,99",
        "Machines, 2026\t\t\n\n\tModel\tPrice\n\tUno\t€5,50\n\tDuo\t€8,99\n\nFrom the shop",
    ],
)
def test_a_csv_file_is_a_table(read, text):
    assert TABLE in read(text, "a.csv").text


def test_an_unclosed_quote_is_named_and_swallows_no_rows(read):
    with pytest.raises(SourceError, match="quote marks"):
        read('Model,Price\n"Uno,549\nDuo,899\n', "a.csv")


def test_two_tables_on_a_sheet_stay_apart(read):
    text = read("Shop;Days\nA;2\n\nModel;Price\nUno;€5,50\nDuo;€8,99", "a.csv").text
    assert text.endswith(f"| A | 2 |\n\n{TABLE}")


def test_a_webarchive(read):
    page = {"WebResourceData": PAGE.encode("cp1252"), "WebResourceURL": ADDRESS}
    page["WebResourceTextEncodingName"] = "windows-1252"
    document = read(plistlib.dumps({"WebMainResource": page}, fmt=plistlib.FMT_BINARY), "a")
    assert (document.url, document.text) == (ADDRESS, "Le café coûte 3 €.")


@pytest.mark.parametrize("start", [b"", b"<!DOCTYPE html><html data-sfz><body hidden><!--"])
def test_a_singlefile_zip(read, start):
    parts = {"index.html": PAGE, "manifest.json": json.dumps({"originalUrl": ADDRESS})}
    document = read(zipped(parts | {"frames/0/index.html": "<p>Advert"}, start))
    assert (document.url, document.text) == (ADDRESS, "Le café coûte 3 €.")


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_an_archive_that_is_too_large_or_damaged_is_refused(read, name):
    parts = parts_of(name)
    with pytest.raises(SourceError, match="limit of 20 MB"):
        read(zipped(parts | {"more.xml": bytes(MAX_UNPACKED_BYTES)}), name)
    for data in [zipped(parts)[:-100], zipped({part: data[:90] for part, data in parts.items()})]:
        with pytest.raises(SourceError, match="damaged"):
            read(data, name)


@pytest.mark.parametrize(
    ("data", "remedy"),
    [(zipped({"a.txt": "A"}), "Unpack it"), (b"\xd0\xcf\x11\xe0", "Save it as DOCX")],
    ids=["zip", "doc"],
)
def test_another_format_is_refused_with_a_remedy(read, data, remedy):
    with pytest.raises(SourceError, match=remedy):
        read(data, "a")

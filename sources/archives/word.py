"""Reads DOCX: mammoth makes HTML of it, which is then read like any other."""

import re

import mammoth
from lxml import etree

from goalgraph.sources.archives.extract import Extract
from goalgraph.sources.archives.package import Package, packed, parse_xml
from goalgraph.sources.html.tree import parse

_BODY = re.compile(r"word/document\d*\.xml")
_MARGIN = re.compile(r"word/(?:header|footer)\d*\.xml")
_HIDDEN_RUNS = etree.XPath(
    "//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')]]",
    namespaces={"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"},
)
_STYLES = "p[style-name='Title'] => h1:fresh\ncomment-reference => sup"


def read_word(package: Package) -> Extract:
    extract, parts = Extract(), package.text_parts()
    margins: list[str] = []
    for name, data in parts.items():
        if _BODY.fullmatch(name) and b"vanish" in data:
            parts[name] = etree.tostring(_shown(data, extract))
        elif _MARGIN.fullmatch(name):
            paragraphs = _shown(data, extract).iter("{*}p")
            margins += ["".join(run.text or "" for run in p.iter("{*}t")) for p in paragraphs]
    html = mammoth.convert_to_html(
        packed(parts),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda _: {}),
    ).value
    root = parse(f"<html><body>{html}</body></html>")
    for mark in root.xpath("//a[starts-with(@href, '#') and contains(@href, '-ref-')]"):
        mark.drop_tree()  # the arrow from a note back to its place
    extract.add_html(root)
    extract.blocks += [line for line in dict.fromkeys(margins) if not line.strip().isdecimal()]
    extract.unread["chart"] = sum(name.startswith("word/charts/chart") for name in parts)
    extract.unread["diagram"] = sum(name.startswith("word/diagrams/data") for name in parts)
    return extract


def _shown(data: bytes, extract: Extract) -> etree._Element:
    root = parse_xml(data)
    for run in _HIDDEN_RUNS(root):
        extract.unread["hidden passage"] += run.find("{*}t") is not None
        run.clear()
    return root

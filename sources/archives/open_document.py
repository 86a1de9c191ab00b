"""Reads ODT, ODS and ODP, whose markup is HTML's under other names."""

from lxml import etree

from goalgraph.sources.archives.extract import Extract
from goalgraph.sources.archives.package import Package
from goalgraph.sources.html.tree import parse
from goalgraph.sources.sheets import MAX_CELLS, sheet_text, too_many_cells

_TAGS = {
    "p": "p",
    "list": "ul",
    "list-item": "li",
    "line-break": "br",
    "image": "img",
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    "text-box": "div",
    "page": "div",
}
_NOT_SHOWN = (
    *("tracked-changes", "annotation", "note-citation", "title", "desc", "forms"),
    *("page-number", "binary-data"),
)


def read_open_document(package: Package) -> Extract:
    if "META-INF/manifest.xml" in package.names and (
        b"encryption-data" in package.read("META-INF/manifest.xml")
    ):
        raise package.encrypted()
    root, extract = package.xml("content.xml"), Extract()
    (body,) = root.findall("{*}body")
    extract.unread["comment"] = len(body.findall(".//{*}annotation"))
    extract.unread["chart or object"] = len(body.findall(".//{*}object"))
    for frame in body.findall(".//{*}frame"):
        if len(frame) > 1 and etree.QName(frame[0]).localname in ("table", "object"):
            etree.strip_elements(frame, "{*}image")  # only a preview of it
    etree.strip_elements(body, *(f"{{*}}{tag}" for tag in _NOT_SHOWN), with_tail=False)
    for space in body.iter("{*}s", "{*}tab"):
        space.text = " "
    styles = {_attributes(style).get("name", ""): _effect(style) for style in root.iter("{*}style")}
    if body.find("{*}spreadsheet") is None:
        _rename_as_html(body, styles, extract)
        extract.add_html(parse(etree.tostring(body, encoding="unicode", method="html")))
        extract.blocks += _margins(package)
        return extract
    extract.unread["picture"] = len(body.findall(".//{*}image"))
    sheets = body.findall("{*}spreadsheet/{*}table")
    shown = [
        one for one in sheets if styles.get(_attributes(one).get("style-name", "")) != "hidden"
    ]
    extract.unread["hidden sheet"] = len(sheets) - len(shown)
    room = MAX_CELLS
    for sheet in shown:
        rows = _rows(sheet, room, package.name)
        room -= sum(map(len, rows))
        if text := sheet_text(rows, package.name):
            heading = f"## {_attributes(sheet).get('name', '')}"
            extract.blocks += [heading, text] if len(shown) > 1 else [text]
    return extract


def _margins(package: Package) -> list[str]:
    """A letterhead or a footer may hold the seller's name or terms."""
    if "styles.xml" not in package.names or "presentation" in str(package.read("mimetype")):
        return []
    margins = package.xml("styles.xml").iter("{*}header", "{*}footer")
    lines = ("".join(line.itertext()) for margin in margins for line in margin.iter("{*}p"))
    return [line for line in dict.fromkeys(lines) if not line.strip().isdecimal()]


def _attributes(element: etree._Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _effect(style: etree._Element) -> str | None:
    """What a style does to the meaning of its text, as an HTML tag or "hidden"."""
    given = {name: value for part in style for name, value in _attributes(part).items()}
    if given.get("display") in ("none", "false") or given.get("visibility") == "hidden":
        return "hidden"
    if given.get("text-line-through-style", "none") != "none":
        return "s"
    return None if given.get("text-position", "0").startswith(("0", "-", "sub")) else "sup"


def _rename_as_html(body: etree._Element, styles: dict[str, str | None], extract: Extract) -> None:
    for note in body.findall(".//{*}note-body"):
        body.append(note)  # out of the sentence that it is a note to
    for element in list(body.iter("{*}*")):
        tag, given = etree.QName(element).localname, _attributes(element)
        effect = styles.get(given.get("style-name", ""))
        element.attrib.clear()
        if effect == "hidden":
            extract.unread["hidden slide" if tag == "page" else "hidden passage"] += 1
            element.clear(keep_tail=True)
        if tag == "h" or given.get("class") == "title":
            element.tag = f"h{min(int(given.get('outline-level', 2)), 6)}"
        else:
            element.tag = _TAGS.get(tag) or (effect if effect in ("s", "sup") else "span")
        if tag == "table-cell":
            element.set("colspan", given.get("number-columns-spanned", "1"))
            element.set("rowspan", given.get("number-rows-spanned", "1"))
    etree.strip_tags(body, "span")
    for heading in body.iter("h2"):
        etree.strip_tags(heading, "div", "p")
    body.tag = "body"


def _rows(sheet: etree._Element, room: int, name: str) -> list[list[str]]:
    rows: list[list[str]] = []
    for row in sheet.iter("{*}table-row"):
        cells: list[str] = []
        blanks = spanned = 0
        for cell in row:
            given = _attributes(cell)
            times = int(given.get("number-columns-repeated", 1))
            text = " ".join("".join(line.itertext()) for line in cell.iterfind("{*}p"))
            if etree.QName(cell).localname == "covered-table-cell":
                above = rows[-1][len(cells) + blanks :] if rows else []
                text = cells[-1] if spanned > 0 and cells else next(iter(above), "")
                spanned -= times
            else:
                spanned = int(given.get("number-columns-spanned", 1)) - 1
            if not text:
                blanks += times  # a row ends in thousands of them
                continue
            if len(cells) + blanks + times > room:
                raise too_many_cells(name)
            cells += [""] * blanks + [text] * times
            blanks = 0
        times = int(_attributes(row).get("number-rows-repeated", 1)) if cells else 1
        if (room := room - times * len(cells)) < 0:
            raise too_many_cells(name)
        rows += [cells] * times
    return rows

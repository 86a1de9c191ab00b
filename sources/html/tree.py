"""Parses a page, and tells its content from what surrounds it."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

UNSEEN_TAGS = frozenset({"head", "title", "script", "style", "template", "noscript", "svg"})
HEAD_TAGS = UNSEEN_TAGS | {"base", "link", "meta"}
CHROME_TAGS = frozenset({"header", "footer", "nav", "aside"})
CONTROL_TAGS = frozenset({"a", "button", "label", "select", "textarea"})
INLINE_TAGS = frozenset(
    """a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q rp rt ruby s samp small
    span strong sub sup time tt u var wbr""".split()  # noqa: SIM905
)
MAX_LABEL_PIECES = 200
MAX_NAME_CHARS = 500
MOST_NESTED_BLOCKS = 20
MOST_ATTRIBUTES = 200
"""libxml2 compares each attribute of an element with all those before it."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0{0,8}(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    r"|x0{0,8}(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)
# A browser reads on past these; libxml2 may drop whatever follows them.
_EARLY_END = re.compile(r"</(?:body|html)\s{0,9}>", re.IGNORECASE)
_ATTRIBUTE = r"""(?:[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+)"""
# Code and comments are matched too, so that nothing in them is taken for a tag.
_TAG_START = re.compile(
    r"<(script|style|title|textarea)(?=[\s>])(?=[^<>]{0,2000}>)(?:[^<]++|<(?!/\1))*+"
    r"|<!--(?!-?>)(?:[^-]++|-(?!-!?>))*+"
    rf"|(?P<kept><[a-z][^\s/>]*+{_ATTRIBUTE}{{0,{MOST_ATTRIBUTES}}}+)(?P<rest>{_ATTRIBUTE}++)?",
    re.IGNORECASE,
)
_NAMING_ATTRIBUTES = frozenset({"class", "id", "itemprop", "role", "data-testid", "data-hook"})
_STEPS = {"start": 1, "end": -1, "skip": 0}
_HIDING_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)


@cache
def pattern(name: str) -> re.Pattern[str]:
    table = tomllib.loads(files(__package__).joinpath("data/patterns.toml").read_text("utf-8"))
    return re.compile("|".join(table[name]), re.IGNORECASE)


def parse(markup: str) -> HtmlElement:
    markup = _EARLY_END.sub("", _CONTROL_REFERENCE.sub(" ", _NOT_IN_XML.sub(" ", markup)))
    markup = _TAG_START.sub(lambda tag: tag["kept"] if tag["rest"] else tag[0], markup)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # lxml.html would choose each element's class in Python, every time that one is touched.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
    try:
        root = document_fromstring(markup.encode(), parser)
    except etree.ParserError:  # nothing but comments or white space
        return document_fromstring("<html><body></body></html>")
    _open_body(root)
    return root


def _open_body(root: HtmlElement) -> None:
    """<body> may be left out, but libxml2 then keeps <main>, <nav> and the like in the head."""
    strays = [element for element in root.iterfind("head/*") if element.tag not in HEAD_TAGS]
    if not strays:
        return
    if (body := root.find("body")) is None:
        root.append(body := root.makeelement("body"))
    strays[-1].tail, body.text = (strays[-1].tail or "") + (body.text or ""), None
    body[:0] = strays


def label(element: HtmlElement, limit: int = 200) -> str:
    """The start of an element's text, at a cost that does not grow with its size."""
    pieces = islice(element.itertext(), MAX_LABEL_PIECES) if len(element) else [element.text or ""]
    text = ""
    for piece in pieces:
        if words := piece.strip()[: 2 * limit].split():
            text += " " + " ".join(words)
            if len(text) > limit:
                break
    return text[1 : limit + 1]


def names(element: HtmlElement) -> str:
    return f"{element.get('id', '')} {element.get('class', '')} {element.get('role', '')}"


@lru_cache(maxsize=8_192)
def is_called(kind: str, given: str) -> bool:
    """Whether one of the `given` names is of a kind. A page uses each name many times."""
    return any(map(pattern(kind).search, given.split()))


def words_of(element: HtmlElement) -> str:
    """What it is called, with `postBody`, `post__body` and `post-body` all spelt the last way."""
    given = [value for name, value in element.items() if name in _NAMING_ATTRIBUTES]
    if "-" in (tag := str(element.tag)):
        given.append(tag)
    return _hyphenated(" ".join(given)[:MAX_NAME_CHARS]) if given else ""


@lru_cache(maxsize=8_192)
def _hyphenated(given: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]+", "-", given).lower()


def is_a(kind: str, element: HtmlElement) -> bool:
    return is_called(kind, words_of(element))


def lineage(element: HtmlElement, levels: int) -> Iterator[HtmlElement]:
    """The element, and that many of those around it."""
    yield element
    yield from islice(element.iterancestors(), levels)


def replace_with_text(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def remove(element: HtmlElement) -> None:
    """Empties it in place: `drop_tree` copies the text around it, which adds up quadratically."""
    replace_with_text(element, "")


def is_hidden(element: HtmlElement) -> bool:
    return (
        element.get("hidden") is not None
        or element.get("aria-hidden") == "true"
        or bool(_HIDING_STYLE.search(element.get("style", "")))
        or is_called("hidden_name", element.get("class", ""))
    )


def holds_content(element: HtmlElement) -> bool:
    return element.tag in ("html", "body") or next(element.iter("main", "h1"), None) is not None


def is_chrome(element: HtmlElement) -> bool:
    """A header, menu, side bar, footer or closed dialog. What holds the main heading is none."""
    given = names(element)
    if is_called("dialog_name", given) and is_hidden(element):
        return element.tag != "body" and next(element.iter("main", "article"), None) is None
    if element.tag == "nav" and "pag" in f"{given} {element.get('aria-label', '')}".lower():
        return False  # pagination, which belongs to the content
    if element.tag not in CHROME_TAGS and not is_called("chrome_name", given):
        return element.tag == "dialog" and element.get("open") is None
    # A site's header may hold its name as a heading.
    if element.tag == "header" or "head" in given:
        return next(element.iter("body", "main", "article"), None) is None
    return not holds_content(element)


def walk(
    root: HtmlElement, prune: Callable[[HtmlElement], bool]
) -> Iterator[tuple[str, HtmlElement]]:
    """The "start" and "end" of each element. A pruned one has only a "skip"."""
    walker = etree.iterwalk(root, events=("start", "end"))
    pruned = None
    for event, element in walker:
        if event == "start" and prune(element):
            walker.skip_subtree()
            pruned = element
            yield "skip", element
        elif element is not pruned:
            yield event, element


@dataclass(frozen=True)
class Line:
    text: str
    free_chars: int
    """How much of it is not a link, a button or a field's label."""
    tag: str


@dataclass
class Outline:
    """A page in one pass, with its content apart from its chrome."""

    elements: list[HtmlElement] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """The content's text, as a browser would break it."""
    chrome: list[HtmlElement] = field(default_factory=list)
    depth: int = 0


def outline(root: HtmlElement) -> Outline:
    page = Outline()
    pieces: list[str] = []
    blocks = ["body"]
    free = controls = depth = 0
    for event, element in walk(root, lambda one: one.tag in UNSEEN_TAGS or is_chrome(one)):
        tag, step = str(element.tag), _STEPS[event]
        if step > 0:
            page.elements.append(element)
        elif not step and tag not in UNSEEN_TAGS:
            page.chrome.append(element)
        depth += step
        page.depth = max(page.depth, depth)
        if step and tag not in INLINE_TAGS:
            if text := " ".join("".join(pieces).split()):
                page.lines.append(Line(text, min(free, len(text)), blocks[-1]))
            pieces, free = [], 0
            blocks = [*blocks[-MOST_NESTED_BLOCKS:], tag] if step > 0 else blocks[:-1] or ["body"]
        controls += step * (tag in CONTROL_TAGS)
        piece = element.text if step > 0 else element.tail
        if piece and not (step > 0 and tag == "textarea"):
            pieces.append(piece)
            free += 0 if controls else len(piece.strip())
    return page

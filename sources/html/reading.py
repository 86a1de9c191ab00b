"""Puts the parts of an HTML page together as a document."""

from pathlib import PurePath

from lxml.html import HtmlElement

from goalgraph.domain.text import one_line
from goalgraph.sources.document import Content, Document
from goalgraph.sources.html import metadata
from goalgraph.sources.html.consent import remove_consent
from goalgraph.sources.html.main_text import main_text
from goalgraph.sources.html.probe import describe
from goalgraph.sources.html.tree import Line, label, outline, parse, pattern

PARSER_DEPTH = 2_048
LONGEST_NOTICE_CHARS = 400
LONGEST_PLACEHOLDER_CHARS = 40
"""Such as "Loading…", or the name of an app."""
MOST_TEXT_BESIDE_A_NOTICE = 200


def read_html(markup: str, content: Content) -> Document:
    root = parse(markup)
    base = metadata.base_url(root, content.location or content.url)
    canonical = metadata.canonical_url(root, base) if content.status is None else None
    banners = remove_consent(root)
    _show_fallbacks(root)
    page = outline(root)
    title = metadata.title(root) or one_line(PurePath(content.name).stem)
    facts = describe(root, page)
    products = metadata.products(metadata.linked_data(root))
    facts |= {"consent_banners": banners[:3]} if banners else {}
    facts |= {"products": len(products)} if products else {}

    has_notice = _remove_script_notices(root, page.lines)
    text = main_text(root, page, title)
    is_bare = _is_bare(page.lines, text, has_notice=has_notice)
    shown = next(filter(pattern("document_address").search, facts.get("embeds", ())), None)
    needs_script = has_notice or "script_sources" in facts or _has_code(root)
    onward = metadata.forwarded_to(root, base)
    is_short = len(text) < MOST_TEXT_BESIDE_A_NOTICE
    cut_off = f"{content.name} is nested too deeply to parse, so its end was left out."
    return Document(
        url=canonical or content.url,
        title=title,
        text=text,
        facts=facts,
        links=metadata.links(page, canonical or base),
        structured=products,
        warnings=[cut_off] if page.depth >= PARSER_DEPTH else [],
        obstacle="needs_javascript" if is_bare and needs_script and not shown else None,
        failure=_stands_for(content.name, shown, onward) if is_short else None,
    )


def _stands_for(name: str, embed: str | None, onward: str | None) -> str | None:
    if embed:
        return f"{name} only shows a document ({embed.split()[0]}). Read that document itself."
    return onward and f"{name} only forwards to {onward}. Read that address."


def _show_fallbacks(root: HtmlElement) -> None:
    """Some sites give a reader without JavaScript their whole text, in <noscript>."""
    for fallback in root.iterfind("body//noscript"):
        if len(label(fallback, 2 * LONGEST_NOTICE_CHARS)) == 2 * LONGEST_NOTICE_CHARS:
            fallback.tag = "div"


def _is_script_notice(text: str) -> bool:
    return (
        len(text) <= LONGEST_NOTICE_CHARS
        and "javascript" in text.casefold()
        and bool(pattern("script_demand").search(text))
    )


def _remove_script_notices(root: HtmlElement, seen: list[Line]) -> bool:
    """Returns whether the page asks for JavaScript."""
    notices = [one for one in root.iter("noscript") if _is_script_notice(label(one))]
    for notice in notices:
        notice.drop_tree()
    return bool(notices) or any(_is_script_notice(line.text) for line in seen)


def _is_bare(seen: list[Line], text: str, *, has_notice: bool) -> bool:
    said = [line.text for line in seen if line.free_chars and not _is_script_notice(line.text)]
    if has_notice:
        is_bare = len("".join(said).encode()) <= MOST_TEXT_BESIDE_A_NOTICE
    else:
        is_bare = len("".join(said).encode()) <= LONGEST_PLACEHOLDER_CHARS
    # The extractor may still have found the text, in the page's linked data or in its chrome.
    sentences = [line for line in text.split("\n") if line.endswith((".", "。"))]
    return is_bare and sum(map(len, sentences)) <= LONGEST_NOTICE_CHARS


def _has_code(root: HtmlElement) -> bool:
    return any("json" not in script.get("type", "") for script in root.iter("script"))

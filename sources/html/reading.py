"""Puts the parts of an HTML page together as a document."""

from pathlib import PurePath

from lxml.html import HtmlElement

from goalgraph.domain.goals.page import Link
from goalgraph.domain.text import one_line
from goalgraph.sources.document import NEXT_PAGE_UNREAD, Content, Document
from goalgraph.sources.html import addresses, metadata, partial
from goalgraph.sources.html.composing import compose
from goalgraph.sources.html.consent import remove_consent
from goalgraph.sources.html.probe import describe
from goalgraph.sources.html.tree import Line, Outline, label, outline, parse, pattern

PARSER_DEPTH = 2_048
LONGEST_NOTICE_CHARS = 400
LONGEST_PLACEHOLDER_CHARS = 40
"""Such as "Loading…", or the name of an app."""
MOST_TEXT_BESIDE_A_NOTICE = 200


def read_html(markup: str, content: Content) -> Document:
    root = parse(markup)
    url, base = _addresses(root, markup, content)
    banners = remove_consent(root)
    _show_fallbacks(root)
    page = outline(root)
    title = metadata.title(root) or one_line(PurePath(content.name).stem)
    facts = describe(root, page)
    linked = metadata.linked_data(root)
    products = metadata.products(linked)
    facts |= {"consent_banners": banners[:3]} if banners else {}
    facts |= {"products": len(products)} if products else {}

    has_notice = _remove_script_notices(root, page.lines)
    following = partial.next_page(root, base)
    has_others = partial.has_other_pages(root, page.lines, base)
    links = _links(page, base, following)
    left_out = list(partial.unloaded(root))
    composed = compose(root, page, title, products)
    text = composed.text
    is_bare = _is_bare(page.lines, text, has_notice=has_notice)
    shown = next(filter(pattern("document_address").search, facts.get("embeds", ())), None)
    needs_script = has_notice or "script_sources" in facts or _has_code(root)
    onward = metadata.forwarded_to(root, base)
    is_short = len(text) < MOST_TEXT_BESIDE_A_NOTICE
    if following:
        left_out.insert(0, f"{NEXT_PAGE_UNREAD} {following}")
    elif has_others:
        left_out.insert(0, "is one of several pages. The others were not read.")
    if partial.lacks_answers(linked, text):
        left_out.append("has answers that it had not loaded. Save it from your browser.")
    if page.depth >= PARSER_DEPTH:
        left_out.append("is nested too deeply to parse, so its end was left out.")
    return Document(
        url=url,
        title=title,
        text=text,
        facts=facts,
        links=links,
        structured=products,
        warnings=[f"{content.name} {note}" for note in (*left_out, *composed.left_out)],
        obstacle="needs_javascript" if is_bare and needs_script and not shown else None,
        failure=_stands_for(content.name, shown, onward) if is_short else None,
    )


def _addresses(root: HtmlElement, markup: str, content: Content) -> tuple[str, str]:
    """The one to cite, and the one at which its relative links start."""
    location = content.location or content.url
    if content.status is not None:
        original = addresses.original_of_amp(root, location)
        return original or content.url, metadata.base_url(root, location)
    source = addresses.saved_from(markup) or metadata.web_url(content.location or "", "")
    base = metadata.base_url(root, source or location)
    if source:
        return addresses.original_of_amp(root, source) or source, base
    declared = addresses.declared_address(root, base)
    return declared or content.url, declared or metadata.canonical_url(root, base) or base


def _links(page: Outline, base: str, following: str | None) -> list[Link]:
    links = metadata.links(page, base)
    if following is None or not following.startswith("http"):
        return links
    others = [link for link in links if link.url != following]
    return [Link(url=following, text="Next page"), *others[: metadata.MAX_LINKS - 1]]


def _stands_for(name: str, embed: str | None, onward: str | None) -> str | None:
    if embed:
        return f"{name} only shows a document ({embed.split()[0]}). Read that document itself."
    return onward and f"{name} only forwards to {onward}. Read that address."


def _show_fallbacks(root: HtmlElement) -> None:
    """Some sites give a reader without JavaScript their whole text, in <noscript>."""
    for fallback in root.iterfind("body//noscript"):
        is_long = len(label(fallback, 2 * LONGEST_NOTICE_CHARS)) == 2 * LONGEST_NOTICE_CHARS
        if is_long or fallback.xpath("boolean(.//main | .//*[@role='main' or @itemprop='text'])"):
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

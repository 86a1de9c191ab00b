"""Takes cookie and consent banners out of a page, so that none is taken for its text."""

from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from goalgraph.sources.html.tree import holds_content, is_called, label, names, pattern

MAX_BANNER_CHARS = 5_000
MAX_BUTTON_CHARS = 40
MOST_BUTTONS = 20
MOST_LEVELS = 4
"""How far above its button a banner's own element may stand."""

_BOX_TAGS = ("div", "section", "aside", "dialog", "form", "footer")


def remove_consent(root: HtmlElement) -> list[str]:
    """Returns the start of each banner's text."""
    removed = []
    for find in (_named, _around_buttons):
        for banner in list(find(root)):
            if root in banner.iterancestors():
                removed.append(label(banner))
                banner.drop_tree()
    return [text for text in removed if text]


def _named(root: HtmlElement) -> Iterator[HtmlElement]:
    """Outermost first, so that a banner goes as a whole."""
    return filter(_is_named_banner, root.iter(*_BOX_TAGS))


def _is_named_banner(element: HtmlElement) -> bool:
    """The name is not enough: a page may well be about consent, or say that it shows a banner."""
    is_dialog = element.tag == "dialog" or "dialog" in element.get("role", "")
    if not is_dialog and not is_called("consent_name", names(element)):
        return False
    if _holds_article(element):
        return False
    if not pattern("consent_topic").search(label(element, MAX_BANNER_CHARS)):
        return False
    if any(map(_is_consent_button, element.iter("button", "a", "input"))):
        return True
    # A section such as <section id="consent"> of an article on the law has no such button.
    is_section = element.tag == "section" or _is_in_article(element) or "section" in names(element)
    return not (is_dialog or is_section or holds_content(element))


def _around_buttons(root: HtmlElement) -> Iterator[HtmlElement]:
    buttons = filter(_is_consent_button, root.iter("button", "a", "input"))
    for button in islice(buttons, MOST_BUTTONS):
        for box in islice(button.iterancestors(), MOST_LEVELS):
            text = label(box, MAX_BANNER_CHARS)
            if len(text) == MAX_BANNER_CHARS or holds_content(box) or _is_in_article(box):
                break
            if "cookie" in text.casefold() and len(text) > 2 * MAX_BUTTON_CHARS:
                yield box
                break


def _holds_article(element: HtmlElement) -> bool:
    return next(element.iterdescendants("main", "article"), None) is not None


def _is_in_article(element: HtmlElement) -> bool:
    in_one = next(element.iterancestors("article"), None) is not None
    return in_one or element.tag == "article" or _holds_article(element)


def _is_consent_button(element: HtmlElement) -> bool:
    leads_away = element.tag == "a" and not element.get("href", "#").startswith(("#", "javascript"))
    if leads_away:
        return False
    text = element.get("value", "") if element.tag == "input" else label(element, MAX_BUTTON_CHARS)
    return len(text) < MAX_BUTTON_CHARS and bool(pattern("consent_button").search(text))

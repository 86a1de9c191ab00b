"""Keeps what a reader sees or can open, and takes out what they never see."""

import re
from itertools import islice

from lxml.html import HtmlElement

from goalgraph.sources.html.colours import look_alike
from goalgraph.sources.html.styles import CLEAR, Sheet, Style
from goalgraph.sources.html.tree import (
    UNSEEN_TAGS,
    holds_content,
    is_a,
    is_called,
    label,
    lineage,
    pattern,
    remove,
    walk,
)

FAR_PIXELS = 999
PANEL_LEVELS = 2
MOST_LEVELS = 30

_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,9})(px|pt|r?em|%|v[wh])?")
_PIXELS = {"em": 16, "rem": 16, "%": 0.16, "vw": 12, "vh": 12}
_CLIPPED = re.compile(
    r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:50|100)%\)|circle\(0|polygon\([0px%, ]*\)"
)
_FLATTENED = re.compile(r"scale[xy]?\(0\)|translate[xy]?\(-\d{4}")
_OFFSETS = (
    "left",
    "top",
    "right",
    "text-indent",
    "margin-left",
    "margin-top",
    "bottom",
    "inset-inline-start",
    "inset-block-start",
)
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")
_PASSED_OVER = UNSEEN_TAGS | {"nav", "select"}
_POINTERS = ("aria-controls", "data-target", "data-bs-target", "data-tab")
_TOGGLE = re.compile(r"= ?!")
"""As in Alpine's `open = !open`."""
_QUOTED_ID = re.compile(r"""['"]#?([\w-]+)['"]""")


def remove_unseen(
    root: HtmlElement, sheet: Sheet
) -> tuple[list[HtmlElement], dict[HtmlElement, str]]:
    """Returns the closed panels that were opened, and the start of what each hidden one said."""
    targets = _targets(root)
    is_on_white = root.find(".//link[@rel='stylesheet']") is None
    opened = [*root.iter("details"), *root.iterfind(".//*[@role='tabpanel']")]
    unseen: list[HtmlElement] = []
    shrunk: list[HtmlElement] = []

    def is_left_out(element: HtmlElement) -> bool:
        if element.tag in _PASSED_OVER or not (len(element) or element.text):
            return True
        style = sheet.concealing_style(element)
        blends_in = "color" in style and _blends_in(element, sheet, is_on_white=is_on_white)
        if blends_in or _is_out_of_sight(element, style):
            is_unseen = True
        elif _is_closed(element, style):
            is_unseen = not _is_panel(element, targets)
            if is_unseen and sheet.would_show(element):  # it may as well be a pop-up
                _open(element)
                return False
        else:
            shrunk.extend([element] if _is_tiny(style) else [])
            return False
        # Some sites hide everything until their scripts have run.
        if is_unseen and not (holds_content(element) and element.tag != "h1"):
            unseen.append(element)
            return True
        _open(element)
        opened.extend([] if is_unseen else [element])
        return False

    for _ in walk(root, is_left_out):
        pass
    texts = {one: label(one) for one in unseen if not is_a("reader_only_name", one)}
    for element in unseen:
        remove(element)
    texts |= {one: _remove_tiny_text(one, sheet) for one in shrunk if not holds_content(one)}
    return opened, texts


def _targets(root: HtmlElement) -> set[str]:
    """The ids that a tab or a button points at."""
    found = set()
    for control in root.iter("a", "button", "li", "summary", "h2", "h3", "h4", "div"):
        if control.tag == "a" and control.get("href", "").startswith("#"):
            found.add(control.get("href", "")[1:])
        for name in _POINTERS:
            if value := control.get(name):
                found.update(value.replace("#", "").split())
        found.update(_QUOTED_ID.findall(control.get("onclick", "")))
    return found


def _pixels(value: str | None) -> float | None:
    length = _LENGTH.fullmatch(value) if value else None
    return float(length[1]) * _PIXELS.get(length[2], 1) if length else None


def _is_at_most(pixels: float, style: Style, *properties: str) -> bool:
    sizes = (_pixels(style.get(name)) for name in properties)
    return any(size is not None and size <= pixels for size in sizes)


def _is_out_of_sight(element: HtmlElement, style: Style) -> bool:
    if is_called("reader_only_name", element.get("class", "")):
        return "not-sr-only" not in element.get("class", "")
    return bool(style) and (
        _is_at_most(-FAR_PIXELS, style, *_OFFSETS)
        or (
            style.get("position") in ("absolute", "fixed")
            and (_pixels(style.get("left")) or 0) > 5_000
        )
        or (style.get("text-indent") in ("100%", "-100%") and style.get("overflow") == "hidden")
        or style.get("filter") in ("opacity(0)", "opacity(0%)")
        or bool(_CLIPPED.match(style.get("clip") or style.get("clip-path", "")))
        or bool(_FLATTENED.search(style.get("transform", "")) and "transition" not in style)
    )


def _is_closed(element: HtmlElement, style: Style) -> bool:
    if element.get("hidden") is not None or style.get("display") == "none":
        return True
    classes = element.get("class", "")
    if is_called("hidden_name", classes) and "display" not in style:
        return not _SHOWN_WHEN_WIDE.search(classes)
    if not style:
        return False
    is_cropped = style.get("overflow", style.get("overflow-y")) in ("hidden", "clip")
    # A frame for a picture has no height of its own, and a fade starts from nothing.
    has_frame = is_cropped and next(element.iter("img", "iframe", "video"), None) is not None
    fades_in = any(name.startswith(("transition", "animation", "transform")) for name in style)
    fades_in = fades_in or any(name.startswith(("data-w-", "data-aos")) for name in element.attrib)
    sizes = ("height", "width", "max-height", "max-width")
    return (
        style.get("visibility") in ("hidden", "collapse")
        or style.get("content-visibility") == "hidden"
        or (_is_at_most(0.02, style, "opacity") and not fades_in)
        or (is_cropped and not has_frame and _is_at_most(1, style, *sizes))
    )


def _is_panel(element: HtmlElement, targets: set[str]) -> bool:
    if is_a("dialog_name", element):
        return False
    before = element.getprevious()
    return (
        element.get("hidden") == "until-found"
        or element.get("id") in targets
        or (before is not None and _is_switch(before))
        or _has_read_more(element)
        or _is_slide(element)
        or (
            element.tag not in ("span", "p")
            and any(is_a("panel_name", one) for one in lineage(element, PANEL_LEVELS))
        )
        or is_a("panel_name", element)
    )


def _is_slide(element: HtmlElement) -> bool:
    """One of a row of like boxes, each with a heading, that are shown in turn."""
    kind = element.get("class", "").split()[:1]
    if not kind or next(element.iterdescendants("h2", "h3", "h4"), None) is None:
        return False
    near = (*islice(element.itersiblings(), 4), *islice(element.itersiblings(preceding=True), 4))
    return sum(one.get("class", "").split()[:1] == kind for one in near) > 1


def _is_switch(element: HtmlElement) -> bool:
    """A button that says that it opens something, alone or in a heading."""
    return any(
        one.get("aria-expanded") == "false"
        or _TOGGLE.search(one.get("@click") or one.get("x-on:click", ""))
        or (one.tag == "button" and is_a("panel_name", one))
        for one in (element, *element[:1])
    )


def _has_read_more(element: HtmlElement) -> bool:
    """Whether a control for the rest of a text stands right after it, or after its paragraph."""
    after = (one.getnext() for one in lineage(element, int(element.tag == "span")))
    return any(
        (one.tag == "button" or (one.tag == "a" and one.get("href", "#").startswith("#")))
        and pattern("read_more_label").match(label(one))
        for one in after
        if one is not None
    )


def _open(element: HtmlElement) -> None:
    for name in ("hidden", "style", "aria-hidden"):
        element.attrib.pop(name, None)


def _blends_in(element: HtmlElement, sheet: Sheet, *, is_on_white: bool) -> bool:
    """Whether its text has the colour of what is behind it."""
    style = sheet.style(element)
    if not (element.text or "").strip() and any(
        "color" in sheet.style(one) for one in element[:20]
    ):
        return False
    colour = style["color"][:60]
    if CLEAR.fullmatch(colour):
        return not any(name.startswith("background") for name in style)  # a gradient may fill it
    for one in lineage(element, MOST_LEVELS):
        outer = sheet.style(one)
        if "background-image" in outer or "position" in outer or _is_painted(one):
            return False
        if behind := outer.get("background-color") or outer.get("background"):
            return look_alike(behind, colour) and (is_on_white or one is element)
    return is_on_white and look_alike(colour, "white")


def _is_painted(element: HtmlElement) -> bool:
    return bool(element.get("bgcolor") or element.get("background"))


def _is_tiny(style: Style) -> bool:
    return bool(style) and (
        _is_at_most(2, style, "font-size") or style.get("font", "").startswith(("0/", "0 "))
    )


def _remove_tiny_text(element: HtmlElement, sheet: Sheet) -> str:
    """A row of boxes may have no size only to close the gaps, while each box sets its own."""

    def has_own_size(one: HtmlElement) -> bool:
        size = sheet.style(one).get("font-size", "")
        return one is not element and bool(size) and not re.search(r"\d(?:%|em)$", size)

    removed = []
    for event, one in walk(element, has_own_size):
        if event == "start":
            removed.append(one.text or "")
            one.text = None
        elif one is not element:
            removed.append(one.tail or "")
            one.tail = " "
    return " ".join("".join(removed).split())

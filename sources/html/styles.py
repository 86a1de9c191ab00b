"""What a page's own styles say of its elements, as far as that decides whether text is seen."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter

from cssselect import HTMLTranslator, SelectorError
from cssselect.xpath import XPathExpr
from lxml import etree
from lxml.html import HtmlElement

from goalgraph.sources.html import css
from goalgraph.sources.html.colours import look_alike

MOST_RULES = 20_000
MOST_STATES = 200
MOST_TRIALS = 300_000
"""Of a selector on an element."""
MOST_COMBINATORS = 3

Style = dict[str, str]

_DECLARATION = re.compile(
    r"(?:^|;)\s*+(display|visibility|opacity|font-size|font|position|left|top|right|text-indent"
    r"|margin-left|margin-top|clip|clip-path|(?:max-)?(?:width|height)|overflow(?:-y)?|transform"
    r"|color|background(?:-color|-image)?|text-decoration(?:-line)?|animation(?:-name)?|transition"
    r"|bottom|inset-(?:inline|block)-start|content-visibility|filter|vertical-align)"
    r"\s*+:([^;!]*+)(!?)"
)
_NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
_TAG = re.compile(r"[a-z][a-z\d]*")
_COMBINATOR = re.compile(r"\s*[>+~]\s*|\s+")
_ARGUMENTS = re.compile(r"(?<!\\)(?:\([^()]*\)|\[[^\[\]]*\])")
_PSEUDO_ELEMENT = re.compile(r"::|(?<!\\):(?:before|after|first-l)")
_CONCEALING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hid|col)|line-through|clip(?:-path)?\s*:|scale[xy]?\(0\)"
    r"|opacity\s*:\s*0?\.?0|font(?:-size)?\s*:\s*(?:0?\.[01]|[012](?:p|(?![\d.er])))"
    r"|(?:width|height)\s*:\s*(?:0(?!\.)|1px)|[:(]\s*-(?:\d{3}|\d\d(?:r?em|v))|left\s*:\s*\d{4}"
    r"|opacity\(0|text-indent\s*:\s*100%"
)
CLEAR = re.compile(r"transparent|rgba?\(.*(?:(?:,.*){2},|/)\s*0\)|#(?:\w{6}00|\w{3}0)")
_SHOWING = re.compile(r"display\s*:\s*(?!none|\s)|visibility\s*:\s*visible|max-height\s*:\s*[1-9n]")


@dataclass(frozen=True)
class _Rule:
    selector: str
    body: str
    order: int
    names: frozenset[str]
    """The classes and ids that it asks for."""

    @property
    def weight(self) -> tuple[int, int, int]:
        return self.selector.count("#"), len(self.names), self.order


class Sheet:
    """Matching is slow, so the cascade is worked out only for elements that a rule may conceal."""

    def __init__(self, root: HtmlElement) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self._concealing: dict[str, list[_Rule]] = defaultdict(list)
        self._styles: dict[HtmlElement, Style] = {}
        self._trials = 0
        self._used = {
            f".{name}"
            for names in root.xpath("//@class", smart_strings=False)
            for name in names.split()
        }
        self._used |= {f"#{name}" for name in root.xpath("//@id", smart_strings=False)}
        text = "\n".join(one.text or "" for one in root.iter("style") if _is_for_screen(one))
        inline = ";".join(root.xpath("//@style", smart_strings=False))
        text = css.with_variables(css.without_comments(text), inline)
        self.strikes = "line-through" in text
        for order, (selector, body) in enumerate(islice(css.rules(text), MOST_RULES)):
            self._add(selector, body, order)

    def _add(self, selector: str, body: str, order: int) -> None:
        bare = _ARGUMENTS.sub("", selector)
        names = _names(bare)
        if (names and self._used.isdisjoint(names)) or _PSEUDO_ELEMENT.search(bare):
            return
        subject = _COMBINATOR.split(bare)[-1]
        rule = _Rule(selector, body.lower(), order, frozenset(names))
        own = [name for name in _names(subject) if name in self._used]
        key = own[0] if own else tag[0] if (tag := _TAG.match(subject)) else "*"
        self._rules[key].append(rule)
        may_match = rule.names <= self._used
        if may_match and (_CONCEALING.search(rule.body) or (own and _may_blend_in(rule.body))):
            self._concealing[key].append(rule)

    def concealing_style(self, element: HtmlElement) -> Style:
        """Its style, if that may hide or strike out its text. Otherwise nothing."""
        inline = _inline(element)
        is_suspect = inline and ("color" in inline or _CONCEALING.search(inline))
        if is_suspect or any(self._matching(self._concealing, element)):
            return self.style(element)
        return {}

    def style(self, element: HtmlElement) -> Style:
        if element not in self._styles:
            rules = sorted(self._matching(self._rules, element), key=lambda rule: rule.weight)
            bodies = [rule.body for rule in rules] + [_inline(element)]
            declared = sorted(chain.from_iterable(map(_declarations, bodies)), key=itemgetter(2))
            self._styles[element] = {name: value for name, value, _ in declared}
        return self._styles[element]

    def would_show(self, element: HtmlElement) -> bool:
        """Whether a rule shows it in another state, as `.panel.open` or `:checked + .panel` do."""
        keys = _keys(element)[2:]
        rules = chain.from_iterable(self._rules.get(key, ()) for key in keys)
        return any(
            rule.selector not in keys and _SHOWING.search(rule.body)
            for rule in islice(rules, MOST_STATES)
        )

    def _matching(self, index: dict[str, list[_Rule]], element: HtmlElement) -> Iterator[_Rule]:
        for key in _keys(element) if index else ():
            for rule in index.get(key, ()):
                if self._trials > MOST_TRIALS:
                    return
                self._trials += 1
                if rule.selector == key or (
                    rule.names <= self._used
                    and _declarations(rule.body)
                    and _matcher(rule.selector)(element)
                ):
                    yield rule


def _keys(element: HtmlElement) -> list[str]:
    keys = ["*", str(element.tag), *(f".{name}" for name in element.get("class", "").split())]
    return [*keys, f"#{identifier}"] if (identifier := element.get("id")) else keys


@lru_cache(maxsize=2_048)
def _declarations(text: str) -> list[tuple[str, str, bool]]:
    """Each property, its value, and whether it is `!important`."""
    return [(name, value.strip(), bool(mark)) for name, value, mark in _DECLARATION.findall(text)]


def _names(selector: str) -> list[str]:
    """Tailwind's class `md:block` is written with a backslash there."""
    return [name.replace("\\", "") for name in _NAME.findall(selector)]


def _inline(element: HtmlElement) -> str:
    style = element.get("style", "")
    if element.tag == "font" and (colour := element.get("color")):
        style = f"color:{colour};{style}"
    return css.without_comments(style).lower() if style else ""


def _may_blend_in(body: str) -> bool:
    style = {name: value for name, value, _ in _declarations(body)} if "color" in body else {}
    if not (colour := style.get("color")):
        return False
    behind = style.get("background-color") or style.get("background", "white")
    return bool(CLEAR.fullmatch(colour[:60])) or look_alike(colour, behind)


def _is_for_screen(style: HtmlElement) -> bool:
    in_fallback = next(style.iterancestors("noscript"), None) is not None
    return not in_fallback and css.holds_on_desktop(style.get("media", ""))


class _Upwards(HTMLTranslator):
    """Writes a selector as a test of one element, where cssselect would search the whole page."""

    def xpath_descendant_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"ancestor::{left}")

    def xpath_child_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"parent::{left}")

    def xpath_direct_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"preceding-sibling::*[1]/self::{left}")

    def xpath_indirect_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"preceding-sibling::*[position() < 20]/self::{left}")


@lru_cache(maxsize=2_048)
def _matcher(selector: str) -> Callable[[HtmlElement], object]:
    try:
        if len(_COMBINATOR.findall(selector)) <= MOST_COMBINATORS and "|" not in selector:
            return etree.XPath(_Upwards().css_to_xpath(selector, prefix="self::"))
    except (SelectorError, etree.XPathError):
        pass  # a browser too passes over a selector that it does not know
    return lambda _: False

"""Chooses the blocks that make a page's main text.

trafilatura finds the prose. The words and their order are the page's own, so that a table, a closed
tab or the part after an advert stands where the reader finds it.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from lxml import etree
from lxml.html import HtmlElement

from goalgraph.sources.html.markdown import Block
from goalgraph.sources.html.tree import Outline, is_a, label, lineage, pattern

MOST_ELEMENTS = 30_000
MOST_LEVELS = 200
"""Past either of these, trafilatura takes minutes or overflows the stack."""
MOST_COMPARED = 500_000_000
"""Blocks times letters."""
PROBE_LETTERS = 24
MOST_PROBES = 6
SHORTEST_PROSE = 60
FEWEST_MATCHED = 0.6
"""Of what trafilatura found. Below it, the text was in the page's linked data."""


def main_blocks(
    root: HtmlElement, page: Outline, blocks: list[Block], panels: list[HtmlElement]
) -> tuple[set[Block], list[Block]]:
    """Those of `blocks` that are main text, and any main text that is in none of them."""
    inside = set(page.elements)
    content = [block for block in blocks if block.element in inside]
    is_huge = page.depth > MOST_LEVELS or len(page.elements) > MOST_ELEMENTS
    found = [] if is_huge else _extracted(root)
    known = letters("".join(found))
    if not known or len(known) * len(blocks) > MOST_COMPARED:
        return set(content), []
    chosen = _matching(blocks, {letters(text) for text in found}, known, inside)
    unmatched = []
    if sum(len(letters(block.text)) for block in chosen) < FEWEST_MATCHED * len(known):
        shown = letters("".join(block.text for block in blocks))
        texts = (text for text in found if not _occurs(letters(text), shown, is_free=True))
        unmatched = [Block(text, root) for text in texts]
    added = {*_continuation(content, chosen), *filter(_is_data, content)}
    added.update(_within(content, [*panels, *_order_forms(page), *_after_adverts(page, chosen)]))
    said = "".join(letters(block.text) for block in blocks if block in chosen)
    added = {
        one for one in added if len(one.text) < SHORTEST_PROSE or letters(one.text) not in said
    }
    kept = {*chosen, *added, *_headings_of(content, added - chosen)}
    return {one for one in kept if not pattern("advert_label").fullmatch(one.text)}, unmatched


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _extracted(root: HtmlElement) -> list[str]:
    # trafilatura tries urllib3's SOCKS support as it is imported, for its own downloader.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    from trafilatura import bare_extraction
    from trafilatura.settings import Document

    etree.strip_attributes(root, "colspan", "rowspan")  # it would fill in every spanned cell
    document = bare_extraction(root, include_comments=False)
    return list(filter(None, _texts(document.body))) if isinstance(document, Document) else []


def _texts(element: etree._Element) -> Iterator[str]:
    if element.tag in ("body", "div", "list", "table", "row", "quote") and len(element):
        yield (element.text or "").strip()
        for child in element:
            yield from _texts(child)
            yield (child.tail or "").strip()
    else:
        yield " ".join(" ".join(element.itertext()).split())


def _matching(
    blocks: list[Block], whole: set[str], known: str, inside: set[HtmlElement]
) -> set[Block]:
    """A short text that recurs counts only among the blocks that are kept."""
    keys = [letters(block.text) for block in blocks]
    in_content = {key for key, block in zip(keys, blocks, strict=True) if block.element in inside}
    is_long = [len(key) >= PROBE_LETTERS for key in keys]
    is_found = [
        (block.element in inside or key not in in_content or block.mark == "# ")
        and (key in whole or _occurs(key, known, is_free=block.is_free))
        for key, block in zip(keys, blocks, strict=True)
    ]
    places = [place for place, found in enumerate(is_found) if found and is_long[place]]
    if not places:
        return {block for block, found in zip(blocks, is_found, strict=True) if found}
    kept, counts = set(places), Counter(keys)
    for order, step in ((range(len(blocks)), -1), (reversed(range(len(blocks))), 1)):
        for place in order:
            is_placed = places[0] < place < places[-1] or counts[keys[place]] == 1
            # Above the main heading stand the breadcrumbs, which repeat its words.
            is_next = place + step in kept and (step < 0 or blocks[place + step].mark != "# ")
            if is_found[place] and (is_next or (is_placed and keys[place] in whole)):
                kept.add(place)
    return set(_each_once([blocks[place] for place in sorted(kept)], known))


def _occurs(key: str, known: str, *, is_free: bool) -> bool:
    if len(key) < 2 * PROBE_LETTERS or not is_free:
        return len(key) > 1 and (is_free or len(key) >= PROBE_LETTERS) and key in known
    step = max(PROBE_LETTERS, len(key) // MOST_PROBES)
    starts = range(0, len(key) - PROBE_LETTERS + 1, step)
    return 2 * sum(key[start : start + PROBE_LETTERS] in known for start in starts) > len(starts)


def _each_once(blocks: list[Block], known: str) -> Iterator[Block]:
    """Without the pull quotes and teasers that repeat the text."""
    seen: Counter[str] = Counter()
    for block in sorted(blocks, key=lambda one: one.mark != "# "):
        key = letters(block.text)
        seen[key] += 1
        if seen[key] == 1 or seen[key] <= known.count(key):
            yield block


def _continuation(content: list[Block], chosen: set[Block]) -> Iterator[Block]:
    """Prose that is set like the prose that was found, as the part after an advert is."""
    prose = [one for one in content if one.is_free and len(one.text) >= SHORTEST_PROSE]
    settings = {one: _setting(one.element) for one in prose if one.element.tag == "p"}
    found = Counter(setting for one, setting in settings.items() if one in chosen)
    if not found:
        return
    ((usual, _),) = found.most_common(1)
    holders = {one.element.getparent() for one, setting in settings.items() if setting == usual}
    holders -= {one.element.getparent() for one in chosen}
    for block in content:
        if block.is_free and not holders.isdisjoint(lineage(block.element, 2)):
            yield block


def _setting(paragraph: HtmlElement) -> tuple[object, ...]:
    """Its article, and the tag and first class of each box between the two."""
    path: list[object] = []
    for box in islice(paragraph.iterancestors(), MOST_LEVELS):
        if box.tag in ("article", "main"):
            return (*path, box)
        path.append((box.tag, *box.get("class", "").split()[:1]))
    holder = paragraph.getparent()
    return tuple(path) if holder is not None and holder.get("class") else (holder,)


def _after_adverts(page: Outline, chosen: set[Block]) -> Iterator[HtmlElement]:
    """Each box of paragraphs that only an advert parts from the main text."""
    holders = {box for block in chosen for box in lineage(block.element, 3)}
    for advert in page.elements:
        before, after = advert.getprevious(), advert.getnext()
        if before in holders and after is not None and is_a("advert_name", advert):
            prose = [
                one
                for one in islice(after.iter("p"), MOST_PROBES)
                if len(label(one)) >= SHORTEST_PROSE
            ]
            if prose and after not in holders and after.find(".//form") is None:
                holders.add(after)
                yield after


def _is_data(block: Block) -> bool:
    """An extractor looks for prose, and so may pass over a data sheet."""
    return (
        block.kind == "table"
        and block.text.count("\n") > 1
        and 3 * block.linked_chars < len(block.text)
        and bool(re.search(r"[\d✓✗✔✘]|\| (?:Yes|No) \|", block.text))
        and next(block.element.iter("select", "textarea"), None) is None
        and not any(is_a("other_products_name", one) for one in lineage(block.element, 3))
    )


def _order_forms(page: Outline) -> list[HtmlElement]:
    """An extractor drops forms, and a shop's order form may hold the heading and a feature list."""
    heading = next((one for one in page.elements if one.tag == "h1"), None)
    form = None if heading is None else next(heading.iterancestors("form"), None)
    lists = () if form is None else form.iter("ul")
    return [one for one in lists if next(one.iter("a", "input", "button"), None) is None]


def _within(content: list[Block], boxes: Iterable[HtmlElement]) -> Iterator[Block]:
    parts: set[HtmlElement] = set()
    for box in boxes:
        if box not in parts:
            parts.update(box.iter())
    return (block for block in content if block.element in parts and block.is_free)


def _headings_of(content: list[Block], chosen: set[Block]) -> Iterator[Block]:
    """Those that stand right above one of the chosen."""
    for block, below in pairwise(content):
        if block.kind == "heading" and below in chosen and below.kind != "heading":
            yield block

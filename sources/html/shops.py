"""Tells a product's own price from those of the other products on its page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from goalgraph.sources.html.figures import AMOUNT, LONGEST_PRICE_CHARS
from goalgraph.sources.html.markdown import Block
from goalgraph.sources.html.tree import is_a, lineage, pattern

CARD_LEVELS = 6
LONGEST_CARD_CHARS = 300
MOST_BLOCKS_BELOW = 25
MOST_BLOCKS_ABOVE = 3
MOST_OTHER_LETTERS = 24
"""Beside the amount in a price's own line, such as "incl. VAT" or "a month"."""

_MONTHLY = re.compile(r"(?:/ ?|\b(?:a|per) )mo(?:nth)?\b", re.IGNORECASE)
_FORMER = re.compile(
    rf"^(?:{pattern('former_price_label').pattern})\W{{1,2}}?(?:{AMOUNT.pattern})\W{{0,2}}?(?:now\W\s?)",
    re.IGNORECASE,
)


@dataclass
class Prices:
    own: Block | None = None
    """The price of what the page is about, labelled."""
    repeats: list[Block] = field(default_factory=list)
    """The blocks that it stands for."""
    cards: list[list[Block]] = field(default_factory=list)
    """Each other thing with a price: an accessory, or an entry of a list."""


def find_prices(blocks: list[Block], heading: Block | None) -> Prices:
    """`blocks` is the page's content, without its menus."""
    tags = [block for block in blocks if _is_price_tag(block)]
    if not tags:
        return Prices()
    cards = _cards(blocks, tags, heading)
    in_cards = {block for card in cards for block in card}
    free = set(tags) - in_cards
    near = [block for block in _beside(blocks, heading, in_cards) if block in free]
    if not near and len(cards) == 1 and not _is_called_related(cards[0][0]):  # led by its maker
        near = [block for block in _beside(blocks, heading, in_cards) if block in tags]
        cards, free = ([], set(tags)) if near else (cards, free)
    if not near and len({_stated(block) for block in free}) == 1 and not cards:
        near = [block for block in tags if _is_named_price(block)]
    if not near:
        return Prices(
            cards=cards + [[block] for block in tags if block in free and _is_named_price(block)]
        )
    if _MONTHLY.search(near[0].text) and not _is_named_price(near[0]):  # an instalment
        near = list(filter(_is_named_price, near)) or near
    price = _stated(near[0])
    repeats = [block for block in tags if block in free and _stated(block) == price]
    # One that goes on to a saving or the postage says more than the price.
    repeats = [one for one in repeats if not pattern("side_price_words").search(one.text, 4)]
    return Prices(Block(f"Price: {price}", near[0].element), repeats, cards)


def other_products(blocks: list[Block], prices: Prices) -> list[Block]:
    """The blocks about what is sold beside the page's subject."""
    found = [block for section in _sections_of_others(blocks) for block in section]
    if prices.own:
        found += (block for card in prices.cards if _is_for_another_page(card) for block in card)
        found += filter(_is_linked_offer, blocks)
    if found:
        found += (block for block in blocks if _is_called_related(block))
    return list(dict.fromkeys(found))


def _is_linked_offer(block: Block) -> bool:
    """Nothing but a link and an amount."""
    if not block.linked_chars or len(block.text) > LONGEST_PRICE_CHARS:
        return False
    rest = AMOUNT.sub("", block.text)
    return (
        rest != block.text
        and any(map(str.isalpha, rest))
        and len(rest.strip(" -–—:")) <= block.linked_chars
    )


def _sections_of_others(blocks: list[Block]) -> Iterator[list[Block]]:
    """Short lines with prices, under a heading such as "Often bought together"."""
    end = 0
    for place, title in enumerate(blocks):
        if place < end or title.kind != "heading" or title.mark == "# ":
            continue
        if pattern("other_products_heading").search(title.text):
            section = [title]
            for block in blocks[place + 1 : place + 4 * MOST_BLOCKS_BELOW]:
                is_next = (
                    block.kind == "heading" and block.is_free and len(block.mark) <= len(title.mark)
                )
                if is_next or len(block.text) > LONGEST_PRICE_CHARS:
                    break
                section.append(block)
            end = place + len(section)
            if any(AMOUNT.search(block.text) for block in section):
                yield section


def _is_for_another_page(card: list[Block]) -> bool:
    """Unlike one of a page's own plans or sizes, it is named by a link or called related."""
    around = (one for block in card for one in lineage(block.element, CARD_LEVELS))
    return (
        not card[0].is_free
        or any(is_a("other_products_name", one) for one in around)
        or any(block.kind == "heading" and not block.is_free for block in card)
    )


def _stated(block: Block) -> str:
    """Without its label or a saving, and once where a page has it twice for different screens."""
    labels = pattern("price_label").pattern
    text = re.sub(
        rf"^(?:(?:{labels})\b\W??[\s:：]*)+", "", " ".join(block.text.split()), flags=re.IGNORECASE
    )
    text = _FORMER.sub("", text)
    text = pattern("side_price_words").split(text)[0].rstrip(" (+,;·|-–")
    return re.sub(r"^(.{3,}?) ?\1$", r"\1", text)


def _is_named_price(block: Block) -> bool:
    holder = block.element if block.opener is None else block.opener
    return any(is_a("price_name", one) for one in lineage(holder, 2))


def _is_price_tag(block: Block) -> bool:
    if len(block.text) > LONGEST_PRICE_CHARS or not AMOUNT.search(block.text):
        return False
    holder = block.element if block.opener is None else block.opener
    is_aside = any(is_a("side_price_name", one) for one in lineage(holder, 2))
    if (
        block.kind == "table"
        or is_aside
        or pattern("not_a_price").search(AMOUNT.split(block.text)[1])
    ):
        return False
    stated = _stated(block)
    if not AMOUNT.search(stated):
        return False
    others = sum(map(str.isalpha, AMOUNT.sub("", stated)))
    leads = AMOUNT.match(stated) or (_is_named_price(block) and others <= MOST_OTHER_LETTERS // 4)
    is_marked = _is_named_price(block) or stated != block.text
    return bool(leads) and others <= (MOST_OTHER_LETTERS if is_marked else MOST_OTHER_LETTERS // 3)


def _beside(blocks: list[Block], heading: Block | None, in_cards: set[Block]) -> list[Block]:
    """What follows the main heading, up to a section of its own; then what leads up to it."""
    if heading not in blocks:
        return []
    place = blocks.index(heading)
    below: list[Block] = []
    for block in blocks[place + 1 : place + MOST_BLOCKS_BELOW]:
        is_subtitle = not below or _is_price_tag(block) or block in in_cards
        if block.mark in ("## ", "### ") and not is_subtitle:
            break
        below.append(block)
    above = blocks[max(0, place - MOST_BLOCKS_ABOVE) : place]
    return below + [block for block in above if block.is_free and _is_named_price(block)]


def _cards(blocks: list[Block], tags: list[Block], heading: Block | None) -> list[list[Block]]:
    """The smallest box around each price that also names something, where it is one of several."""
    held: dict[HtmlElement, list[Block]] = {}
    for tag in tags:
        held.update((box, []) for box in lineage(tag.element, CARD_LEVELS))
    for block in blocks:
        for box in lineage(block.element, CARD_LEVELS + 2):
            if box in held:
                held[box].append(block)
    alike: dict[object, dict[HtmlElement, list[Block]]] = defaultdict(dict)
    for tag in tags:
        for box in lineage(tag.element, CARD_LEVELS):
            card = held[box]
            if len(card) > MOST_BLOCKS_BELOW or heading in card:
                break
            if sum(len(block.text) for block in card) > LONGEST_CARD_CHARS:
                break
            if any(map(_is_name, card[: card.index(tag)])):
                alike[box.tag, *box.get("class", "").split()[:1]][box] = card
                break
    return [
        card
        for group in alike.values()
        for card in group.values()
        if len(group) > 1 or _is_called_related(card[0]) or not card[0].is_free
    ]


def _is_name(block: Block) -> bool:
    is_label = re.fullmatch(rf"(?:{pattern('price_label').pattern})\W*", block.text, re.IGNORECASE)
    is_part = is_label or AMOUNT.search(block.text) or _is_named_price(block)
    return block.kind == "heading" or not is_part


def _is_called_related(block: Block) -> bool:
    return any(is_a("other_products_name", one) for one in lineage(block.element, CARD_LEVELS))

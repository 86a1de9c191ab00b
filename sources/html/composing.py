"""Puts a page's text in order: its heading and price, its main text, then the replies."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from lxml.html import HtmlElement

from goalgraph.sources.html import offers, shops, threads
from goalgraph.sources.html.figures import mend_figures
from goalgraph.sources.html.main_text import letters, main_blocks
from goalgraph.sources.html.markdown import Block, joined, read_blocks
from goalgraph.sources.html.styles import Sheet
from goalgraph.sources.html.tables import Tables, adopt_roles, flatten_inner_tables, spell_icons
from goalgraph.sources.html.tree import Outline, lineage, pattern, words_of
from goalgraph.sources.html.visibility import remove_unseen

SHORTEST_OPENING = 80
SHORTEST_ARTICLE = 500
SHORTEST_HIDDEN_PASSAGE = 190
SHORTEST_HIDDEN_NOTE = 40
"""Less is a menu's or a button's label, and not worth a note."""


@dataclass(frozen=True)
class Composed:
    text: str
    left_out: list[str]
    """Each completes a sentence that starts with the page's name."""


def compose(
    root: HtmlElement, page: Outline, title: str, products: list[dict[str, Any]]
) -> Composed:
    inside = set(page.elements)
    sheet = Sheet(root)
    adopt_roles(root)
    flatten_inner_tables(root)
    with_mute_icons = spell_icons(root)
    panels, hidden = remove_unseen(root, sheet)
    mend_figures(root, sheet)
    tables = Tables()
    blocks = read_blocks(root, tables)
    posts = threads.find_posts(root, blocks)
    chosen, elsewhere = main_blocks(root, page, blocks, panels)

    heading = _main_heading(blocks, inside, title)
    replies = _replies(posts, blocks, chosen, heading)
    in_replies = {block for post in replies for block in post.blocks}
    chosen -= in_replies
    shown = inside | _buy_boxes(page, heading)
    content = [one for one in blocks if one.element in shown and one not in in_replies]
    prices = shops.find_prices(content, heading)
    others = shops.other_products(content, prices)
    chosen.update(block for card in prices.cards for block in card)
    chosen.difference_update(prices.repeats, others)

    body = [block for block in blocks if block in chosen] + elsewhere
    if not prices.own and body:
        stated = offers.declared_price(products, heading.text if heading else title, body)
        prices.own = Block(f"Price: {stated}", (heading or body[0]).element) if stated else None
    # The title is stored beside the text, so a heading that repeats it is added only to a price.
    if heading and (prices.own or _is_missing(heading, blocks, chosen, title)):
        body = [heading, *filter(None, [prices.own]), *(one for one in body if one is not heading)]
    elif prices.own:
        body.insert(0, prices.own)
    if len(body) > 1 and body[-1].kind == "heading" and len(body[-1].text) < SHORTEST_OPENING:
        body.pop()  # what it headed was left out, or follows as the replies

    left_out = []
    if others:
        left_out.append("also prices other products, which were left out.")
    around = {box for block in body for box in lineage(block.element, 1)}
    around.update(block.element for post in replies for block in post.said)
    if any(_is_worth_noting(element, text, around) for element, text in hidden.items()):
        left_out.append("holds text that is hidden from its readers, which was left out.")
    if any(block.element in with_mute_icons for block in body):
        left_out.append("has icons or pictures with no label in a table, so those cells are empty.")
    if not replies and _counts_replies(blocks, chosen):
        left_out.append("says that it has replies, but none was found in it.")
    if tables.room < 0:
        left_out.append("has a table with too many merged cells, so its columns may not line up.")
    return Composed(joined([*body, *_written_out(replies)]), left_out)


def _is_worth_noting(hidden: HtmlElement, text: str, around: set[HtmlElement]) -> bool:
    """A sentence among the main text, or a passage anywhere in an article. Menus are neither."""
    if len(text) >= SHORTEST_HIDDEN_PASSAGE and list(hidden.iterancestors("article", "main")):
        return True
    return len(text.encode()) >= SHORTEST_HIDDEN_NOTE and not around.isdisjoint(lineage(hidden, 2))


def _counts_replies(blocks: list[Block], chosen: set[Block]) -> bool:
    """Whether a heading such as "12 comments" has none of the main text under it."""
    below = takewhile(lambda one: one not in chosen or one.kind == "heading", reversed(blocks))
    return any(one.kind == "heading" and pattern("reply_count").match(one.text) for one in below)


def _buy_boxes(page: Outline, heading: Block | None) -> set[HtmlElement]:
    """A product's price may stand in its own header, or in a box beside it with a button."""
    above = set() if heading is None else set(heading.element.iterancestors("header"))
    beside = (
        part
        for part in page.chrome
        if part.tag == "aside"
        and part.find(".//button") is not None
        and part.find(".//a") is None
        and next(part.iterancestors("main"), None) is not None
    )
    return {element for part in (*above, *beside) for element in part.iter()}


def _main_heading(blocks: list[Block], inside: set[HtmlElement], title: str) -> Block | None:
    headings = [block for block in blocks if block.mark == "# "]
    ranked = [one for one in headings if one.element in inside and one.is_free][:1]
    ranked += [
        one
        for one in headings
        if one.element in inside or letters(title).startswith(letters(one.text))
    ]
    return next(
        (one for one in ranked if letters(one.text) in letters(title)),
        ranked[0] if ranked else None,
    )


def _is_missing(heading: Block, blocks: list[Block], chosen: set[Block], title: str) -> bool:
    leads_up = not chosen.isdisjoint(blocks[blocks.index(heading) :])
    return heading not in chosen and leads_up and letters(heading.text) not in letters(title)


def _replies(
    posts: list[threads.Post], blocks: list[Block], chosen: set[Block], heading: Block | None
) -> list[threads.Post]:
    """All but the post that opens the thread, whose words become the main text."""
    if not posts:
        return []
    first = posts[0]
    in_posts = {block for post in posts for block in post.blocks}
    outside = sum(len(block.text) for block in chosen - in_posts)
    is_article = outside > max(SHORTEST_ARTICLE, sum(len(block.text) for block in in_posts))
    start = blocks.index(first.blocks[0])
    above = [one for one in blocks[:start] if one in chosen and one.kind != "heading"]
    has_opening = any(len(one.text) >= SHORTEST_OPENING for one in above)
    follows = has_opening or is_article or (above and threads.is_reply(first))
    if (
        follows
        and heading not in first.blocks
        and (is_article or "question" not in words_of(first.element))
    ):
        return posts
    if heading in first.blocks and (is_article or not chosen.isdisjoint(first.said)):
        return posts[1:]
    chosen.intersection_update([heading, *(one for one in blocks[:start] if one.kind == "heading")])
    chosen.update(first.said, filter(None, [heading]))
    return posts[1:]


def _written_out(replies: list[threads.Post]) -> list[Block]:
    blocks = [Block("Replies", post.element, "heading", "## ") for post in replies[:1]]
    for post in replies:
        name = f"Reply by {author}" if (author := post.author) else "Reply"
        # A heading within a reply would end it.
        first, *rest = (
            replace(one, kind="paragraph", mark="") if one.kind == "heading" else one
            for one in post.said
        )
        # A reply in a list of replies is no item of a list.
        is_listed = first.kind == "item" and post.element.tag == "li" and first is post.blocks[0]
        first = replace(first, kind="paragraph", mark="") if is_listed else first
        blocks += [Block(name, post.element, "heading", "### "), first, *rest]
    return blocks

"""Finds the posts of a thread: a forum's replies, a question's answers, an article's comments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from lxml.html import HtmlElement

from goalgraph.sources.html.markdown import Block
from goalgraph.sources.html.tree import is_a, label, lineage, pattern, words_of

MOST_LEVELS = 12
"""Between a post and its words."""
MOST_PARTS = 150
"""Of a post, in which its writer is looked for."""
LONGEST_NAME_CHARS = 40
SHORTEST_PROSE = 40

_POST_TYPE = re.compile(r"/(?:Comment|Answer|Question|Review|\w+Posting)$")
_BOX_TAGS = ("div", "li", "article", "section", "tr", "table")


@dataclass
class Post:
    element: HtmlElement
    blocks: list[Block] = field(default_factory=list)
    """All that it shows."""
    said: list[Block] = field(default_factory=list)
    """Its writer's own words."""

    @property
    def author(self) -> str:
        return _author(self.element)


def find_posts(root: HtmlElement, blocks: list[Block]) -> list[Post]:
    boxes = {one for one in root.iter() if _is_named_post(one)}
    return (
        _posts(boxes, blocks)
        or _posts(_signed_boxes(blocks), blocks)
        or _posts(_listed_boxes(root), blocks)
        or _posts({one for one in root.iter("div", "td") if is_a("post_body_name", one)}, blocks)
    )


def _is_named_post(element: HtmlElement) -> bool:
    if element.tag not in _BOX_TAGS and "-" not in str(element.tag):
        return False
    return is_a("post_name", element) or bool(_POST_TYPE.search(element.get("itemtype", "")))


def _signed_boxes(blocks: list[Block]) -> set[HtmlElement]:
    """Where no name gives posts away: boxes that are alike, each with prose and its own writer."""
    bylines = (one.opener for one in blocks if one.opener is not None and not _is_prose(one))
    names = (one for opener in bylines for one in lineage(opener, 1) if _is_author(one))
    signed = {
        box for name in names for box in lineage(name, MOST_LEVELS // 2) if box.tag in _BOX_TAGS
    }
    alike = defaultdict(set)
    verdicts: dict[HtmlElement, bool] = {}
    for block in filter(_is_remark, blocks):
        for box in lineage(block.element, MOST_LEVELS // 2):
            if box not in verdicts:
                verdicts[box] = box in signed and box is not block.element and bool(_author(box))
            if verdicts[box]:
                alike[box.tag, *box.get("class", "").split()[:1]].add(box)
                break
    boxes = max(alike.values(), key=len, default=set())
    return boxes if len(set(map(_author, islice(boxes, MOST_PARTS)))) > 1 else set()


def _listed_boxes(root: HtmlElement) -> set[HtmlElement]:
    """The entries of a section that is called the comments."""
    sections = (
        one for one in root.iter("div", "section", "aside", "ol", "ul") if is_a("replies_name", one)
    )
    found: set[HtmlElement] = set()
    for section in islice(sections, MOST_LEVELS):
        found.update(list(section.iter("li", "article")) or section.iterchildren("div"))
    return found


def _is_prose(block: Block) -> bool:
    return block.is_free and block.kind != "heading" and len(block.text.encode()) >= SHORTEST_PROSE


def _posts(boxes: set[HtmlElement], blocks: list[Block]) -> list[Post]:
    posts: dict[HtmlElement, Post] = {}
    in_body: set[Block] = set()
    for block in blocks if boxes else ():
        path = list(lineage(block.element if block.opener is None else block.opener, MOST_LEVELS))
        top = next((place for place, one in enumerate(path) if one in boxes), None)
        if top is None:
            continue
        post = posts.setdefault(path[top], Post(path[top]))
        post.blocks.append(block)
        if not any(map(_is_margin, path[:top])):
            post.said.append(block)
            if any(map(_is_body, path[: top + 1])):
                in_body.add(block)
    for post in posts.values():
        body = [block for block in post.said if block in in_body and not _is_control(block)]
        post.said = body or [block for block in post.said if _is_remark(block)]
    found = [post for post in posts.values() if post.said and not _is_teaser(post)]
    return _merged(found, boxes) if _is_thread(found) else []


def _is_body(element: HtmlElement) -> bool:
    return is_a("post_body_name", element) or is_a("text_name", element)


def _is_margin(element: HtmlElement) -> bool:
    """Who wrote it and when, its buttons, a signature, and what it quotes of an earlier post."""
    if element.tag in ("footer", "header", "nav", "time", "button", "cite"):
        return True
    if element.tag == "blockquote" and element.find("div/cite") is not None:
        return True
    return any(is_a(kind, element) for kind in ("post_margin_name", "quote_name", "author_name"))


def _is_control(block: Block) -> bool:
    if block.kind == "heading":  # a writer's own is a verdict, where a forum's repeats the subject
        holder = block.element.getparent()
        is_own = block.is_free and holder is not None and _is_body(holder)
        return not is_own or block.text.startswith("Re:")
    return not block.is_free and len(block.text) < SHORTEST_PROSE // 2


def _is_remark(block: Block) -> bool:
    return _is_prose(block) or (block.is_free and block.element.tag in ("p", "li", "table"))


def _is_teaser(post: Post) -> bool:
    """A card for another article has a headline that links to it, and a line or two."""
    has_headline = any(
        block.kind == "heading"
        and not block.is_free
        and not any(map(_is_own_link, block.element.iter("a")))
        for block in post.blocks
    )
    is_beside = any(
        (one.tag in ("aside", "footer", "nav") and not is_a("replies_name", one))
        or is_a("other_products_name", one)
        for one in lineage(post.element, MOST_LEVELS // 2)
    )
    return is_beside or (
        has_headline and not re.search("comment|review|question", words_of(post.element))
    )


def _is_own_link(link: HtmlElement) -> bool:
    return "#" in link.get("href", "#") or _is_author(link)


def _is_thread(posts: list[Post]) -> bool:
    """One box called "post" is a blog's article, and one called "message" may be anything."""
    kinds = Counter((one.element.tag, *one.element.get("class", "").split()[:1]) for one in posts)
    return any(count > 1 for count in kinds.values()) or any(map(is_reply, posts))


def is_reply(post: Post) -> bool:
    """Whether its name alone says that it answers something."""
    given = f"{words_of(post.element)} {post.element.get('itemtype', '').lower()}"
    return bool(re.search(r"(?:^|[ /-])(?:comment|answer|reply|comtr)(?: |$)", given))


def _merged(posts: list[Post], boxes: set[HtmlElement]) -> list[Post]:
    """A box called "comment" may be just the words, within the box that names their writer."""
    speaking = {post.element for post in posts}
    for post in posts:
        if not post.author:
            outer = (
                one for one in islice(post.element.iterancestors(), MOST_LEVELS) if one in boxes
            )
            if (box := next(outer, None)) is not None and box not in speaking:
                post.element = box
    return posts


def _author(box: HtmlElement) -> str:
    name = box.get("data-author") or box.get("author") or next(_names(box), "")
    return " ".join(name.split())[:LONGEST_NAME_CHARS]


def _is_author(element: HtmlElement) -> bool:
    is_link = element.tag == "a" and pattern("author_address").search(element.get("href", ""))
    return bool(is_link) or is_a("author_name", element)


def _names(box: HtmlElement) -> Iterator[str]:
    for part in islice(box.iterdescendants(), MOST_PARTS):
        if _is_author(part):
            inner = (one for one in islice(part.iter("a", "b", "cite", "strong"), 4) if label(one))
            name = label(next(inner, part), LONGEST_NAME_CHARS)
            if name and len(name) < LONGEST_NAME_CHARS and not name.startswith("@"):
                yield name

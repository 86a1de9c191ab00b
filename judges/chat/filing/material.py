"""A document and the places of a wiki as a model sees them, within a number of tokens."""

from collections.abc import Sequence

from goalgraph.domain.filing import markdown
from goalgraph.domain.filing.reader import Reading, Site
from goalgraph.domain.filing.wiki import Entry
from goalgraph.domain.text import counted
from goalgraph.judges.chat.question import inert
from goalgraph.judges.chat.tokens import clip, clip_all, count_tokens

DOCUMENT_SHARE = 0.35
TITLE_TOKENS = 25
SNIPPET_TOKENS = 40
CHILDREN_SHOWN = 12
CHILDREN_WITH_SNIPPETS = 4


def describe_document(body: str, room: int) -> str:
    """Its beginning. If that is not all of it, its headings stand for the rest."""
    text, tokens = markdown.prose(body), int(room * DOCUMENT_SHARE)
    whole = inert(text)
    if clip(whole, tokens) == whole:
        return f"The document: {whole}"
    headings = clip(inert("; ".join(markdown.outline(text))), tokens // 4)
    return f"The document: {clip(whole, tokens - count_tokens(headings))}\nIts headings: {headings}"


def fitted(head: str, lines: Sequence[str], ask: str, room: int) -> str:
    """The longest lines give way. Each keeps its beginning, which says what it is."""
    left = room - count_tokens(head) - count_tokens(ask) - len(lines) - 4
    return "\n".join([head, "", *clip_all(lines, max(left, 0)), "", ask])


def skimmed(entry: Entry, inside: Sequence[Entry]) -> str:
    """`inside` is what a box holds, if that was looked up."""
    size = f" ({counted(entry.descendants, 'page')} below)" if entry.descendants else ""
    about = entry.snippet or (_holding(inside) if inside else "no text")
    return f"{clip(inert(entry.title), TITLE_TOKENS)}{size}: {clip(inert(about), SNIPPET_TOKENS)}"


def in_full(label: str, node: Reading) -> list[str]:
    role = "" if node.can_hold else " (a plain page: choosing it files the document beside it)"
    text = inert(markdown.prose(node.body)) or "none, it is a box"
    held = [f"  {inert(_holding(node.children))}"] if node.children else []
    return [f"{label} {inert(node.path)}{role}. Its text: {text}", *held]


def proposed(number: int, site: Site) -> list[str]:
    if site.zone == "personal":
        return [f"Proposal {number}: {inert(site.path)} (someone's personal space)"]
    *above, last = site.levels
    facts = "" if site.exists else f" (new: it would hang under {inert(last.path)})"
    way = "; ".join(
        f"{level.path} {_holding(level.children, with_snippets=0)}" for level in above[:0:-1]
    )
    return [
        f"Proposal {number}: {inert(site.path)}{facts}",
        *in_full(" ", last),
        *([f"  Above it: {inert(way)}"] if way else []),
    ]


def _holding(children: Sequence[Entry], with_snippets: int = CHILDREN_WITH_SNIPPETS) -> str:
    """A sample spread over the listing, the titles first. A slash marks those with children."""
    sample = children[:: max(1, len(children) // CHILDREN_SHOWN)][:CHILDREN_SHOWN]
    titles = ", ".join(child.title + "/" * bool(child.descendants) for child in sample)
    starts = [f"“{child.snippet[:120]}”" for child in sample if child.snippet][:with_snippets]
    return " ".join([f"holds {len(children)}: {titles}.", *starts])

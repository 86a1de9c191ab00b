"""Turns the addresses in a wrap-up's sentences into numbered links to the quoted words."""

import re
from collections import defaultdict
from urllib.parse import quote

from goalgraph.domain.goals.session import Session
from goalgraph.domain.text import last_row_cells, markdown_text, one_line
from goalgraph.domain.urls import source_name

WORDS_AT_EACH_END = 5
LIVE_SCHEMES = ("http://", "https://", "file://")

_SOURCES = re.compile(r" ?\(source: (?=\S)")
_QUOTATION = re.compile(r'"([^"]+)"$')
_MARKDOWN_MARKS = re.compile(r"\]\([^()\s]*\)|[*`\[]")


class Citations:
    """Numbers sources in the order that a document first cites them."""

    def __init__(self, session: Session) -> None:
        self._titles = {page.url: page.title or "" for page in session.pages}
        self._quotes: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for finding in session.findings:
            self._quotes[finding.source_url].append((finding.text, finding.quote or finding.text))
        for mention in (m for candidate in session.candidates for m in candidate.mentions):
            remarks = (one_line(remark).removesuffix(".") for remark in mention.pros + mention.cons)
            self._quotes[mention.source_url] += [(remark, remark) for remark in remarks if remark]
        self._known = sorted(filter(None, {*self._titles, *self._quotes}), key=len, reverse=True)
        self._numbers: dict[str, int] = {}

    def linked(self, sentence: str) -> str:
        """The sentence as Markdown, each "(source: URL)" replaced by a link."""
        parts, rest = [], sentence
        while opening := _SOURCES.search(rest):
            claim, after = rest[: opening.start()], rest[opening.end() :]
            urls, after = self._leading_urls(after)
            if urls:
                links = "".join(self.link(url, self._quoted(url, claim)) for url in urls)
                parts.append(f"{_fragment_of_a_line(claim)} {links}")
            else:
                parts.append(_fragment_of_a_line(rest[: opening.end()]))
            rest = after
        return "".join([*parts, _fragment_of_a_line(rest)]).strip()

    def link(self, url: str, words: str | None = None) -> str:
        number = self._numbers.setdefault(url, len(self._numbers) + 1)
        return _link(rf"\[{number}\]", url, words)

    def sources(self) -> list[str]:
        """A Markdown list of what has been cited so far."""
        return [
            f"{number}. {_link(markdown_text(self._titles.get(url) or url), url)}"
            f" ({markdown_text(source_name(url))})"
            for url, number in self._numbers.items()
        ]

    def _leading_urls(self, text: str) -> tuple[list[str], str]:
        """An address may itself hold brackets and spaces, so only the goal's own are read."""
        urls, rest = [], text
        while url := next((known for known in self._known if rest.startswith(known)), None):
            urls.append(url)
            rest = rest[len(url) :]
            if rest.startswith(")"):
                return urls, rest[1:]
            rest = rest.removeprefix(" and ")
        return [], text

    def _quoted(self, url: str, claim: str) -> str | None:
        for text, quoted in self._quotes.get(url, ()):
            if claim.endswith((text, text.removesuffix("."), f'"{text}"')):
                return quoted
        quotation = _QUOTATION.search(claim)
        return quotation[1] if quotation else None


def _fragment_of_a_line(text: str) -> str:
    """Like `markdown_text`, but keeping the spaces that join it to its neighbours."""
    return " " * text.startswith(" ") + markdown_text(text) + " " * text.endswith(" ")


def _link(label: str, url: str, words: str | None = None) -> str:
    if not url.lower().startswith(LIVE_SCHEMES):
        return label
    target = quote(url.partition(":~:")[0], safe="%/:?#@!$&'*+,;=[]")
    if words and (directive := _text_directive(words)):
        target += f"{'' if '#' in target else '#'}:~:text={directive}"
    return f"[{label}]({target.replace('&', '&amp;')})"


def _text_directive(words: str) -> str:
    """A text fragment. A long quote gives only its ends, which small differences seldom break."""
    words = _MARKDOWN_MARKS.sub("", words)
    shown = one_line(words).rstrip("…").split()
    ends = [shown]
    if len(cells := last_row_cells(words)) > 1:  # only a range matches across cells
        ends = [cells[0].split(), cells[-1].split()]
    elif len(shown) > 2 * WORDS_AT_EACH_END:
        ends = [shown[:WORDS_AT_EACH_END], shown[-WORDS_AT_EACH_END:]]
    return ",".join(quote(" ".join(end), safe="").replace("-", "%2D") for end in ends)

"""The sentences and rows of a passage that could be given as an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from goalgraph.domain.goals.asking import Passage
from goalgraph.domain.goals.quotes import visible_words
from goalgraph.judges.layout import Sentence, Span, split_sentences
from goalgraph.judges.local.asking.options import Options


@dataclass(frozen=True)
class Line:
    passage: Passage
    quote: str
    retold: str
    """Where the quote alone would not do: "Price | £299 | £269", or a bare "Yes"."""
    subjects: set[str]

    @property
    def words(self) -> str:
        return self.retold or visible_words(self.quote)


def lines_of(passage: Passage, options: Options, names: Sequence[str]) -> Iterator[Line]:
    """If options are named, none that is about others alone."""
    heading, _, head = passage.heading.partition("\n")
    sentences = split_sentences(passage.text) or [Sentence(0, len(passage.text), "item")]
    subjects = (
        options.named_in(heading)
        or options.named_in(passage.title)
        or options.claimed_in(passage, Span(0, len(passage.text)))
    )
    for sentence in sentences:
        quote, retold = sentence.of(passage.text), ""
        if sentence.kind != "row":
            # "It" is whatever the page's judge took it for, or else the last option named.
            subjects = options.claimed_in(passage, sentence) or options.named_in(quote) or subjects
            head, about = "", {*subjects, *options.named_in(quote)}
            if sentence is sentences[0] and heading.endswith(("?", "？")):
                retold = f"{heading} {visible_words(quote)}"
        elif not head and len(_cells(quote)) > 2 and sentence is not sentences[-1]:
            head = quote
            continue
        else:
            retold = _retold(_cells(head), _cells(quote), options, names)
            about = {*(options.named_in(retold or quote) or subjects)}
        if not (names and about) or about & {*names}:
            yield Line(passage, quote, retold, about)


def _retold(head: list[str], row: list[str], options: Options, names: Sequence[str]) -> str:
    label, *cells = row
    if len(cells) < 2 or len(head) not in (len(cells), len(row)):  # an empty corner is often lost
        return ""
    pairs = [pair for pair in zip(head[-len(cells) :], cells, strict=True) if pair[1]]
    own = [pair for pair in pairs if {*names} & {*options.named_in(pair[0])}]
    return f"{label} – " + "; ".join(f"{column}: {cell}" for column, cell in own or pairs)


def _cells(row: str) -> list[str]:
    inner = row.replace("\\|", "/").replace("\t", "|").removeprefix("|").removesuffix("|")
    return [visible_words(cell) for cell in inner.split("|")]

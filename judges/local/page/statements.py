"""The sentences of a page that make sense away from it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from goalgraph.domain.limits import MAX_FINDING_CHARS
from goalgraph.domain.text import fold, one_line
from goalgraph.domain.words import numbers
from goalgraph.judges.layout import Sentence, width
from goalgraph.judges.local.page.cues import any_of, count_quantities, cue_file
from goalgraph.judges.local.page.skim import Excerpt

LEAST_WIDTH = 30
LEAST_OPEN_WIDTH = 60
"""Of a list item with no full stop, which is more often a label than a statement."""
LEAST_LETTER_SHARE = 0.5

_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)")
_MARKS = re.compile(r"\*\*|`|^\[?\^\d{1,3}\]?:|\[\^?\d{1,3}\]|(?<=[\r\n])>")
_EMPHASIS = re.compile(r"(?<![\w*])([*_]{1,2})(?=\S)([^*_]+)(?<=\S)\1(?![\w*])")
_DAMAGED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd\u202a-\u202e\u2066-\u2069]")
_NOT_PROSE = re.compile(r"https?://|[{}|»]|</?\w+>|=>|-->|==|\]\(| --\w")
_PAIR = re.compile(r"\|? ?([^|:：\t]{2,40})[|:：\t] ?([^|\t]{1,100})\|?")
_CLAUSE_BREAK = re.compile("; |；|, which ")
_RESULT = re.compile(r"(?:^| at)(?: about)? \W?\d|\b(?:found|got|but|than)\b|[:;]")
_CLOSERS = "\"'”’)）」』"


@dataclass(frozen=True)
class Statement:
    start: int
    end: int
    text: str
    """Without Markdown marks or an opening "However,"."""
    lead_in: int = 0
    """How much before `start` its quote takes in, such as the header of a table."""

    @property
    def quoted(self) -> tuple[int, int]:
        return self.start - self.lead_in, self.end


def statements(text: str, excerpts: list[Excerpt]) -> list[Statement]:
    """Each wording once. A sentence that leans on another is joined to it."""
    found: dict[str, Statement] = {}
    for excerpt in excerpts:
        for statement in (*_statements(text, excerpt), *_lists(text, excerpt)):
            found.setdefault(fold(statement.text), statement)
    return list(found.values())


def labelled_values(text: str, excerpts: list[Excerpt], title: str) -> list[Statement]:
    """Lines such as "Weight: 14 kg", for a data sheet that has no sentences."""
    found: dict[str, Statement] = {}
    for excerpt in excerpts:
        for line in excerpt.passage.sentences:
            pair = _PAIR.fullmatch(line.of(text))
            if pair and line.kind != "code" and numbers(pair[2]):
                value = f"{plain(pair[1])}: {plain(pair[2])}"
                subject = subject_without_numbers(excerpt, title)
                wording = f"{subject} – {value}" if subject else value
                if is_showable(pair[0], wording):
                    found.setdefault(value, Statement(line.start, line.end, wording))
    return list(found.values())


def subject_without_numbers(excerpt: Excerpt, title: str) -> str:
    """A finding may hold no number that its quote lacks."""
    subjects = (plain(each) for each in (excerpt.heading, title) if not numbers(each))
    return next(filter(None, subjects), "")


def is_showable(quote: str, wording: str) -> bool:
    is_clean = not _DAMAGED.search(quote) and not _NOT_PROSE.search(wording)
    return is_clean and 0 < len(wording) <= MAX_FINDING_CHARS


def plain(markdown: str) -> str:
    unlinked = _LINK.sub(lambda link: "" if link[1] else link[2], markdown[: 4 * MAX_FINDING_CHARS])
    return one_line(_EMPHASIS.sub(r"\2", _MARKS.sub("", unlinked)))


def _statements(text: str, excerpt: Excerpt) -> Iterator[Statement]:
    held: Statement | None = None
    for sentence in excerpt.passage.sentences:
        end = _first_clause_end(text, sentence)
        wording = _without_connective(plain(text[sentence.start : end]))
        whole = _is_whole(text[sentence.start : end], wording, sentence)
        leans = _leans(wording)
        if held and whole and leans and text[held.end : sentence.start].count("\n") < 2:
            joined = _without_connective(plain(text[held.start : end]))
            if len(joined) <= MAX_FINDING_CHARS and sentence.kind == "prose":
                held = Statement(held.start, end, joined)
                continue
        if held and width(held.text) >= LEAST_WIDTH:
            yield held
        stands = whole and not leans
        held = Statement(sentence.start, end, wording) if stands else None
    if held and width(held.text) >= LEAST_WIDTH:
        yield held


def _lists(text: str, excerpt: Excerpt) -> Iterator[Statement]:
    """A short list, with the sentence that brings it in."""
    sentences = excerpt.passage.sentences
    for position, opener in enumerate(sentences):
        if opener.kind != "prose" or text[opener.end - 1] not in ":：":
            continue
        items = list(takewhile(lambda item: item.kind == "item", sentences[position + 1 :]))
        if len(items) < 2 or (items[-1] is sentences[-1] and not excerpt.closes_section):
            continue
        lead = _without_connective(plain(opener.of(text)))
        listed = "; ".join(plain(item.of(text)).rstrip(".,;。；") for item in items)
        wording = f"{lead} {listed}"
        quote = text[opener.start : items[-1].end]
        if width(lead) >= LEAST_WIDTH and _is_prose(quote, wording) and not _leans(lead):
            yield Statement(opener.start, items[-1].end, wording)


def _first_clause_end(text: str, sentence: Sentence) -> int:
    """A sentence too long for a finding may open with a whole statement that is not."""
    if len(plain(sentence.of(text))) <= MAX_FINDING_CHARS:
        return sentence.end
    room = (sentence.start + LEAST_OPEN_WIDTH, sentence.start + MAX_FINDING_CHARS)
    breaks = [found.start() for found in _CLAUSE_BREAK.finditer(text, *room)]
    return breaks[-1] if breaks else sentence.end


def _is_prose(quote: str, wording: str) -> bool:
    return (
        is_showable(quote, wording)
        and sum(map(str.isalpha, wording)) >= LEAST_LETTER_SHARE * len(wording)
        and wording.count("(") == wording.count(")")
        and not wording.startswith(("(", "（"))
        and not _cues("furniture").search(wording)
        and not _tells_method(wording)
    )


def _is_whole(quote: str, wording: str, sentence: Sentence) -> bool:
    if sentence.kind in ("code", "row") or not _is_prose(quote, wording):
        return False
    ending = wording.rstrip(_CLOSERS)
    if ending.endswith(("?", "？", ":", "：", "…", "...", " .", ",", "，")):
        return False
    opens_midway = wording[0].islower() and wording.partition(" ")[0].islower()
    if opens_midway and (sentence.kind == "item" or not ending.endswith(".")):
        return False
    if ending.endswith((".", "!", "。", "！", "।")) or len(quote) < sentence.end - sentence.start:
        return True
    return width(wording) >= LEAST_OPEN_WIDTH and (count_quantities(wording) > 0 or "，" in wording)


def _tells_method(wording: str) -> bool:
    """True of "We tested each lamp for 3 weeks", and not of "We measured 800 lumens"."""
    opener = _cues("method_openers").match(wording)
    return bool(opener and not _RESULT.search(wording[opener.end() :]))


def _leans(wording: str) -> bool:
    opening = wording.lstrip("\"'“‘")
    return bool(
        _cues("leaning_openers").match(opening) and not _cues("empty_pointers").match(opening)
    )


def _without_connective(wording: str) -> str:
    connective = _cues("connectives").match(wording)
    if not connective:
        return wording
    rest = wording[connective.end() :].lstrip(" ,")
    return rest[:1].upper() + rest[1:] if rest.partition(" ")[0].islower() else rest


@cache
def _cues(name: str) -> re.Pattern[str]:
    return any_of(cue_file("statements")[name])

"""The names that a page's title, headings and prose present as options for the goal."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile, zip_longest

from goalgraph.domain.goals.attribution import STAND_IN, NameIndex, goes_on, statements
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import MONEY, read_measures, read_quantities
from goalgraph.domain.words import STOP_WORDS, stem, terms
from goalgraph.judges.local.choice import subject_words
from goalgraph.judges.local.page.candidates.reading import Block, Line, Reading
from goalgraph.judges.local.page.candidates.spotting import Spot, cues, spot_names

MOST_IN_A_SENTENCE = 3
MENTIONS_TRIED = 20
OPENING_CHARS = 300
KIND_WORDS = 10
LIKE_THE_SUBJECT = 0.3
"""The cosine from which "a compact folder" may be the "e-bike" that the goal asks for."""

_SEGMENTS = re.compile(r"\s[-–—|·]\s|[:|：(),?!]|\.$")
_NUMBERING = re.compile(r"^#?\d{1,2}[.):]?\s+")
_ASIDE = re.compile(r"^[™®]?(?: \([^()]{0,80}\)|, [^,]{1,80},(?= ))?")
_DEFINITION = re.compile(
    r",? (?:is|was|remains) (?:also |still )?(?:an?|the|our|one of the) |, an? "
)
_PRICE_TAG = re.compile(r"\s?(?:[(:–—-]|at |for |,)\s?(?:from |about |around )?")


def titled_names(reading: Reading) -> list[str]:
    """What the page as a whole is about."""
    title = reading.title
    names = [title[naming.start : naming.end] for naming in reading.known_index.find(title)]
    segments = [part.strip() for part in _SEGMENTS.split(title) if part.strip()]
    # After the first segment comes the site's name, unless the first is only "Pricing".
    opens_with_name = bool(segments) and reading.usage.is_name(segments[0])
    for segment in segments[: 1 if opens_with_name else 2]:
        labelled = _names_in_label(segment, reading)
        names += [name for name in labelled if _is_titled(name, segment, reading)]
    return names


def headed_names(reading: Reading, *, has_one_subject: bool) -> list[str]:
    """Names with a section of their own. In a round-up, one need not say what it is."""
    sure: list[str] = []
    likely: list[str] = []
    for block, section in _with_subsections(reading.blocks):
        labels = [part.strip() for part in _SEGMENTS.split(_NUMBERING.sub("", block.heading))]
        if reading.kind == "careers":
            sure += [labels[0]] if _is_a_role(labels[0], section, reading) else []
        for name in (name for label in labels for name in _names_in_label(label, reading)):
            if _is_headed(name, f"{block.heading}\n{section}", reading):
                sure.append(name)
            elif not _is_acronym(name, reading) and _is_subject(block.text[:OPENING_CHARS], name):
                likely.append(name)
    is_of_the_kind = len(sure) > 1 or reading.speaks_of_subject(reading.title)
    is_round_up = is_of_the_kind and len(sure + likely) > 1 and not has_one_subject
    return sure + likely if is_round_up else sure


def _is_titled(name: str, segment: str, reading: Reading) -> bool:
    if not reading.usage.is_distinctive(name) and not _is_subject(reading.body, name):
        return False
    if reading.kind == "travel":
        return name in reading.body
    if reading.speaks_of_subject(segment) or _is_defined(name, reading):
        return True
    is_review = cues("reviewing").occur(tokens(reading.title))
    return is_review and (reading.speaks_of_subject(reading.body) or _has_price(reading.body))


def _is_headed(name: str, section: str, reading: Reading) -> bool:
    if reading.is_known(name):
        return True
    body = section.partition("\n")[2]
    if reading.kind == "travel":
        return f" {name}" in body or _is_subject(body, name)
    is_sure_name = reading.usage.is_distinctive(name) or (
        not name.isupper() and _is_subject(body, name)
    )
    return (is_sure_name and _has_price(section)) or _is_defined(name, reading)


def described_names(reading: Reading) -> Iterator[str]:
    """Names that a sentence prices, measures, or says to be the kind of thing wanted."""
    for block in (block for block in reading.blocks if not reading.is_of_parts(block.heading)):
        for line, following in zip_longest(block.lines, block.lines[1:]):
            for spot in line.spots:
                is_told = _is_described(line, spot, reading) or _is_tried(line, spot, following)
                if is_told and _is_sure_name(line, spot, reading):
                    yield spot.name


def discussed_known_names(reading: Reading) -> Iterator[str]:
    """Options met before, where this page says something of them and does not just list them."""
    for line in (line for block in reading.blocks for line in block.lines if line.kind != "row"):
        namings = reading.known_index.find(line.text)
        for said in statements(line.text, namings) if len(namings) <= MOST_IN_A_SENTENCE else ():
            rest = tokens(said.text.rpartition(STAND_IN + " ")[2])
            has_figure = any(measure.aspect for measure in read_measures(said.text))
            if (
                has_figure
                or _opens_with_verb(rest)
                or _is_subject(line.text, reading.known[said.place])
            ):
                yield reading.known[said.place]


def is_another_kind(name: str, reading: Reading) -> bool:
    """Whether the page says that it is something else: "Acme is a bike lock", for a bike."""
    kinds = list(_kinds_of(name, reading))
    if not kinds or not reading.subject or reading.kind not in ("buying", "services"):
        return False
    if any(_is_the_subject(kind, reading) or cues("vague_kinds").occur(kind) for kind in kinds):
        return False
    if reading.speaks_of_subject(" ".join(kinds[0][:-1])):
        return True
    subject = " ".join(subject_words(reading.brief.goal_text))
    wanted, found = reading.models.embedder(english=True).embed([subject, " ".join(kinds[0])])
    return bool(wanted @ found < LIKE_THE_SUBJECT)


def _with_subsections(blocks: list[Block]) -> Iterator[tuple[Block, str]]:
    """Each heading with its text. One with none of its own takes that of the next."""
    for place, block in enumerate(blocks):
        if block.heading:
            following = blocks[place + 1 : place + 2] if not block.lines else []
            deeper = [after for after in following if after.level > block.level]
            yield block, "\n".join(part.text for part in (block, *deeper))


def _names_in_label(label: str, reading: Reading) -> list[str]:
    """The names of which a heading is made, less "review" and the kind of thing that they are."""
    names: list[str] = []
    for part in re.split(r" (?:vs\.?|versus|or|and) ", label, flags=re.IGNORECASE):
        said = part.split()
        while said and (_is_trimming(said[-1], reading) or said[-1].lower() == "im"):
            del said[-1]
        while said and (said[0].lower() in ("the", "of") or said[0].lower() in cues("reviewing")):
            del said[0]
        name = " ".join(said)
        is_whole = [spot.name for spot in spot_names(name)] == [name]
        if is_whole and reading.usage.is_name(name) and not _is_a_phrase(name, reading):
            names.append(name)
    return names


def _is_a_phrase(label: str, reading: Reading) -> bool:
    """Title Case makes "Installing Acme" and "Why Acme Wins" look like names."""
    first, _, rest = label.partition(" ")
    if reading.is_of_parts(label) or STOP_WORDS.intersection(tokens(label)[1:-1]) - {"of"}:
        return True
    if not rest or label in reading.body or reading.is_known(label):
        return False
    return first.endswith("ing") or first.lower() in cues("instructions") or reading.is_known(rest)


def _is_trimming(word: str, reading: Reading) -> bool:
    is_year = word.isdecimal() and len(word) == 4 and word.startswith("20")
    is_kind = word.islower() or set(terms(word)) <= reading.subject
    is_kind = is_kind and word.lower() in reading.brief.goal_text.lower()
    return is_year or is_kind or cues("reviewing").occur(tokens(word))


def _is_acronym(name: str, reading: Reading) -> bool:
    """A few capitals are more often a technology than a product."""
    return name.isupper() and not reading.usage.is_distinctive(name)


def _is_a_role(label: str, section: str, reading: Reading) -> bool:
    pays = any(m.aspect and m.aspect.name == "salary" for m in read_measures(section))
    return pays and reading.usage.is_label(label)


def _has_price(text: str) -> bool:
    return any(m.quantity.dimension == MONEY and not m.is_aside for m in read_measures(text[:3000]))


def _is_described(line: Line, spot: Spot, reading: Reading) -> bool:
    rest = line.text[spot.end :]
    if any(_is_the_subject(kind, reading) for kind in _kind_after(rest)):
        return True
    if not any(map(str.isdigit, line.text)):
        return False
    namings = NameIndex([spot.name]).find(line.text)
    if not (said := statements(line.text, namings)):
        return False
    if (tag := _PRICE_TAG.match(rest)) and (spot.start <= len("The ") or "(" in tag[0]):
        amounts = read_quantities(rest[tag.end() :])
        if amounts and amounts[0].start == 0 and amounts[0].dimension == MONEY:
            return True
    if not _opens_with_verb(tokens(_ASIDE.sub("", rest))):
        return False
    aspects = {m.aspect for m in read_measures(said[0].text) if m.aspect and not m.is_aside}
    is_telling = any(aspect.whole or aspect.name in ("rating", "salary") for aspect in aspects)
    return is_telling or len({aspect.dimension for aspect in aspects}) > 1


def _is_tried(line: Line, spot: Spot, following: Line | None) -> bool:
    """As in: We tested the Acme One. It costs $900."""
    if not following or not goes_on(following.text) or spot is not line.spots[-1]:
        return False
    lead = [word for word in tokens(line.text[: spot.start]) if word not in STOP_WORDS]
    measures = read_measures(following.text) if cues("trying").close(lead) else []
    return any(m.aspect and m.aspect.whole and not m.is_aside for m in measures)


def _is_sure_name(line: Line, spot: Spot, reading: Reading) -> bool:
    if not reading.usage.is_name(spot.name):
        return False
    if _is_acronym(spot.name, reading):
        return False
    is_inner = reading.is_english and (spot.start > 0 or reading.body.count(spot.name) > 1)
    return is_inner or reading.usage.is_distinctive(spot.name) or spot.name in reading.title


def _opens_with_verb(said: list[str]) -> bool:
    return cues("verbs").open(cues("plans").without(cues("adverbs").without(said[:4])))


def _is_subject(text: str, name: str) -> bool:
    following = text.split(name, MENTIONS_TRIED)[1:]
    return any(rest[:1] == " " and _opens_with_verb(tokens(rest[:60])) for rest in following)


def _is_defined(name: str, reading: Reading) -> bool:
    return any(_is_the_subject(kind, reading) for kind in _kinds_of(name, reading))


def _kinds_of(name: str, reading: Reading) -> Iterator[list[str]]:
    for match in islice(re.finditer(re.escape(name), reading.body), MENTIONS_TRIED):
        yield from _kind_after(reading.body[match.end() : match.end() + 200].partition("\n")[0])


def _kind_after(rest: str) -> Iterator[list[str]]:
    """The words "folding bike", where a name is followed by " is a folding bike for commuters"."""
    if defining := _DEFINITION.match(rest):
        said = tokens(re.split(r"[.;:(](?: |$)", rest[defining.end() :])[0].replace("-to-", " "))
        if kind := list(takewhile(lambda word: word not in cues("kind_ends"), said[:KIND_WORDS])):
            yield kind


def _is_the_subject(kind: list[str], reading: Reading) -> bool:
    """The subject must be the head: "a bike lock" is no bike."""
    places = [place for place, word in enumerate(kind) if stem(word) in reading.subject]
    after = kind[places[-1] + 1 :] if places else []
    return bool(places) and (
        not after or after[0] in STOP_WORDS or cues("vague_kinds").occur(after)
    )

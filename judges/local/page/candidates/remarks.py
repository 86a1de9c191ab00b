"""Gives each sentence of a page to the option that it is about, or to none."""

from collections.abc import Iterator
from dataclasses import dataclass

from goalgraph.domain.goals.attribution import NameIndex, goes_on, statements
from goalgraph.domain.goals.wrap_up.claims import Claim, Origin, attribute_claims, may_be_implied
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import MONEY, aspect_named, read_quantities
from goalgraph.judges.layout import BARE_HEADING_LEVEL
from goalgraph.judges.local.page.candidates.reading import Block, Line, Reading, cells
from goalgraph.judges.local.page.candidates.spotting import cues
from goalgraph.judges.local.stance import VERDICT, stance

MAX_LABEL_CHARS = 30
MAX_ITEM_CHARS = 60

Owned = tuple[int, Claim]


@dataclass
class _Thread:
    """What a reader holds in mind from one sentence to the next."""

    owner: int | None
    """The option that the section is about."""
    last: int | None
    """The option that "it" would mean."""
    side: Origin | None
    """Set within a list of pros or of cons."""
    items: int = 0

    @property
    def about(self) -> int | None:
        return self.owner if self.last is None else self.last


def remarks(reading: Reading, index: NameIndex, page_subject: int | None) -> Iterator[Owned]:
    owner, owner_level = page_subject, 0
    for block in reading.blocks:
        headed = {naming.place for naming in index.find(block.heading)}
        side = _side(block.heading)
        if headed:
            owner, owner_level = (min(headed) if len(headed) == 1 else None), block.level
        elif not side and _leaves_section(block, owner_level):
            owner, owner_level = page_subject, 0
        is_elsewhere = reading.is_of_parts(block.heading) or (
            not headed and cues("other_options").occur(tokens(block.heading))
        )
        about = None if is_elsewhere and not headed else owner
        if len(headed) == 1:
            if stance(block.heading) == VERDICT:  # "Best overall: Acme One"
                award = block.heading.lstrip("#.0123456789 ")
                yield min(headed), Claim("pro", award, award, "", is_implied=True)
            figures = read_quantities(block.heading[index.find(block.heading)[-1].end :])
            for price in (figure.written for figure in figures if figure.dimension == MONEY):
                yield min(headed), Claim("attribute", f"price: {price}", price, "")
        if about is not None and not side and (systems := _systems_listed(block)):
            yield from ((about, claim) for claim in attribute_claims({"platforms": systems}, ""))
        thread = _Thread(about, about, side)
        for line in block.lines:
            yield from _read(line, thread, index, reading)


def _systems_listed(block: Block) -> list[str]:
    """The operating systems and app stores in a list of downloads."""
    if not cues("offering").open(tokens(block.heading)):
        return []
    items = {line.text: tokens(line.text) for line in block.lines if line.kind == "item"}
    systems = [item for item, said in items.items() if said and not cues("systems").without(said)]
    return systems if len(systems) > 1 else []


def _leaves_section(block: Block, owner_level: int) -> bool:
    if block.level < BARE_HEADING_LEVEL:
        return block.level <= owner_level
    # Plain text does not show how headings nest, so one that is no usual subheading ends it.
    said = tokens(block.heading)
    return cues("closing_headings").occur(said) or bool(cues("generic").without(said))


def _side(label: str) -> Origin | None:
    said = tokens(label[: MAX_LABEL_CHARS + 1])
    if cues("pros_headings").spans(said) == [(0, len(said))]:
        return "pro"
    return "con" if cues("cons_headings").spans(said) == [(0, len(said))] else None


def _read(line: Line, thread: _Thread, index: NameIndex, reading: Reading) -> Iterator[Owned]:
    text = line.text
    if line.kind == "row":
        if len(row := cells(text)) != 2 or index.find(text):
            return
        text = ": ".join(row)
    label, _, value = (part.strip() for part in text.partition(":"))
    if side := _side(label):
        thread.side, thread.items = (None if value else side), 0
        items = value.split(";" if ";" in value else ", ")
        yield from (owned for item in items for owned in _listed(side, item, thread))
    elif thread.side and _goes_on_listing(line, thread):
        yield from _listed(thread.side, text, thread)
    elif namings := index.find(text):
        said = statements(text, namings)
        subjects = {statement.place for statement in said}
        thread.last = min(subjects) if len(subjects) == 1 else None
        yield from ((s.place, Claim("finding", s.text, text, "")) for s in said)
    elif goes_on(text):
        if thread.last is not None:
            yield thread.last, Claim("finding", text, text, "", is_implied=True)
    elif value and len(label) <= MAX_LABEL_CHARS and (line.kind != "prose" or aspect_named(label)):
        if thread.about is not None:
            yield from ((thread.about, claim) for claim in attribute_claims({label: value}, ""))
    else:
        yield from _unnamed(line, thread, reading)


def _goes_on_listing(line: Line, thread: _Thread) -> bool:
    """Prose ends a list. Under "Cons" with no list, only sentences that sound like one count."""
    if line.kind != "prose":
        thread.items += 1
        return True
    if thread.items:
        thread.side = None
        return False
    agrees = stance(line.text) * (1 if thread.side == "pro" else -1) > 0
    return not line.text.endswith(":") and (agrees or len(line.text) <= MAX_ITEM_CHARS)


def _listed(side: Origin, item: str, thread: _Thread) -> Iterator[Owned]:
    if (text := item.strip(" +✓✔✗✘")) and thread.about is not None:
        yield thread.about, Claim(side, text, text, "", is_implied=True)


def _unnamed(line: Line, thread: _Thread, reading: Reading) -> Iterator[Owned]:
    about, text = thread.about, line.text
    if about is None:
        return
    if reading.is_english and _opens_with_a_stranger(line, reading):
        thread.last = None
        return
    article, noun, rest, *_ = [*text.split(maxsplit=2), "", ""]
    if article in ("The", "This") and reading.speaks_of_subject(noun):  # "The bike weighs 17 kg"
        thread.last = about
        yield about, Claim("finding", f"it {rest}", text, "", is_implied=True)
        return
    claim = Claim("finding", text, text, "", is_implied=True)
    # "Choose a motor with at least 50 Nm" is advice, not a figure of the option last named.
    is_advice = any(measure.bound is not None for measure in claim.measures)
    if (may_be_implied(text) and not is_advice) or line.kind == "item" or not reading.is_english:
        yield about, claim
    is_spec = any(measure.aspect for measure in claim.measures)
    if article in ("The", "A", "An", "I", "We") and not is_spec:
        thread.last = None  # it has brought up something else for "it" to mean


def _opens_with_a_stranger(line: Line, reading: Reading) -> bool:
    usage = reading.usage
    early = [spot for spot in line.spots if spot.start < MAX_LABEL_CHARS]
    return any(usage.is_name(s.name) and (s.start or usage.is_distinctive(s.name)) for s in early)

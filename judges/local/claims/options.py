"""How likely each name on a page is to be an option for the goal."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import numpy as np

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.names import name_key
from goalgraph.judges.local.claims.cues import HAS_CJK, cue, key_terms
from goalgraph.judges.local.claims.declared import declared_names
from goalgraph.judges.local.claims.goal import is_background, is_ruled_out, named_options
from goalgraph.judges.local.claims.names import RARE, as_label, is_short_line, page_names
from goalgraph.judges.local.claims.outline import Row
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.spotting import Mention, NameIndex
from goalgraph.judges.local.claims.weights import Heads, heads
from goalgraph.judges.local.language import language_of
from goalgraph.judges.local.models import Embedder, Vectors

SHORTLIST = 16
CONTEXT_CHARS = 110
LEAST_CONFIDENCE = 0.2
FAINT = 0.25
"""Of a lower confidence, or a name's mere recurrence would add up to a listing."""
LEAST_HEARD = 0.1
"""What is said of a name this likely is kept, in case other pages show it to be an option."""

_KIND = re.compile(r"(?: is|,) an? [^,.]{3,60}")
_KIND_OR_NOUN = re.compile(rf"{_KIND.pattern}| \w+|[は是].{{3,30}}")


@dataclass
class Usage:
    """How a page uses one name."""

    option: Option
    is_given: bool
    contexts: list[tuple[str, str]] = field(default_factory=list)
    """The words before and after each mention in a sentence."""
    places: set[str] = field(default_factory=set)
    peers: set[int] = field(default_factory=set)
    """Names that stand in a list, a table or a row of headings with it."""
    count: int = 0
    opens_a_paragraph: bool = False


def given_options(reading: Reading) -> list[Option]:
    brief = reading.brief
    own = {name_key(name) for o in brief.own_options for name in (o.name, *o.aliases)}
    named = named_options(brief.goal_text, tuple(brief.constraints))
    given = [*brief.own_options, *(o for o in named if name_key(o.name) not in own)]
    return [option for option in given if option.name.strip()]


def find_names(reading: Reading, *, discover: bool) -> list[Option]:
    """Every name that the page uses. One that is no option has a confidence of 0."""
    usages = name_usages(reading)
    confidences = np.zeros(len(usages))
    named = named_options(reading.brief.goal_text, tuple(reading.brief.constraints))
    # Between "rent or buy" no brand is an option.
    if discover and usages and not (named and all(option.name.islower() for option in named)):
        forms = form_features(usages, reading)
        places = shortlist(usages, forms, heads())
        features = shortlist_features(usages, forms, places, reading, heads())
        confidences[places] = heads()["option"].predict(features)[:, 1]
    goal_text = reading.brief.goal_text
    for mention in NameIndex([usage.option for usage in usages]).find(goal_text):
        confidences[mention.place] *= not is_ruled_out(goal_text, mention.start)
    # A short page has room for more names: "my Bellaroam" may be its only word on one.
    is_heard = confidences > LEAST_HEARD / (10 if reading.is_short else 1)
    confidences[confidences < LEAST_CONFIDENCE] *= FAINT
    confidences = np.where(is_heard, confidences.clip(0.01), 0)
    return [
        usage.option.model_copy(update={"confidence": 1.0 if usage.is_given else round(sure, 2)})
        for usage, sure in zip(usages, confidences.tolist(), strict=True)
        if usage.count
    ]


def name_usages(reading: Reading) -> list[Usage]:
    given = given_options(reading)
    names = page_names(reading, given)
    usages = [Usage(option, place < len(given)) for place, option in enumerate(names)]
    index = NameIndex(names)
    note = partial(_note_label, index, usages)
    note(reading.title, "title")
    for name in declared_names(reading.page.structured):
        note(name, "declared")
    groups: dict[object, list[int]] = {}
    for line in reading.lines:
        if line.rows:
            head, *body = line.rows
            edges = head.cells[1:], [row.cells[0] for row in body]
            places = _table_places(line.rows)
            for side, (cells, kind) in enumerate(zip(edges, places, strict=True)):
                groups[line.span, side] = [place for cell in cells for place in note(cell, kind)]
        elif line.kind == "heading":
            groups.setdefault(line.level, []).extend(note(line.text, "heading"))
        elif is_short_line(line.text):
            groups.setdefault("short lines", []).extend(note(line.text, "short line"))
        else:
            _note_sentence(line.text, mentions := index.find(line.text), usages)
            if (
                line.opens_paragraph
                and mentions
                and len(line.text[: mentions[0].start].split()) < 2
            ):
                usages[mentions[0].place].opens_a_paragraph = True
                groups.setdefault("paragraphs", []).append(mentions[0].place)
    _note_peers(groups, usages)
    return usages


def _table_places(rows: Sequence[Row]) -> tuple[str, str]:
    """What the names in its head are, and what those in its first column."""
    units = [[re.sub(r"[\d.,\s]+", "0", cell) for cell in row.cells[1:]] for row in rows[1:]]
    across, down = (
        sum(one == other and "0" in one for line in lines for one, other in pairwise(line))
        for lines in (units, zip(*units, strict=False))
    )
    # One attribute's figures are written alike. Failing those, an empty corner heads the labels.
    if down > 2 * across:
        return "row label", "column"
    return (
        ("column", "row label") if across > 2 * down or not rows[0].cells[0] else ("cell", "cell")
    )


def _note_peers(groups: dict[object, list[int]], usages: list[Usage]) -> None:
    # Names that open sentences with one verb are being compared: "A lasted…", "B lasted…".
    for place, usage in enumerate(usages):
        for before, after in usage.contexts:
            verb = re.match(r" ([a-zé]{4,})", after)
            if verb and not cue("articles").removed_from(before).strip():
                groups.setdefault(verb[1], []).append(place)
    for group in groups.values():
        for place in group:
            usages[place].peers.update(set(group) - {place})


def _note_label(index: NameIndex, usages: list[Usage], text: str, place: str) -> list[int]:
    """Returns the names that are all of the text."""
    label = cue("articles").removed_from(as_label(text))
    for mention in index.find(text):
        usages[mention.place].count += 1
        usages[mention.place].places.add(f"in {place}")
    whole = [m.place for m in index.find(label) if m.end - m.start >= len(label.strip()) - 1]
    for each in whole:
        usages[each].places.add(place)
    return whole


def _note_sentence(text: str, mentions: list[Mention], usages: list[Usage]) -> None:
    for before, mention in zip([None, *mentions], mentions, strict=False):
        usage = usages[mention.place]
        usage.count += 1
        usage.contexts.append((text[: mention.start], text[mention.end :]))
        if before and before.place != mention.place:
            gap = cue("articles").removed_from(text[before.end : mention.start]).strip(" ,、/")
            if not gap or cue("joiners").is_all_of(gap) or cue("foils").closes(gap):
                usage.peers.add(before.place)
                usages[before.place].peers.add(mention.place)


def form_features(usages: Sequence[Usage], reading: Reading) -> Vectors:
    """What can be told of each name with no model run."""
    brief = reading.brief
    index = NameIndex([usage.option for usage in usages])
    in_goal = {
        m.place: is_background(brief.goal_text, m.start) for m in index.find(brief.goal_text)
    }
    subject = key_terms(brief.goal_text)
    is_german = language_of(brief.goal_text) == "de"  # where every noun has a capital
    asked = key_terms(" ".join([*brief.constraints, *(c.text for c in brief.criteria)]))
    lower_words = set(re.findall(r"\b[a-z]+\b", " ".join(line.text for line in reading.lines)))
    most = max(usage.count for usage in usages) or 1
    rows = []
    for place, usage in enumerate(usages):
        name, places = usage.option.name, usage.places
        parts, terms = name.split(), key_terms(name)
        is_unspaced = bool(HAS_CJK.search(name))
        features = [
            math.log1p(usage.count),
            usage.count / most,
            *(key in places for key in ("title", "in title", "heading", "in heading")),
            *(key in places for key in ("column", "row label")),
            bool(places & {"cell", "column"}),
            "declared" in places or reading.is_site_of([name]),
            "in title" in places and cue("reviewing").occurs(reading.title),
            name_key(name) in name_key(reading.page.url),
            "short line" in places,
            reading.is_site_of([name]) and "in title" in places,
            usage.opens_a_paragraph,
            any(re.search(r"(?i)\b(?:my|our|mein\w*|mon|ma|mi) \Z", b) for b, _ in usage.contexts),
            any(before.strip() for before, _ in usage.contexts),
            in_goal.get(place) is True,
            in_goal.get(place) is False,
            bool(terms) and terms <= asked | subject,
            bool(terms & subject) and not terms <= subject,
            any(key_terms(kind) & subject for kind in _kinds(usage, _KIND_OR_NOUN)),
            not all(key_terms(kind) & subject for kind in _kinds(usage, _KIND)[:1]),
            bool(usage.option.aliases),
            bool(usage.contexts) and bool(places),
            math.log1p(len(reading.lines)) / 4,
            name.endswith("s"),
            name.lower() in brief.goal_text and name not in brief.goal_text,
            is_german and name.istitle() and name.isalpha() and not places,
            any(cue("persons").closes(before) for before, _ in usage.contexts)
            or cue("persons").opens(name),
            bool(named_options(brief.goal_text, tuple(brief.constraints))),
            0 if is_unspaced else max(map(reading.rarity, parts)),
            0 if is_unspaced else max(reading.rarity(part.lower()) for part in parts),
            0 if is_unspaced else reading.rarity(parts[0]),
            not is_unspaced and reading.rarity(parts[0]) < RARE < reading.rarity(parts[0].lower()),
            not name.islower() and all(part.lower() in lower_words for part in parts),
            name.isupper(),
            name.islower(),
            is_unspaced,
            len(parts) > 1,
            any(map(str.isdigit, name)),
            bool(usage.peers),
            not usage.contexts,
            *_roles(usage.contexts),
        ]
        rows.append(features)
    return np.array(rows, np.float32)


def _kinds(usage: Usage, pattern: re.Pattern[str]) -> list[str]:
    """What the page calls it: "X is a note-taking app", or "the X keyboard"."""
    return [kind[0] for _, after in usage.contexts[:40] if (kind := pattern.match(after))]


def _roles(contexts: list[tuple[str, str]]) -> list[float]:
    """The parts that a name plays in its sentences."""
    found = np.zeros(7)
    for before, after in contexts[:40]:
        lead = before[: article.start()] if (article := cue("articles").closes(before)) else before
        opens = not lead.strip() or lead.rstrip()[-1] in ",:;"
        has_verb = cue("verbs").opens(after) or bool(re.match(r" [a-z]+(?:s|ed)\b", after))
        found += [
            opens and (has_verb or bool(HAS_CJK.match(after))),
            cue("verbs").opens(after),
            bool(cue("prepositions").closes(lead)),
            bool(cue("using", "foils").closes(lead)),
            not lead.strip() and after[:1] in (":", "："),
            after[:2] in ("'s", "’s"),
            not has_verb
            and bool(re.match(r"[ -]\w", after))
            and not cue("function_words").opens(after),
        ]
    return [*np.log1p(found[[0, 1, 3]]), *(found / max(len(contexts[:40]), 1))]


def shortlist(usages: Sequence[Usage], forms: Vectors, fitted: Heads) -> list[int]:
    """The places of the likeliest names."""
    return list(np.argsort(-_by_form(usages, forms, fitted), kind="stable")[:SHORTLIST].tolist())


def _by_form(usages: Sequence[Usage], forms: Vectors, fitted: Heads) -> Vectors:
    chances = fitted["name"].predict(forms)[:, 1].clip(1e-4, 0.99)
    chances[[usage.is_given for usage in usages]] = 0.99
    return chances


def sense_features(usages: Sequence[Usage], embedder: Embedder) -> Vectors:
    """From these a head tells months, towns and people from what can be chosen."""
    names, contexts = [usage.option.name for usage in usages], [*map(_context, usages)]
    return np.hstack([embedder.embed(names), embedder.embed(contexts)])


def shortlist_features(
    usages: Sequence[Usage], forms: Vectors, places: list[int], reading: Reading, fitted: Heads
) -> Vectors:
    """Their form, with what their company and their meaning add."""
    first, chosen = _by_form(usages, forms, fitted), [usages[place] for place in places]
    opening = " ".join([reading.title, *(line.text for line in reading.lines[:3])])
    texts = [opening[: 2 * CONTEXT_CHARS], *(u.option.name for u in chosen), *map(_context, chosen)]
    page, *likeness = reading.likeness(texts, [reading.brief.goal_text])[:, 0].tolist()
    head = fitted["sense" if reading.english else "multilingual_sense"]
    senses = np.log(head.predict(sense_features(chosen, reading.embedder))[:, 1].clip(1e-3))
    rows = [
        [
            *forms[place],
            first[place] / first.max(),
            max((first[peer] for peer in usages[place].peers), default=0),
            np.mean([first[peer] for peer in usages[place].peers] or [0]),
            page,
            reading.english,
            senses[rank],
            senses[rank] - senses.max(),
            likeness[rank],
            likeness[len(places) + rank],
        ]
        for rank, place in enumerate(places)
    ]
    return reading.by_length(rows)


def _context(usage: Usage) -> str:
    """The sentence that best says what the thing is."""
    defining = (pair for pair in usage.contexts if cue("verbs").opens(pair[1]))
    before, after = next(defining, usage.contexts[0] if usage.contexts else ("", ""))
    return f"{before[-CONTEXT_CHARS // 2 :]}{usage.option.name}{after}"[:CONTEXT_CHARS]

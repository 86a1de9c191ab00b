"""Criteria from what several pages compare or discuss, each in place of a generic one."""

import math
from collections.abc import Sequence

from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion, Session
from goalgraph.domain.goals.themes import Theme
from goalgraph.domain.words import terms
from goalgraph.judges.layout import width
from goalgraph.judges.local.checklist.library import is_generic
from goalgraph.judges.local.checklist.wording import capitalised, singular
from goalgraph.judges.local.language import goal_language, is_english
from goalgraph.judges.next_steps.aspects import Aspect, Key, read_aspects
from goalgraph.judges.next_steps.vocabulary import criterion_frame, listed

MOST_THEMES = 4
LEAST_PAGES = 2
MANY_PAGES = 5
"""Among this many, two pages can share a phrase by chance."""
BONUS = 4
"""For each page that labels it, and for being a measure."""


def missing_themes(session: Session, pages: Sequence[Page]) -> list[Theme]:
    is_choice = len(session.candidates) > 1
    texts = [page.extracted_text for page in pages]
    aspects = read_aspects(texts, with_tables=is_choice)
    names = [text for option in session.candidates for text in (option.name, *option.aliases)]
    known = set(terms(" ".join([session.goal_text, *names])))
    generic = [criterion for criterion in session.criteria if is_generic(criterion.text)]
    raised = [set(terms(c.text)) - known for c in session.criteria if c not in generic]
    spare = [criterion for criterion in generic if not criterion.covered]
    english = is_english(session.goal_text)
    found = [
        key
        for key, aspect in aspects.items()
        if key
        and _is_theme(key, aspect, len(pages), is_choice)
        and not (english and _is_name(aspect))
    ]
    themes: list[Theme] = []
    for key in sorted(found, key=lambda key: -_weight(key, aspects[key])):
        own = set(key) - known
        if not own or any(2 * len(own & other) >= len(own) for other in raised):
            continue
        raised.append(own)
        text = _as_criterion(key, aspects[key], session)
        replaced = _take_weakest(spare, own)
        themes.append(Theme(text=text, pages=len(aspects[key].pages), replaces=replaced))
        if len(themes) == MOST_THEMES:
            break
    return themes


def _is_theme(key: Key, aspect: Aspect, page_count: int, is_choice: bool) -> bool:
    """A noun that pages give a heading or a row, or a measure that they keep returning to."""
    labelled, pages = len(aspect.headed | aspect.tabled), len(aspect.pages)
    # A label that no prose takes up belongs to the page's template.
    if pages < LEAST_PAGES or not aspect.mentions or aspect.verb_uses > aspect.noun_uses:
        return False
    is_shared = pages > LEAST_PAGES or page_count < MANY_PAGES
    if _is_one_word(key) and not _is_action(key, aspect):
        if _is_quality(aspect):
            return bool(labelled and is_shared) and _head(aspect) in listed("qualities")
        # Any other single word says enough only as something to compare options by.
        is_everywhere = labelled and 2 * pages > page_count and aspect.noun_uses > pages
        is_prominent = labelled > 1 or aspect.tabled or is_everywhere
        return bool(is_choice and is_shared and aspect.noun_uses and is_prominent)
    if _is_quality(aspect):
        return bool(labelled or aspect.noun_uses >= 1 + (not is_shared))
    return labelled >= LEAST_PAGES or bool(labelled and is_shared and aspect.noun_uses)


def _is_one_word(key: Key) -> bool:
    return len(key) == 1 and width(key[0]) == len(key[0])


def _is_action(key: Key, aspect: Aspect) -> bool:
    """Its key leaves out the verb: "finding a venue"."""
    return " " in aspect.wording and len(terms(aspect.wording)) > len(key)


def _is_name(aspect: Aspect) -> bool:
    """In English prose, where "CPU usage" is none but "App Store" and "PETG" are."""
    named = (n for text, n in aspect.spellings.items() if not text.split()[-1].islower())
    return 2 * sum(named) > aspect.spellings.total()


def _is_quality(aspect: Aspect) -> bool:
    """It ends in a word such as "speed" or "support", by which things are judged."""
    return _head(aspect) in listed("qualities") or _head(aspect) in listed("bare_qualities")


def _head(aspect: Aspect) -> str:
    return singular(aspect.wording.lower().rpartition(" ")[2])


def _weight(key: Key, aspect: Aspect) -> float:
    """Many pages count for more than one page that goes on about it."""
    spread = sum(1 + math.log(count) for count in aspect.mentions.values())
    labels = len(aspect.headed) + len(aspect.tabled)
    # One word is met more often than a phrase, and says less.
    return spread / (1 + 2 * _is_one_word(key)) + BONUS * (labels + _is_quality(aspect))


def _as_criterion(key: Key, aspect: Aspect, session: Session) -> str:
    text, language = aspect.wording, goal_language(session.goal_text)
    if language == "en":
        text = " ".join(
            word.lower() if word.istitle() and word.isalpha() else word for word in text.split()
        )
    is_action = _is_action(key, aspect)
    is_choice = len(session.candidates) > 1
    # "Split keyboard" is a sort of the thing sought, and not something to compare them by.
    if is_choice and not is_action and key[-1] in terms(session.goal_text):
        frame = "sort"
    elif is_choice and not is_action:
        frame = "compared"
    else:
        frame = "advised"
    return capitalised(criterion_frame(frame, language).format(text))


def _take_weakest(spare: list[Criterion], theme_terms: set[str]) -> str | None:
    """One on the same matter, or else the last of those that the pages say least about."""
    if not spare:
        return None
    weakest = min(
        reversed(spare), key=lambda c: (theme_terms.isdisjoint(terms(c.text)), c.best_relevance)
    )
    spare.remove(weakest)
    return weakest.text

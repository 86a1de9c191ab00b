"""Whether a statement is for or against its option, and on which criterion."""

import re
from collections.abc import Iterator, Sequence

from goalgraph.domain.goals.claims import ClaimOpinion
from goalgraph.domain.quantities import read_quantities
from goalgraph.judges.layout import width
from goalgraph.judges.local.claims.cues import cue, key_terms
from goalgraph.judges.local.claims.plain_evidence import mark
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.statements import Statement
from goalgraph.judges.local.claims.weights import heads
from goalgraph.judges.local.models import Models, Vectors

MOST_WIDTH = 2_600
"""What the models read of a page's statements: about 600 tokens."""
STATEMENT_CHARS = 200
GIST_CHARS = 130
"""Enough to tell what a statement is about."""
LEAST_LEAN = 0.33
LEAST_LEAN_OF_A_FIGURE = 0.65
"""The model cannot tell whether 34 km is far."""
LIST_LEAN = 0.6
"""What standing under "Pros" or "Cons" adds."""
MARK_WEIGHT = 0.5
OWN_SITE_WEIGHT = 0.4
"""Of a seller's praise for its own goods."""
CONCEDED_WEIGHT = 0.5
"""Of what stands before a "but"."""
MOST_WEIGHT = 0.9
"""A small model is never as sure as a reader."""
LEAST_FIT = 0.33


def worth_reading(statements: Sequence[Statement], reading: Reading) -> list[Statement]:
    """The surest and the most to the point, with each option taking its turn."""
    brief = reading.brief
    asked = key_terms(" ".join([*brief.constraints, *(c.text for c in brief.criteria)]))

    def promise(statement: Statement) -> float:
        shared = min(len(key_terms(statement.text) & asked), 2)
        return statement.sureness + 0.2 * shared + 0.3 * abs(statement.side)

    turns: dict[str, int] = {}
    ranked = []
    for statement in sorted(statements, key=promise, reverse=True):
        turn = turns[statement.option.name] = turns.get(statement.option.name, 0) + 1
        ranked.append((statement.option.confidence * promise(statement) / turn**0.3, statement))
    chosen: list[Statement] = []
    texts: set[str] = set()
    room = MOST_WIDTH
    for _, statement in sorted(ranked, key=lambda pair: -pair[0]):
        cost = 0 if statement.text in texts else width(statement.text[:STATEMENT_CHARS]) + 8
        if cost <= room:
            room -= cost
            texts.add(statement.text)
            chosen.append(statement)
    return chosen


def tone_features(texts: Sequence[str], models: Models, *, english: bool) -> Vectors:
    cut = [text[:STATEMENT_CHARS] for text in texts]
    return models.reader().tones(cut) if english else models.embedder(english=False).embed(cut)


def leans(texts: Sequence[str], reading: Reading) -> dict[str, float]:
    """For each text, from -1 for plain blame to 1 for plain praise."""
    distinct, english = list(dict.fromkeys(texts)), reading.page_is_english
    if not distinct:
        return {}
    features = tone_features(distinct, reading.models, english=english)
    chances = heads()["stance" if english else "multilingual_stance"].predict(features)
    return dict(zip(distinct, (chances[:, 2] - chances[:, 0]).tolist(), strict=True))


def fitting_criteria(
    texts: Sequence[str], reading: Reading, least: float = LEAST_FIT
) -> dict[str, str]:
    """The criterion of each text that has one."""
    criteria = [criterion.text for criterion in reading.brief.criteria]
    if not criteria or not texts:
        return {}
    fits = reading.likeness([text[:GIST_CHARS] for text in texts], criteria)
    return {
        t: criteria[fit.argmax()] for t, fit in zip(texts, fits, strict=True) if fit.max() >= least
    }


def stance_claims(statements: Sequence[Statement], reading: Reading) -> Iterator[ClaimOpinion]:
    # A figure in a cell speaks only beside its rivals' figures.
    spoken = [
        s for s in statements if not any(map(str.isdigit, s.value)) and not s.label.endswith("?")
    ]
    # A rating speaks for itself, and a bare name says nothing.
    spoken = [
        s
        for s in spoken
        if key_terms(s.text) and not re.search(r"\d ?(?:out of|/) ?(?:5|10)\b", s.text)
    ]
    texts = [s.label if mark(s.value) is not None else _less_figures(s.text) for s in spoken]
    tones, criteria = leans(texts, reading), fitting_criteria(texts, reading)
    for statement, text in zip(spoken, texts, strict=True):
        lean = max(-1, min(tones[text] + LIST_LEAN * statement.side, 1))
        if (is_ticked := mark(statement.value)) is not None:
            is_wanted = tones[text] > -LEAST_LEAN and not cue("fees").occurs(text)
            lean = MARK_WEIGHT * (1 if is_ticked == is_wanted else -1) * (text in criteria)
        if abs(lean) < (LEAST_LEAN_OF_A_FIGURE if read_quantities(text) else LEAST_LEAN):
            continue
        is_for = (lean > 0) != statement.is_foil
        weight = MOST_WEIGHT * abs(lean) * statement.sureness**1.5
        rest = reading.page.extracted_text[statement.span.end : statement.sentence.end]
        if re.match(r"[,，]? ?(?:but|aber|mais|pero|但是|不过)", rest):
            weight *= CONCEDED_WEIGHT
        if is_for and reading.is_site_of([statement.option.name]):
            weight *= OWN_SITE_WEIGHT
        yield statement.claim(
            type="pro" if is_for else "con",
            stance="for" if is_for else "against",
            weight=round(weight, 2),
            criterion=criteria.get(text),
        )


def _less_figures(text: str) -> str:
    """Its parts that have none, if they say enough: "It has a fine warranty: 5 years"."""
    parts = [part for part in re.split(r"[,:] ", text) if not read_quantities(part)]
    rest = ", ".join(parts)
    return rest if len(key_terms(rest)) > 1 else text

"""Turns constraints into criteria that keep the user's key words and numbers."""

import re
from collections.abc import Sequence

from goalgraph.domain.goals.checklist import criterion_fault
from goalgraph.domain.limits import MAX_CONSTRAINT_CHARS
from goalgraph.domain.text import fold, shorten
from goalgraph.domain.words import STOP_WORDS, words
from goalgraph.judges.local.checklist.library import Library
from goalgraph.judges.local.checklist.wording import capitalised, plain

MAX_PHRASED_CHARS = 160

_SENTENCE_MARKS = re.compile(r"[?!。¿¡؟]+|\.+(?= |$)")


def constraint_criteria(
    constraints: Sequence[str], slots: int, library: Library
) -> tuple[list[str], list[str]]:
    """At most `slots` criteria, and a warning for each constraint that they do not hold in full."""
    warnings = []
    groups: list[list[str]] = []
    tidied = (_tidy(constraint, library) for constraint in constraints)
    for constraint in {fold(text): text for text in tidied if words(text)}.values():
        fitted = _fitted(constraint, library)
        if not _keeps_key_words(fitted, constraint):
            warnings.append(f'The constraint "{shorten(constraint, 60)}" was cut to fit.')
        if fitted:
            groups.append([fitted])
    while len(groups) > slots:
        if not _merge_shortest(groups, library):
            warnings.extend(
                f'The checklist has no room for the constraint "{shorten(left_out, 60)}".'
                for left_out in groups.pop()
            )
    criteria = (_group_criterion(group, library) for group in groups)
    return list({tuple(words(text)): text for text in criteria}.values()), warnings


def phrase_constraint(constraint: str, library: Library) -> str:
    """The first of the grammar's phrasings that suits it, or else the constraint in quotes."""
    text = library.patterns["constraint_padding"].sub("", constraint)
    if len(text) <= MAX_PHRASED_CHARS:
        for rule in library.constraints:
            if match := rule.pattern.fullmatch(text):
                parts = (group or "" for group in match.groups())
                criterion = " ".join(rule.result.format(text, *parts).split())
                if not criterion_fault(criterion):
                    return capitalised(criterion)
    return library.phrases["requirement"].format(constraint)


def _tidy(constraint: str, library: Library) -> str:
    text = _SENTENCE_MARKS.sub(",", plain(constraint[:MAX_CONSTRAINT_CHARS])).strip(" ,;:")
    first, opener = text.partition(" ")[0], library.patterns["opener"]
    # A capital that only opens the sentence would look odd in the middle of a criterion.
    return text[0].lower() + text[1:] if first.istitle() and opener.fullmatch(first) else text


def _fitted(constraint: str, library: Library) -> str:
    """The constraint, or as many of its key words as one criterion can hold, numbers first."""
    if not criterion_fault(phrase_constraint(constraint, library)):
        return constraint
    kept = [word for word in constraint.split() if word.lower() not in STOP_WORDS]
    while kept and criterion_fault(library.phrases["requirement"].format(" ".join(kept))):
        if len(kept) == 1:
            return kept[0][:80]
        figures = [any(map(str.isdigit, word)) for word in kept]
        spare = [i for i in range(len(kept)) if not any(figures[max(i - 1, 0) : i + 2])]
        del kept[spare[-1] if spare else -1]
    return " ".join(kept).strip(" ,;:")


def _keeps_key_words(fitted: str, constraint: str) -> bool:
    return set(words(constraint)) - STOP_WORDS <= set(words(fitted))


def _merge_shortest(groups: list[list[str]], library: Library) -> bool:
    """Join the two shortest groups, if one criterion can hold them."""
    by_size = sorted(range(len(groups)), key=lambda place: len(" ".join(groups[place]).split()))
    if len(by_size) < 2:
        return False
    first, second = sorted(by_size[:2])
    if criterion_fault(_group_criterion(groups[first] + groups[second], library)):
        return False
    groups[first] += groups.pop(second)
    return True


def _group_criterion(group: list[str], library: Library) -> str:
    if len(group) == 1:
        return phrase_constraint(group[0], library)
    phrased = [phrase_constraint(constraint, library) for constraint in group]
    if library.language == "en":
        joined = " and ".join([phrased[0], *(text[0].lower() + text[1:] for text in phrased[1:])])
        if len(group) == 2 and len(joined.split()) <= 10 and not criterion_fault(joined):
            return joined
    return library.phrases["requirements"].format(library.phrases["comma"].join(group))

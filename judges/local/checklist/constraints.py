"""Turns a constraint into what an expert would look up, by the concept that it is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from goalgraph.domain.limits import MAX_CONSTRAINT_CHARS
from goalgraph.domain.text import fold, shorten
from goalgraph.domain.words import numbers, words
from goalgraph.judges.local.checklist.library import Concept, Library, compiled, load_library
from goalgraph.judges.local.checklist.likeness import Likeness
from goalgraph.judges.local.checklist.matching import CHOOSING
from goalgraph.judges.local.checklist.slots import MOST_WORDS, WORDS_AIMED_AT, Slots, filled
from goalgraph.judges.local.checklist.wording import gerund, plain, singular

MAX_CLAUSE_CHARS = 160
"""The concepts' patterns only ever see this much, which bounds their time."""
MOST_CLAUSES = 3
LIKE_AN_EXAMPLE = 0.6
MOST_KEY_WORDS = 4
MOST_KEY_BYTES = 36
MOST_QUOTED_WORDS = 7
MOST_QUOTED_BYTES = 60
MOST_SHARING = 3

_SENTENCE_MARKS = re.compile(r"[?!。¿¡؟;]+|\.+(?= |$)")


@dataclass(frozen=True)
class Phraser:
    """Phrases the constraints of one goal."""

    library: Library
    likeness: Likeness
    tags: frozenset[str]
    """The goal's topic, area and kind, which choose among a concept's templates."""
    slots: Slots

    def criteria(self, constraint: str) -> list[str]:
        """One for each concept in it, and at least one unless it has no words."""
        clauses = self._clauses(constraint)
        found = [text for clause in clauses if (text := self.by_cue(clause))]
        for attempt in (self._by_meaning, self._by_form, self._by_key_phrase):
            found = found or [text for clause in clauses if (text := attempt(clause))][:1]
        found = list(dict.fromkeys(found))
        return [self._with_figures(found, constraint), *found[1:]] if found else []

    def by_cue(self, clause: str) -> str | None:
        return self._by_pattern(self._uncapitalised(clause), loose=False)

    def by_use(self, detail: str) -> str | None:
        """What a thing to be chosen is for, in the user's words."""
        template = self.library.phrases.get("use")
        if template and detail.startswith("for ") and not self.tags.isdisjoint(CHOOSING):
            return filled(
                template, {**self.slots, "x": detail.replace(" my ", " your ")}, MOST_WORDS
            )
        return None

    def key_phrase(self, constraint: str) -> str:
        """Its figure; else its words from first to last key word; else its longest run of them."""
        text, patterns = constraint[:MAX_CLAUSE_CHARS], self.library.patterns
        if figure := patterns["quantity"].search(text):
            return figure[0]
        runs = [run.strip() for run in patterns["glue"].split(text) if words(run)] or [text]
        negation = patterns["negated"].search(text) if "negated" in patterns else None
        start = min(text.find(runs[0]), negation.start() if negation else len(text))
        span = text[start : text.rfind(runs[-1]) + len(runs[-1])]
        if len(span.split()) > MOST_KEY_WORDS or len(span.encode()) > MOST_KEY_BYTES:
            longest = max(reversed(runs), key=lambda run: len(words(run)))
            span = " ".join(longest.split()[-MOST_KEY_WORDS:])
        return span.encode()[:MOST_KEY_BYTES].decode(errors="ignore").strip(" ,:'-")

    def _clauses(self, constraint: str) -> list[str]:
        text = _SENTENCE_MARKS.sub(", ", constraint[:MAX_CONSTRAINT_CHARS])
        parts = (
            part.strip(" ,:") for part in self.library.patterns["constraint_break"].split(text)
        )
        bare = (self.library.patterns["constraint_padding"].sub("", part) for part in parts)
        return [self._uncapitalised(part) for part in bare if words(part)][:MOST_CLAUSES]

    def _uncapitalised(self, clause: str) -> str:
        """A capital that only opens the clause would look odd in the middle of a criterion."""
        text = clause[:MAX_CLAUSE_CHARS]
        return text[0].lower() + text[1:] if self.library.patterns["opener"].match(text) else text

    def _by_form(self, clause: str) -> str | None:
        return self._by_pattern(clause, loose=True)

    def _by_pattern(self, clause: str, *, loose: bool) -> str | None:
        for concept in self.library.concepts.values():
            if concept.is_loose == loose and any(self._templates(concept)):
                for pattern in concept.patterns:
                    match = compiled(pattern).search(clause)
                    if match and (text := self._phrase(concept, _captured(match))):
                        return text
        return None

    def _by_meaning(self, clause: str) -> str | None:
        examples = {
            example: self.library.concepts[name]
            for name, concept in load_library("en").concepts.items()
            if name in self.library.concepts
            for example in concept.examples
        }
        closeness = self.likeness.of([clause], list(examples))
        if max(closeness, default=0) < LIKE_AN_EXAMPLE:
            return None
        return self._phrase(list(examples.values())[closeness.index(max(closeness))], {})

    def _by_key_phrase(self, clause: str) -> str | None:
        """The user's words, and all of them if they fit: a bare figure loses its direction."""
        template = self.library.phrases["requirement"]
        is_brief = (
            len(clause.split()) <= MOST_QUOTED_WORDS and len(clause.encode()) <= MOST_QUOTED_BYTES
        )
        keys = [clause] * is_brief + [self.key_phrase(clause)]
        texts = (filled(template, {**self.slots, "x": key}, MOST_WORDS) for key in keys if key)
        return next(filter(None, texts), None)

    def _templates(self, concept: Concept) -> Iterator[str]:
        return (text for tags, text in concept.templates if "any" in tags or tags & self.tags)

    def _phrase(self, concept: Concept, captured: Slots) -> str | None:
        slots = {**self.slots, **captured}
        for template in self._templates(concept):
            if text := filled(template, slots, WORDS_AIMED_AT + concept.is_roomy):
                return text
        return None

    def _with_figures(self, criteria: Sequence[str], constraint: str) -> str:
        """The first criterion, with any figure that the templates had no place for."""
        kept = set(numbers(" ".join(criteria)))
        figures = self.library.patterns["quantity"].finditer(constraint[:MAX_CLAUSE_CHARS])
        lost = ", ".join(figure[0] for figure in figures if set(numbers(figure[0])) - kept)
        return (
            lost and filled("{text} ({lost})", {"text": criteria[0], "lost": lost})
        ) or criteria[0]


def constraint_criteria(
    constraints: Sequence[str], room: int, phraser: Phraser
) -> tuple[list[str], list[str]]:
    """At most `room` criteria, and a warning for each constraint that they leave out."""
    distinct = {fold(text): text for text in map(plain, constraints)}
    phrased = {text: phraser.criteria(text) for text in distinct.values()}
    by_criterion: dict[str, list[str]] = {}
    for constraint, criteria in phrased.items():
        if criteria:
            by_criterion.setdefault(criteria[0], []).append(constraint)
    if len(by_criterion) <= room:
        further = [text for criteria in phrased.values() for text in criteria[1:]]
        return list(dict.fromkeys([*by_criterion, *further]))[:room], []
    waiting = [text for group in list(by_criterion.values())[room - 1 :] for text in group]
    shared, left_out = _shared_criterion(waiting, phraser)
    warnings = [
        f'The checklist has no room for the constraint "{shorten(text, 60)}".' for text in left_out
    ]
    return [*list(by_criterion)[: room - 1], *shared], warnings


def _shared_criterion(constraints: Sequence[str], phraser: Phraser) -> tuple[list[str], list[str]]:
    """One criterion for as many constraints as it can name, and the constraints left over."""
    phrases = phraser.library.phrases
    for count in range(MOST_SHARING, 0, -1):
        keys = phrases["comma"].join(map(phraser.key_phrase, constraints[:count]))
        if text := filled(phrases["requirements"], {**phraser.slots, "x": keys}):
            return [text], list(constraints[count:])
    return [], list(constraints)


def _captured(match: re.Match[str]) -> Slots:
    """A pattern's groups, with the inflections that English templates use."""
    slots = {name: text.strip() for name, text in match.groupdict().items() if text}
    if "verb" in slots:
        slots["doing"] = gerund(slots["verb"])
    if "x" in slots:
        slots["one_x"] = singular(slots["x"])
    return slots

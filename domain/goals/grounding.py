"""The checks that every opinion of a page meets, whoever gave it.

They hold quotes, names and numbers to the page. None of them asks what a sentence means.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from goalgraph.domain.goals.candidates import candidate_of, wording
from goalgraph.domain.goals.claims import LISTED_CONFIDENCE, Claim, ClaimOpinion, Option
from goalgraph.domain.goals.evaluation import Evaluation, QuotedFinding, Score
from goalgraph.domain.goals.figures import is_written_in
from goalgraph.domain.goals.names import name_key, short_forms
from goalgraph.domain.goals.opinions import Brief, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.json_values import json_text
from goalgraph.domain.limits import (
    MAX_ATTRIBUTE_KEYS,
    MAX_CLAIMS_PER_PAGE,
    MAX_FINDINGS_PER_PAGE,
)
from goalgraph.domain.text import counted, fold, one_line
from goalgraph.domain.words import numbers, terms


def ground(opinion: PageOpinion, brief: Brief, page: Page) -> tuple[Evaluation, list[str]]:
    """Keep what the page bears out, and count the rest in warnings."""
    source = _Source(brief, page, opinion.options, opinion.claims)
    checked = [source.checked(claim) for claim in opinion.claims]
    claims = [claim for claim in checked if claim][:MAX_CLAIMS_PER_PAGE]
    sure = [option for option in source.options if option.confidence >= LISTED_CONFIDENCE]
    evaluation = Evaluation(
        relevance=opinion.relevance,
        confidence=_fraction(opinion.confidence),
        reasoning=one_line(opinion.reasoning),
        findings=_findings(claims, brief),
        candidates=_in_columns([candidate_of(option, claims) for option in sure], brief),
        criteria_relevance=[
            Score(criterion=criterion.text, relevance=_fraction(score))
            for criterion, score in zip(brief.criteria, opinion.scores, strict=True)
        ],
        options=source.options,
        claims=claims,
    )
    dropped = {"claim": checked.count(None), "option": source.unnamed}
    return evaluation, [
        f"Dropped {counted(count, noun)} that the page does not bear out."
        for noun, count in dropped.items()
        if count
    ]


def known_constraint(text: str, brief: Brief) -> str | None:
    """One of the goal's constraints, or words of the goal itself that state one."""
    key = fold(text)
    given = next((own for own in brief.constraints if fold(own) == key), None)
    return given or (one_line(text) if key and key in fold(brief.goal_text) else None)


class _Source:
    def __init__(
        self, brief: Brief, page: Page, options: Sequence[Option], claims: Sequence[ClaimOpinion]
    ) -> None:
        self._page = page
        self._criteria = {fold(criterion.text): criterion.text for criterion in brief.criteria}
        self._brief = brief
        self._known = {name_key(name) for name in brief.candidate_names}
        self._spellings: dict[str, Option] = {}
        self.options: list[Option] = []
        self.unnamed = 0
        for option in options:
            self.unnamed += not self._admit(option)
        for name in dict.fromkeys(claim.option for claim in claims if claim.option):
            if name_key(name) not in self._spellings:
                self._admit(Option(name=name))

    def checked(self, opinion: ClaimOpinion) -> Claim | None:
        quote = self._words(opinion.start, opinion.end)
        option = self._spellings.get(name_key(opinion.option or ""))
        if not quote.strip() or (opinion.option and not option):
            return None
        heading = self._words(*opinion.heading) if opinion.heading else None
        cited = f"{heading or ''}\n{quote}"
        # The 36 of "Swardley 36" is no invented number, though the quote says only "it".
        allowed = self._numbers_in_names.union(numbers(cited))
        text, value = (one_line(words or "") for words in (opinion.text, opinion.value))
        if not allowed.issuperset(numbers(text)):
            return None
        figure = opinion.figure if opinion.figure and is_written_in(opinion.figure, cited) else None
        constraint = known_constraint(opinion.constraint or "", self._brief)
        checked = {
            "quote": quote,
            "heading": heading or None,
            "text": text if text and text != one_line(quote) else None,
            "type": one_line(opinion.type) or "other",
            "option": option.name if option else None,
            "criterion": self._criteria.get(fold(opinion.criterion or "")),
            "constraint": constraint,
            "status": opinion.status if constraint else None,
            "limit": opinion.limit if constraint and figure else None,
            "value": value if value and allowed.issuperset(numbers(value)) else None,
            "figure": figure,
        }
        return Claim(**dict(opinion) | checked)

    def _admit(self, option: Option) -> bool:
        names = list(filter(None, map(one_line, [option.name, *option.aliases])))
        if not names or not (self._is_the_goals(names[0]) or self._is_named(names)):
            return False
        if name_key(names[0]) not in self._spellings:
            admitted = Option(name=names[0], aliases=names[1:], confidence=option.confidence)
            self.options.append(admitted)
            for name in names:
                self._spellings.setdefault(name_key(name), admitted)
        return True

    def _is_the_goals(self, name: str) -> bool:
        """A page may speak of "the lighter one" without the name that the goal has for it."""
        own = set(terms(name))
        in_goal = own.intersection(terms(self._brief.goal_text))
        return name_key(name) in self._known or 2 * len(in_goal) > len(own)

    def _is_named(self, names: Iterable[str]) -> bool:
        forms = (_letters(form) for name in names for form in (name, *short_forms(name)))
        return any(form and form in self._letters for form in forms)

    def _words(self, start: int, end: int) -> str:
        text = self._page.extracted_text
        return text[start:end] if 0 <= start < end <= len(text) else ""

    @cached_property
    def _letters(self) -> str:
        page = self._page
        return _letters(f"{page.title}\n{page.extracted_text}\n{json_text(page.structured or '')}")

    @cached_property
    def _numbers_in_names(self) -> set[str]:
        return {n for o in self.options for name in (o.name, *o.aliases) for n in numbers(name)}


def _findings(claims: list[Claim], brief: Brief) -> list[QuotedFinding]:
    uncovered = {criterion.text for criterion in brief.criteria if not criterion.covered}
    best: list[Claim] = []
    for claim in sorted(claims, key=lambda claim: claim.criterion not in uncovered):
        if not any(_is_within(claim, other) or _is_within(other, claim) for other in best):
            best.append(claim)
        if len(best) == MAX_FINDINGS_PER_PAGE:
            break
    return [QuotedFinding(**dict(claim) | {"text": _finding_text(claim)}) for claim in best]


def _is_within(claim: Claim, other: Claim) -> bool:
    return (other.start or 0) <= (claim.start or 0) and (claim.end or 0) <= (other.end or 0)


def _finding_text(claim: Claim) -> str:
    """A finding has no heading or option beside it, so its numbers must be its quote's."""
    is_borne_out = set(numbers(claim.text or "")) <= set(numbers(claim.quote))
    return wording(claim if is_borne_out else claim.model_copy(update={"text": None}))


def _in_columns(candidates: list[Candidate], brief: Brief) -> list[Candidate]:
    keys = dict.fromkeys([*brief.attribute_keys, *(k for c in candidates for k in c.attributes)])
    columns = list(keys)[: max(MAX_ATTRIBUTE_KEYS, len(brief.attribute_keys))]
    return [
        c.model_copy(update={"attributes": {k: v for k, v in c.attributes.items() if k in columns}})
        for c in candidates
    ]


def _fraction(value: float) -> float:
    return round(min(float(value), 1.0), 2) if value > 0 else 0.0


def _letters(text: str) -> str:
    """A judge may respell a name to match an earlier page's, so spacing and signs don't count."""
    return "".join(filter(str.isalnum, fold(text.replace("™", ""))))

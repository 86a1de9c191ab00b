"""What stands of one page. It never changes, so what is worked out from it is kept with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from goalgraph.domain.goals.candidates import candidate_of
from goalgraph.domain.goals.claims import Claim, Option
from goalgraph.domain.goals.edits import Amendment, ClaimCorrection
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.events import PageEvaluated, Verdict
from goalgraph.domain.goals.fold.checklist import GivenScores
from goalgraph.domain.goals.fold.overruling import CellOf, GroupOf, corrected
from goalgraph.domain.goals.meaning import Gist
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.session import Candidate, Finding, Mention, PageRecord
from goalgraph.domain.text import fold
from goalgraph.domain.urls import page_key

Renaming = Callable[[str], str | None]
"""From a name as a judge wrote it to the name now, or None if nothing bears it any longer."""

_READ_BEFORE = {"quote", "start", "end", "heading", "type", "option", "stance", "weight", "basis"}


class Names(NamedTuple):
    option: Renaming
    criterion: Renaming
    constraint: Renaming


class Remarks(NamedTuple):
    """A mention, with its pros and cons by their folded text."""

    mention: Mention
    pros: dict[str, str]
    cons: dict[str, str]


@dataclass
class _Named:
    claims: list[Claim]

    @cached_property
    def by_id(self) -> dict[str, Claim]:
        return {claim.id: claim for claim in reversed(self.claims)}


@dataclass(frozen=True, eq=False)
class Judgement:
    record: PageRecord
    evaluation: Evaluation
    scores: GivenScores
    seq: int
    """When the page was first read."""
    text_hash: str | None = None
    is_ours: bool = True
    """Another client's is taken with all the attribute keys that it used."""
    is_supplied: bool = False
    _remarks: dict[str, Remarks] = field(default_factory=dict, init=False)
    _named: dict[tuple[str | None, ...], _Named] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, event: PageEvaluated, seq: int, earlier: Self | None) -> Self:
        first_read = earlier.seq if earlier else seq
        return cls(
            event.record(),
            event,
            _scores(event, seq),
            first_read,
            event.text_hash,
            is_ours=event.seq > 0,
            is_supplied=event.is_supplied,
        )

    @cached_property
    def key(self) -> str:
        return page_key(self.record.url)

    @cached_property
    def counts(self) -> bool:
        return self.record.relevance != "low"

    @property
    def lacks_claims(self) -> bool:
        """It was judged before pages had claims, or by another client."""
        said = self.evaluation
        return bool(said.findings) and all(claim.by_person for claim in said.claims)

    @cached_property
    def findings(self) -> list[tuple[Finding, Gist]]:
        return [
            (
                Finding(
                    type=found.type,
                    text=found.text,
                    source_url=self.record.url,
                    quote=found.quote or None,
                    criterion=found.criterion,
                ),
                Gist.of(found.text),
            )
            for found in self.evaluation.findings
        ]

    @cached_property
    def options(self) -> dict[str, Option]:
        """By `name_key`. A candidate that comes without an option is a sure one."""
        doubted = {name_key(option.name): option for option in self.evaluation.options}
        sure = {name_key(c.name): Option(name=c.name) for c in self.evaluation.candidates}
        return sure | doubted

    def remarks(self, key: str) -> Remarks:
        """What the page says of one of its options."""
        if key not in self._remarks:
            said = self._candidate(key)
            mention = Mention(
                source_url=self.record.url,
                attributes=said.attributes,
                pros=said.pros,
                cons=said.cons,
            )
            self._remarks[key] = Remarks(mention, by_fold(said.pros), by_fold(said.cons))
        return self._remarks[key]

    def _candidate(self, key: str) -> Candidate:
        listed = (c for c in self.evaluation.candidates if name_key(c.name) == key)
        return next(listed, None) or candidate_of(self.options[key], self.evaluation.claims)

    def claims(self, names: Names) -> list[Claim]:
        """With their source, and under the names that things have now."""
        return self._under(names).claims

    def claim(self, claim_id: str, names: Names) -> Claim | None:
        return self._under(names).by_id.get(claim_id)

    def _under(self, names: Names) -> _Named:
        options, criteria, constraints = self._subjects
        now = (
            *map(names.option, options),
            *map(names.criterion, criteria),
            *map(names.constraint, constraints),
        )
        if (named := self._named.get(now)) is None:
            claims = self._renamed(names)
            if len(set(map(names.criterion, criteria))) < len(criteria):
                # It was read for two wordings of one criterion.
                claims = list({_subject(claim): claim for claim in claims}.values())
            self._named.clear()
            named = self._named[now] = _Named(claims)
        return named

    @cached_property
    def _subjects(self) -> tuple[list[str], list[str], list[str]]:
        claims = self.evaluation.claims
        return (
            list({claim.option for claim in claims if claim.option}),
            list({claim.criterion for claim in claims if claim.criterion}),
            list({claim.constraint for claim in claims if claim.constraint}),
        )

    def _renamed(self, names: Names) -> list[Claim]:
        renamed = []
        for claim in self.evaluation.claims:
            option = claim.option and names.option(claim.option)
            if (claim.option and not option) or not (self.counts or claim.by_person):
                continue
            now = {
                "source_url": self.record.url,
                "option": option,
                "criterion": claim.criterion and names.criterion(claim.criterion),
                "constraint": claim.constraint and names.constraint(claim.constraint),
            }
            if claim.constraint and not now["constraint"]:
                now |= {"status": None, "limit": None}
            is_as_it_was = now.items() <= vars(claim).items()
            renamed.append(claim if is_as_it_was else claim.model_copy(update=now))
        return renamed

    def amended(self, amendment: Amendment) -> Self:
        fields = amendment.applied_to(self.record.model_dump())
        return replace(self, record=PageRecord.model_validate(fields))

    def judged_again(self, verdict: Verdict, seq: int) -> Self:
        if (new := verdict.evaluation) is None:
            return self
        scores = {**self.scores, **_scores(new, seq)}
        if verdict.is_whole:
            said = new.model_dump(include={"relevance", "confidence", "reasoning"})
            record = self.record.model_copy(update=said)
            return replace(self, record=record, evaluation=new, scores=scores, is_ours=True)
        old = self.evaluation
        if old.findings and not old.claims:  # it was stored before pages had claims
            added: dict[str, Any] = {"findings": [*old.findings, *new.findings]}
        else:
            options = [o for o in new.options if name_key(o.name) not in self.options]
            added = {"options": [*old.options, *options], "claims": _joined(old.claims, new.claims)}
        return replace(self, evaluation=old.model_copy(update=added), scores=scores)

    def corrected(
        self, corrections: Sequence[ClaimCorrection], group_of: GroupOf, cell_of: CellOf
    ) -> Self:
        evaluation = corrected(
            self.evaluation, self.options.values(), corrections, group_of, cell_of
        )
        return replace(self, evaluation=evaluation)


def by_fold(texts: Sequence[str]) -> dict[str, str]:
    distinct: dict[str, str] = {}
    for text in texts:
        distinct.setdefault(fold(text), text)
    return distinct


def _scores(evaluation: Evaluation, seq: int) -> GivenScores:
    return {fold(s.criterion): (s.relevance, seq) for s in evaluation.criteria_relevance}


def _subject(claim: Claim) -> tuple[str | None, ...]:
    return claim.quote, claim.option, claim.criterion, claim.constraint, claim.attribute


def _joined(old: Sequence[Claim], new: Sequence[Claim]) -> list[Claim]:
    """A judge that only scores names no option. What was read from those words before does."""
    added = []
    for claim in new:
        within = [c for c in old if c.option and c.quote in claim.quote and not claim.option]
        if len({c.quote for c in within}) > 1:
            # Of several statements, one that already has its criterion may be mere context.
            filed = {c.quote for c in within if c.criterion}
            within = [c for c in within if c.quote == claim.quote or c.quote not in filed]
        read = (c.model_dump(include=_READ_BEFORE) for c in within)
        added += [Claim(**fields, criterion=claim.criterion) for fields in read] or [claim]
    known = {_subject(claim)[:3] for claim in old}
    distinct = {_subject(claim): claim for claim in added if _subject(claim)[:3] not in known}
    return [*old, *distinct.values()]

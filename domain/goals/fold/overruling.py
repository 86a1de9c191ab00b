"""A page's evaluation with the person's word on its claims: struck, turned or pinned."""

from collections.abc import Callable, Iterable, Sequence

from goalgraph.domain.goals.candidates import candidate_of, wording
from goalgraph.domain.goals.claims import Claim, Option
from goalgraph.domain.goals.edits import CellKind, ClaimCorrected, ClaimCorrection, Pinned
from goalgraph.domain.goals.evaluation import Evaluation
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.json_values import json_text
from goalgraph.domain.text import fold

GroupOf = Callable[[str], str]
"""Gives one key for all the names of an option."""
CellOf = Callable[[CellKind, str], str]
"""Gives one key for all the wordings of a criterion, a constraint or an attribute."""


def corrected(
    judged: Evaluation,
    options: Iterable[Option],
    corrections: Sequence[ClaimCorrection],
    group_of: GroupOf,
    cell_of: CellOf,
) -> Evaluation:
    page = _Page(judged, options, group_of, cell_of)
    for correction in corrections:
        if isinstance(correction, Pinned):
            page.pin(correction.claim)
        elif correction.stance:
            page.turn(correction)
        else:
            page.strike(correction)
    return page.evaluation()


class _Page:
    def __init__(
        self, judged: Evaluation, options: Iterable[Option], group_of: GroupOf, cell_of: CellOf
    ) -> None:
        self._judged, self._group_of, self._cell_of = judged, group_of, cell_of
        self._claims, self._options = list(judged.claims), list(options)
        self._struck: set[str] = set()

    def pin(self, pin: Claim) -> None:
        same = [claim for claim in self._like(pin) if claim.criterion == pin.criterion]
        self._claims = [claim for claim in self._claims if claim not in same]
        # What the judge read from these very words, such as a figure, still holds.
        read = same[0].model_dump(exclude={"weight"}) if same else {}
        self._add(Claim(**read | pin.model_dump(exclude_none=True)))

    def turn(self, correction: ClaimCorrected) -> None:
        said = {"stance": correction.stance, "weight": 1.0, "by_person": True}
        if same := self._meant(correction):
            self._claims = [c.model_copy(update=said) if c in same else c for c in self._claims]
        else:  # the person's word stands, though a later judge passed these words over
            self._add(correction.claim().model_copy(update=said))

    def strike(self, correction: ClaimCorrected) -> None:
        same = self._meant(correction)
        self._claims = [claim for claim in self._claims if claim not in same]
        if not self._like(correction.claim()):
            self._struck |= {fold(correction.quote), *(fold(wording(claim)) for claim in same)}

    def _meant(self, correction: ClaimCorrected) -> list[Claim]:
        same = self._like(correction.claim())
        if correction.cell is None:
            return same
        kind, key = correction.cell[0], self._cell_of(*correction.cell)
        return [c for c in same if (text := getattr(c, kind)) and self._cell_of(kind, text) == key]

    def _like(self, other: Claim) -> list[Claim]:
        def identity(claim: Claim) -> tuple[str, str | None]:
            words = fold(claim.quote or claim.text or "")
            return words, claim.option and self._group_of(claim.option)

        meant = identity(other)
        return [claim for claim in self._claims if identity(claim) == meant]

    def _add(self, claim: Claim) -> None:
        """Under the page's own name for the option."""
        if claim.option:
            group = self._group_of(claim.option)
            named = next((o for o in self._options if self._group_of(o.name) == group), None)
            if named is None:
                self._options.append(named := Option(name=claim.option))
            claim = claim.model_copy(update={"option": named.name})
        self._claims.append(claim)

    def evaluation(self) -> Evaluation:
        findings = [
            finding
            for finding in self._judged.findings
            if self._struck.isdisjoint((fold(finding.quote), fold(finding.text)))
        ]
        parts = {
            "claims": self._claims,
            "options": self._options,
            "findings": findings,
            "candidates": list(map(self._restated, self._judged.candidates)),
        }
        return self._judged.model_copy(update=parts)

    def _restated(self, candidate: Candidate) -> Candidate:
        own = candidate_of(Option(name=candidate.name), self._claims)
        if any(claim.option == candidate.name for claim in self._judged.claims):
            return own
        # It was stored without claims, so its remarks are known by their words.
        moved = (claim for claim in self._claims if claim.option == candidate.name)
        gone = self._struck | {fold(claim.quote or claim.text or "") for claim in moved}
        return Candidate(
            name=candidate.name,
            attributes={
                key: value
                for key, value in candidate.attributes.items()
                if fold(f"{key.replace('_', ' ')}: {json_text(value)}") not in self._struck
            },
            pros=[text for text in candidate.pros if fold(text) not in gone] + own.pros,
            cons=[text for text in candidate.cons if fold(text) not in gone] + own.cons,
        )

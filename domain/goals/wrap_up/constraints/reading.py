"""Reads a goal's constraints, and the limits that its own text states."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from goalgraph.domain.goals.wrap_up.constraints.budgets import NoCharge, bare_budget, in_digits
from goalgraph.domain.goals.wrap_up.constraints.check import Check
from goalgraph.domain.goals.wrap_up.constraints.limits import FREE, GROUP_PLANS, Limit, read_limits
from goalgraph.domain.goals.wrap_up.constraints.requirements import Requirement, read_requirement
from goalgraph.domain.goals.wrap_up.dossiers import Dossier
from goalgraph.domain.goals.wrap_up.vocabulary import wording
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import MONEY, conditions_in
from goalgraph.domain.text import one_line

LIMIT_WORDS = 3

_BETWEEN = re.compile(r"\bbetween (\S{1,20}(?: \w{1,10})?) and (?=\W?\d)", re.IGNORECASE)
_PARTS = re.compile(r"[,;] (?:and |but )?| and | und | et ")
_ALTERNATIVES = re.compile(r" (?:or|oder|ou) ")

Condition = Limit | NoCharge | Requirement


@dataclass(frozen=True)
class Part:
    text: str
    conditions: list[Condition]
    """It holds if any one of them does."""

    def check(self, dossier: Dossier) -> Check:
        checks = (condition.check(dossier) for condition in self.conditions)
        return min(checks, key=lambda check: ("met", "unknown", "broken").index(check.status))


@dataclass(frozen=True)
class Constraint:
    text: str
    parts: list[Part]
    """Every one must hold."""

    def check(self, dossier: Dossier) -> Check:
        checks = [part.check(dossier) for part in self.parts]
        for status in ("broken", "unknown"):
            if failing := [check for check in checks if check.status == status and check.claims]:
                return max(failing, key=lambda check: len(check.claims))
        claims = tuple(dict.fromkeys(claim for check in checks for claim in check.claims))
        if checks and all(check.status == "met" for check in checks):
            return Check("met", claims, checks[0].note)
        if not claims:
            return Check("unknown")
        left = next(p for p, c in zip(self.parts, checks, strict=True) if c.status != "met")
        return Check("unknown", claims[:1], f'it leaves "{left.text}" open')

    def check_wording(self, dossier: Dossier) -> list[Check]:
        """A check for each of its conditions that has no figure."""
        conditions = [condition for part in self.parts for condition in part.conditions]
        return [c.check(dossier) for c in conditions if isinstance(c, Requirement)]


def read_constraints(goal_text: str, constraints: Sequence[str]) -> list[Constraint]:
    given = [Constraint(text, list(_parts(text))) for text in dict.fromkeys(constraints)]
    limits = [c for constraint in given for part in constraint.parts for c in part.conditions]
    quantities = [limit.quantity for limit in limits if isinstance(limit, Limit)]
    stated = [
        Constraint(text, [Part(text, [limit])])
        for text, limit in _limits_in_goal(one_line(goal_text))
        if not any(
            limit.quantity.is_comparable(known) and not limit.quantity.differs_from(known, 0)
            for known in quantities
        )
    ]
    said = tokens(" ; ".join([goal_text, *constraints]))
    plans = conditions_in(said) & GROUP_PLANS | (
        {"family"} if wording("kin").occur(said) else set()
    )
    return [_for_plans(constraint, plans) for constraint in given + stated]


def _for_plans(constraint: Constraint, plans: frozenset[str]) -> Constraint:
    """In a goal "for my family" it is the family plan that must fit the budget."""

    def aimed(condition: Condition) -> Condition:
        if isinstance(condition, Limit) and condition.quantity.dimension == MONEY:
            return replace(condition, plans=plans)
        return condition

    parts = [Part(part.text, list(map(aimed, part.conditions))) for part in constraint.parts]
    return Constraint(constraint.text, parts)


def _parts(text: str) -> Iterator[Part]:
    parts = _PARTS.split(_BETWEEN.sub(r"\1 to ", in_digits(one_line(text))))
    for place, part in enumerate(parts):
        said = tokens(part)
        if place and (wording("explanations").open(said) or wording("totals").open(said)):
            continue
        budget = bare_budget(part)
        if limits := [budget] if budget else list(read_limits(part, whole=text)):
            for limit in limits:
                yield Part(part, [limit])
            continue
        options = [r for option in _ALTERNATIVES.split(part) if (r := read_requirement(option))]
        if options and options[0].is_wanted:
            yield Part(part, [NoCharge() if o.terms == (FREE,) else o for o in options])
        else:  # "no ads or tracking" wants neither
            for option in options:
                yield Part(part, [Requirement(option.terms, is_wanted=False)])


def _limits_in_goal(goal_text: str) -> Iterator[tuple[str, Limit]]:
    """In a goal a figure is a limit only if it says so: "under $2000", "a $500 budget"."""
    for limit in read_limits(goal_text, whole=goal_text):
        quantity = limit.quantity
        is_budget = quantity.dimension == MONEY and "budget" in limit.measure.context
        if limit.measure.bound or is_budget:
            lead = goal_text[: quantity.start].split()[-LIMIT_WORDS:]
            tail = goal_text[quantity.end :].split()[: LIMIT_WORDS - 1]
            while lead and not wording("bounds").open(tokens(lead[0])):
                del lead[0]
            while tail and (lead or not wording("bounds").close(tokens(tail[-1]))):
                del tail[-1]
            yield " ".join([*lead, quantity.written, *tail]).rstrip(".,!?"), limit

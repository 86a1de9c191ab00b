"""Settles a goal's attribute keys, and fills them with the page's own words."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.wrap_up import Claim
from goalgraph.domain.goals.wrap_up.claims import UNSTATED
from goalgraph.domain.phrases import Phrases, entries, load_data, tokens
from goalgraph.domain.quantities import (
    Aspect,
    Measure,
    aspect_named,
    aspects,
    condition_words,
    read_measures,
)
from goalgraph.judges.local.goal_kind import GoalKind
from goalgraph.judges.local.page.candidates.spotting import PACKAGE
from goalgraph.judges.local.stance import stance_cues

MOST_KEYS = 5
MOST_ASKED_KEYS = 3
MOST_PLANS = 3
MAX_VALUE_CHARS = 160
KEY_SPEC = "key_spec"
PER_DAY = 365


def fill_attributes(
    brief: Brief, kind: GoalKind, claims: Sequence[list[Claim]]
) -> list[dict[str, str]]:
    """For each option's claims its attributes, under at most five keys for the whole goal."""
    first, *usual = entries(_data()["keys"][kind])
    asked = _asked_aspects(brief)
    met = [m.aspect.name for own in claims for c in own for m in c.measures if m.aspect]
    spare = met if kind in ("buying", "other") else []
    keys = list(brief.attribute_keys)
    # The first key, and those that the goal asks about, keep their place until a page has them.
    reserved = _new_keys([first, *asked], keys)[:MOST_ASKED_KEYS]
    keys += reserved[: max(0, MOST_KEYS - len(keys))]
    for key in _new_keys([*(k for k in usual if k != KEY_SPEC), *spare, *usual], keys):
        is_last_place = len(keys) == MOST_KEYS - 1 and KEY_SPEC in usual and KEY_SPEC not in keys
        wanted = KEY_SPEC if is_last_place and key in spare else key
        if len(keys) < MOST_KEYS and any(_value(wanted, own, keys) for own in claims):
            keys.append(wanted)
    return [_values(keys, own) for own in claims]


def _values(keys: list[str], claims: list[Claim]) -> dict[str, str]:
    """A clause that fits two keys stands under the first."""
    values: dict[str, str] = {}
    for key in keys:
        value = _value(key, claims, keys)
        if value and not (key in _clause_cues() and value in values.values()):
            values[key] = value
    return values


def _asked_aspects(brief: Brief) -> list[str]:
    limits = [m for text in (*brief.constraints, brief.goal_text) for m in read_measures(text)]
    asked = [measure.aspect.name for measure in limits if measure.aspect]
    for criterion in brief.criteria:
        said = " ".join(tokens(criterion.text))
        asked += [a.name for a in aspects().values() if f" {a.label} " in f" {said} " and a.better]
    return asked


def _new_keys(wanted: Iterable[str], keys: list[str]) -> list[str]:
    """Those that no key stands for yet: a goal with "cost" needs no "price"."""
    taken = {_meaning(key) for key in keys}
    fresh: dict[object, str] = {}
    for key in wanted:
        if _meaning(key) not in taken:
            fresh.setdefault(_meaning(key), key)
    return list(fresh.values())


def _meaning(key: str) -> object:
    return key if key == "cost_per_day" else _aspect_of(key) or key


@cache
def _aspect_of(key: str) -> Aspect | None:
    if key in _data()["clauses"]:
        return None
    return aspects().get(_data()["figures"].get(key, key)) or aspect_named(key)


def _value(key: str, claims: list[Claim], keys: list[str]) -> str:
    measures = [measure for claim in claims for measure in claim.measures]
    if key == KEY_SPEC:
        keyed = {_aspect_of(other) for other in keys}
        return _spec([m for m in measures if m.aspect and m.aspect not in keyed])
    if aspect := _aspect_of(key):
        own = [measure for measure in measures if measure.aspect is aspect]
        if key == "cost_per_day" or "cost_per_day" in keys:
            is_daily = key == "cost_per_day"
            own = [m for m in own if (m.quantity.times_a_year == PER_DAY) == is_daily]
        return _figure(own) or _labelled(key, claims) or _no_charge(aspect, claims)
    return _labelled(key, claims) or _clause(key, claims)


def _figure(measures: list[Measure]) -> str:
    """The best-founded figure. Of prices that recur, each plan's."""
    ranked = sorted(measures, key=lambda m: (m.bound is not None, m.basis != "measured"))
    if ranked and ranked[0].quantity.times_a_year:
        plans: dict[object, str] = {}
        for measure in ranked:  # "$9/month" and "$9 a month" are one plan
            price = measure.quantity
            if price.times_a_year:
                plan = (price.yearly, price.times_a_year, price.unit, measure.conditions)
                plans.setdefault(plan, _worded(measure))
        return "; ".join(list(plans.values())[:MOST_PLANS])
    plain = [m for m in ranked if not m.conditions and m.basis == ranked[0].basis]
    return _worded((plain or ranked)[0]) if ranked else ""


def _no_charge(aspect: Aspect, claims: list[Claim]) -> str:
    endings = Phrases(_data()["no_charge"])
    is_free = aspect.name == "price" and any(endings.close(tokens(c.text)) for c in claims)
    return "free" if is_free else ""


def _worded(measure: Measure) -> str:
    """The amount with what the page says to qualify it: "under 3 kg", "80 km (eco)"."""
    bound = {"below": "under ", "above": "over ", "at_most": "up to ", None: ""}
    written = measure.quantity.written
    lead = "" if "+" in written else bound.get(measure.bound, "at least ")
    conditions = ", ".join(dict.fromkeys(condition_words(measure.context)))
    return f"{lead}{written} ({conditions})" if conditions else f"{lead}{written}"


def _spec(measures: list[Measure]) -> str:
    for measure in measures:
        if measure.aspect and measure.quantity.unit != UNSTATED:
            return f"{_worded(measure)} {measure.aspect.label}"
    return ""


def _labelled(key: str, claims: list[Claim]) -> str:
    """The value in a table or a list whose label is this key."""
    for claim in claims:
        label, _, value = claim.wording.partition(": ")
        if claim.origin == "attribute" and tokens(label) == tokens(key):
            return value if len(value) <= MAX_VALUE_CHARS else ""
    return ""


def _clause(key: str, claims: list[Claim]) -> str:
    if signs := _clause_cues().get(key):
        for claim in claims:
            is_whole = len(claim.wording) <= MAX_VALUE_CHARS and not claim.wording.endswith(
                (":", "?")
            )
            said = tokens(claim.text)
            is_plain = claim.origin != "attribute" and not stance_cues()["hedges"].occur(said)
            if is_whole and is_plain and signs.occur(said):
                return claim.wording.rstrip(".")
    return ""


@cache
def _clause_cues() -> dict[str, Phrases]:
    return {key: Phrases(listed) for key, listed in _data()["clauses"].items()}


def _data() -> dict[str, Any]:
    return load_data(PACKAGE, "attributes")

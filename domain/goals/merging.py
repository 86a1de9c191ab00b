"""How a page's findings and candidates join a goal's."""

from collections.abc import Sequence

from goalgraph.domain.goals.evaluation import QuotedFinding
from goalgraph.domain.goals.meaning import unsaid
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.session import Candidate, Finding, Mention
from goalgraph.domain.limits import MAX_ATTRIBUTE_KEYS
from goalgraph.domain.text import fold


def merge_findings(
    stored: Sequence[Finding], found: Sequence[QuotedFinding], url: str
) -> list[Finding]:
    verdicts = unsaid((finding.text for finding in found), (finding.text for finding in stored))
    added = (
        Finding(source_url=url, **finding.model_dump(exclude={"start", "end"}))
        for finding, is_new in zip(found, verdicts, strict=True)
        if is_new
    )
    return [*stored, *added]


def merge_candidates(
    stored: Sequence[Candidate], found: Sequence[Candidate], url: str, *, cap_keys: bool
) -> list[Candidate]:
    """An attribute keeps its first value. `mentions` holds all that each page said.

    A page is judged before the lock, so others may since have used up the goal's attribute keys.
    """
    merged = list(stored)
    columns = _columns(stored, found)
    places = {name_key(candidate.name): place for place, candidate in enumerate(merged)}
    for new in found:
        place = places.setdefault(name_key(new.name), len(merged))
        if place == len(merged):
            merged.append(Candidate(name=new.name))
        old = merged[place]
        mention = Mention(source_url=url, attributes=new.attributes, pros=new.pros, cons=new.cons)
        offered = {k: v for k, v in new.attributes.items() if k in columns or not cap_keys}
        merged[place] = old.model_copy(
            update={
                "attributes": old.attributes | offered | old.attributes,
                "pros": _extended(old.pros, new.pros),
                "cons": _extended(old.cons, new.cons),
                "mentions": [*old.mentions, mention],
            }
        )
    return merged


def _columns(stored: Sequence[Candidate], found: Sequence[Candidate]) -> set[str]:
    columns = {key for candidate in stored for key in candidate.attributes}
    for key in (key for candidate in found for key in candidate.attributes):
        if len(columns) < MAX_ATTRIBUTE_KEYS:
            columns.add(key)
    return columns


def _extended(old: list[str], new: list[str]) -> list[str]:
    known = {fold(text) for text in old}
    return [*old, *(text for text in dict.fromkeys(new) if fold(text) not in known)]

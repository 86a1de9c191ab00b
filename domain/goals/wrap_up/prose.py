"""The answer, the reasons and the trade-offs, where the judge wrote none that stand."""

from collections.abc import Iterator

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.matrix import Ruling, Standing
from goalgraph.domain.goals.wrap_up.citing import Citer
from goalgraph.domain.goals.wrap_up.decision import Decision

SHORTLIST = 3


def answer(evidence: Evidence, decision: Decision, cite: Citer) -> list[str]:
    """Three sentences at most: the pick and its best reason, its standing, and who is out."""
    frame, leader = cite.frame, decision.leader
    if leader:
        reason = cite.fresh(_case_for(leader, decision), 1)
        return [
            cite.labelled(headline(decision, frame), cite.quotes(reason)),
            _standing(decision, leader, frame),
            _ruled_out(decision, frame.say("ruled_out"), cite),
        ]
    if decision.obstacle == "all_ruled_out":
        return [_ruled_out(decision, frame.say("all_ruled_out"), cite)]
    opening = [cite.labelled(obstacle(decision, frame), "")] if decision.is_choice else []
    if best := cite.fresh(evidence.claims, 2):
        return [*opening, cite.labelled(frame.say("pages_say"), cite.quotes(best))]
    return opening or [frame.say("nothing_read")]


def headline(decision: Decision, frame: Frame) -> str:
    assert decision.leader
    usual = {None: "recommended", "disliked": "least_bad"}.get(decision.obstacle, "leads")
    return frame.say("chosen" if decision.matrix.chosen else usual, name=decision.leader.name)


def obstacle(decision: Decision, frame: Frame) -> str:
    if not decision.obstacle:
        return ""
    unknown = decision.leader.constraints("unknown") if decision.leader else {}
    return frame.say(
        decision.obstacle,
        rival=decision.rivals[0].name if decision.rivals else "",
        topics=frame.listed([frame.quoted(text) for text in unknown]) if unknown else "",
    )


def verdict(evidence: Evidence, decision: Decision, frame: Frame) -> str:
    """Where the goal stands, without the evidence."""
    ruled_out = [s.name for s in decision.matrix.ruled_out if s is not decision.leader]
    missing = [frame.quoted(c.text) for c in evidence.criteria if not c.covered]
    lists = {"ruled_out": ruled_out if decision.is_choice else [], "still_open": missing}
    sentences = [
        headline(decision, frame) if decision.leader else "",
        obstacle(decision, frame),
        *(
            frame.say("labelled", label=frame.say(label), words=frame.listed(items))
            for label, items in lists.items()
            if items
        ),
    ]
    return frame.paragraph([frame.say("sentence", words=words) for words in sentences if words])


def reasons(decision: Decision, cite: Citer) -> Iterator[str]:
    frame, leader = cite.frame, decision.leader
    if not leader:
        return
    met_by: dict[str, list[str]] = {}
    for text, ruling in leader.constraints("met").items():
        met_by.setdefault(_grounds(ruling, cite), []).append(frame.quoted(text))
    for grounds, texts in met_by.items():
        yield cite.labelled(frame.say("meets", topics=frame.listed(texts)), grounds)
    if praise := cite.fresh(leader.remarks("for"), SHORTLIST):
        yield cite.labelled(frame.say("in_favour"), cite.quotes(praise))
    for rival in decision.rivals[:2]:
        yield from _edges(leader, rival, cite)
        if blame := cite.fresh(rival.remarks("against"), 1):
            yield cite.labelled(frame.say("against", name=rival.name), cite.quotes(blame))


def trade_offs(decision: Decision, cite: Citer) -> Iterator[str]:
    """What the leader costs, and what its rivals have."""
    frame, leader = cite.frame, decision.leader
    if not leader:
        return
    doubts = leader.remarks("against")
    # A faint doubt is better told than a pick that seems to have none.
    if blame := cite.fresh(doubts, 2) or cite.fresh(doubts, 1, firmness=0):
        yield cite.labelled(frame.say("against", name=leader.name), cite.quotes(blame))
    for rival in decision.rivals[:2]:
        yield from _edges(rival, leader, cite)
        if praise := cite.fresh(rival.remarks("for"), 1):
            yield cite.labelled(frame.say("for", name=rival.name), cite.quotes(praise))


def _case_for(leader: Standing, decision: Decision) -> list[Claim]:
    if decision.obstacle == "disliked":
        return leader.remarks("against")
    met = [claim for ruling in leader.constraints("met").values() for claim in ruling.claims]
    edges = [edge for edge in leader.edges if edge.stance == "for"]
    return [*leader.remarks("for"), *edges, *met, *(c for c in leader.claims if not c.stance)]


def _standing(decision: Decision, leader: Standing, frame: Frame) -> str:
    if decision.obstacle:
        return frame.say("sentence", words=obstacle(decision, frame))
    for status, key in (("broken", "accept_broken"), ("unknown", "check_unknown")):
        for text in leader.constraints(status):
            return frame.say(key, name=leader.name, topic=text)
    return frame.say("sentence", words=frame.say("meets_all")) if leader.rulings else ""


def _ruled_out(decision: Decision, label: str, cite: Citer) -> str:
    frame, breaches = cite.frame, []
    out = [standing for standing in decision.matrix.ruled_out if standing is not decision.leader]
    for standing in out[: SHORTLIST + 1]:
        text, ruling = next(iter(standing.constraints("broken").items()))
        breach = frame.say("breaks", name=standing.name, topic=text)
        figures = " + ".join(claim.value for claim in ruling.claims if claim.value)
        why = frame.say("by_person") if ruling.by_person else figures
        breaches.append(cite.cited(f"{breach} ({why})" if why else breach, ruling.claims))
    if left := len(out) - len(breaches):
        breaches.append(frame.say("more", count=left))
    return cite.labelled(label, frame.say("semicolon").join(breaches)) if breaches else ""


def _grounds(ruling: Ruling, cite: Citer) -> str:
    if ruling.by_person:
        return cite.cited(cite.frame.say("by_person"), ruling.claims)
    return cite.quotes(ruling.claims)


def _edges(one: Standing, other: Standing, cite: Citer) -> list[str]:
    frame = cite.frame
    worse = {edge.attribute: edge for edge in other.edges if edge.stance == "against"}
    return [
        cite.labelled(
            frame.say("edge", name=one.name, topic=(ours.attribute or "").replace("_", " ")),
            frame.say(
                "versus",
                first=cite.cited(ours.value, [ours]),
                second=cite.cited(f"{theirs.value} ({other.name})", [theirs]),
            ),
        )
        for ours in one.edges
        if ours.stance == "for" and ours.value and (theirs := worse.get(ours.attribute))
        if theirs.value
    ][:2]

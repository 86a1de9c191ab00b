"""What is missing, and what to do about it."""

from collections.abc import Iterator, Sequence

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.coverage import COVERING_SCORE, SOURCE_SCORE
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.matrix import Conflict
from goalgraph.domain.goals.session import Criterion
from goalgraph.domain.goals.wrap_up.decision import Decision

NAMED_SCORE = 0.1
MOST_OF_A_KIND = 2


def gap(criterion: Criterion, decision: Decision, frame: Frame) -> str:
    best = criterion.best_relevance
    if any(criterion.text in standing.cells for standing in decision.matrix.standings):
        best = max(best, SOURCE_SCORE)
    depths = {"gap_deep": COVERING_SCORE, "gap_touched": SOURCE_SCORE, "gap_named": NAMED_SCORE}
    reason = next((key for key, least in depths.items() if best >= least), "gap_unread")
    words = frame.say("labelled", label=criterion.text, words=frame.say(reason))
    return frame.say("sentence", words=words)


def next_steps(
    evidence: Evidence, decision: Decision, conflicts: Sequence[Conflict], frame: Frame
) -> Iterator[str]:
    """What to check about the leader is in its conditions, and is not said again."""
    if decision.obstacle == "no_options":
        yield frame.say("find_options")
    if decision.obstacle == "all_ruled_out":
        broken = (text for s in decision.matrix.ruled_out for text in s.constraints("broken"))
        topics = frame.listed([frame.quoted(text) for text in dict.fromkeys(broken)])
        yield frame.say("relax", topics=topics)
    for conflict in conflicts[:MOST_OF_A_KIND]:
        yield frame.say("settle", topic=conflict.topic, name=conflict.candidate)
    if decision.leader and not decision.obstacle:
        yield frame.say("confirm", name=decision.leader.name)
    elif decision.obstacle != "all_ruled_out":
        for criterion in [c for c in evidence.criteria if not c.covered][:MOST_OF_A_KIND]:
            yield frame.say("read_on", topic=criterion.text)

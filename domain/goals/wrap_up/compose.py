"""Writes the wrap-up from a judge's conclusion, dropping what the claims do not bear out."""

from collections.abc import Iterable
from itertools import islice

from goalgraph.domain.goals.conclusion import Evidence, Leading, Recommendation, WrapUp
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.matrix import Conflict, Standing, conflicts
from goalgraph.domain.goals.matrix.rows import cell_rows, conditions, ruling_row, value_rows
from goalgraph.domain.goals.opinions import Sentence, WrapUpOpinion
from goalgraph.domain.goals.session import Candidate, progress
from goalgraph.domain.goals.wrap_up import advice, prose
from goalgraph.domain.goals.wrap_up.checking import Checker, Cited
from goalgraph.domain.goals.wrap_up.citing import Citer
from goalgraph.domain.goals.wrap_up.decision import Decision, confidence, decide
from goalgraph.domain.goals.wrap_up.learnings import MOST_LEARNINGS, worth_telling

MOST_CONFLICTS = 10
MOST_TRADE_OFFS = 5


def compose_wrap_up(
    evidence: Evidence, opinion: WrapUpOpinion, language: str = "en"
) -> tuple[WrapUp, list[str]]:
    """The wrap-up, and a warning for each part of the conclusion that was dropped."""
    frame, checker = Frame(language), Checker(evidence)
    cite = Citer(frame)
    decision = decide(evidence, opinion.conclusion, checker)
    said = decision.conclusion

    def written(sentences: list[Sentence], instead: Iterable[str] = ()) -> list[str]:
        return [cite.sentence(cited) for cited in checker.kept(sentences)] or list(instead)

    # In the reader's order, since each part leaves out the quotes of those before it.
    answer = _answer(evidence, decision, checker, cite)
    reasons = written(said.rationale, prose.reasons(decision, cite))
    trade_offs = written(said.trade_offs, islice(prose.trade_offs(decision, cite), MOST_TRADE_OFFS))
    disputes = list(islice(conflicts(decision.matrix), MOST_CONFLICTS))
    steps = list(advice.next_steps(evidence, decision, disputes, frame))
    if opinion.is_limited and _is_unsettled(decision):
        steps.append(frame.say("local_unsure"))
    wrap_up = WrapUp(
        answer=answer,
        leading=_leading(decision, checker, cite),
        recommendation=_recommendation(
            evidence, decision, frame.paragraph(reasons) or answer, disputes
        ),
        verdict=prose.verdict(evidence, decision, frame),
        reasons=reasons,
        progress=progress(evidence.criteria),
        pages_evaluated=len(evidence.pages),
        candidates_compared=list(map(_compared, decision.matrix.standings)),
        matrix=cell_rows(decision.matrix),
        trade_offs=trade_offs,
        unresolved_conflicts=[_conflict(conflict, cite) for conflict in disputes],
        key_learnings=_learnings(evidence, decision, checker.kept(said.learnings), cite),
        gaps=[advice.gap(c, decision, frame) for c in evidence.criteria if not c.covered],
        suggested_final_actions=steps,
        notes=[_note(n.text, n.candidate or n.criterion, frame) for n in evidence.notes]
        + ([_note(c.note, c.candidate, frame)] if (c := evidence.choice) and c.note else []),
        language=language,
        citations=cite.citations,
    )
    return wrap_up, [*opinion.warnings, *checker.warnings]


def _answer(evidence: Evidence, decision: Decision, checker: Checker, cite: Citer) -> str:
    frame, said = cite.frame, decision.conclusion
    # "The pages do not say" has nothing to cite, but an answer as a whole must.
    kept = checker.kept(said.answer, must_cite=False)
    # Without its first sentence, an answer may no longer say what the pick is.
    is_whole = len(kept) == len(said.answer) or not decision.is_choice
    if decision.matrix.chosen or not is_whole or not any(cited.claims for cited in kept):
        return frame.paragraph(prose.answer(evidence, decision, cite))
    if decision.obstacle == "one_source" and said.is_firm:
        caveat = frame.say("sentence", words=prose.obstacle(decision, frame))
        return frame.paragraph([*map(cite.sentence, kept[:2]), caveat])
    return frame.paragraph([cite.sentence(cited) for cited in kept])


def _leading(decision: Decision, checker: Checker, cite: Citer) -> Leading | None:
    if not (leader := decision.leader):
        return None
    written = checker.kept(decision.conclusion.conditions, must_cite=False)
    if written:
        found = [cite.sentence(cited) for cited in written]
        found += [
            cite.frame.say("check_unknown", name=leader.name, topic=text)
            for text in leader.constraints("unknown")
            if not any(text.casefold() in sentence.casefold() for sentence in found)
        ]
    else:
        found = conditions(decision.matrix, leader, cite.frame)
    return Leading(candidate=leader.name, conditions=found, by_person=bool(decision.matrix.chosen))


def _recommendation(
    evidence: Evidence, decision: Decision, reasoning: str, disputes: list[Conflict]
) -> Recommendation | None:
    if decision.obstacle or not (winner := decision.leader):
        return None
    doubts = sum(conflict.candidate == winner.name for conflict in disputes)
    return Recommendation(
        candidate=winner.name,
        reasoning=reasoning,
        confidence=confidence(evidence, decision, doubts),
        by_person=bool(decision.matrix.chosen),
    )


def _is_unsettled(decision: Decision) -> bool:
    if decision.obstacle in ("not_a_choice", "all_ruled_out"):
        return False
    leader = decision.leader
    is_unsure = leader is None or not leader.is_surely_read
    return is_unsure and bool(decision.obstacle or (leader and leader.constraints("unknown")))


def _compared(standing: Standing) -> Candidate:
    rows = []
    for text, ruling in standing.rulings.items():
        row = ruling_row(text, ruling)
        rows.append(row | {"evidence": row["quote"] or row.get("text")})
    return standing.candidate.model_copy(
        update={"constraints": rows, "values": value_rows(standing)}
    )


def _conflict(conflict: Conflict, cite: Citer) -> str:
    frame = cite.frame
    return cite.labelled(
        frame.say("disagree", topic=conflict.topic, name=conflict.candidate),
        frame.say("versus", first=cite.quote(conflict.first), second=cite.quote(conflict.second)),
    )


def _learnings(evidence: Evidence, decision: Decision, kept: list[Cited], cite: Citer) -> list[str]:
    standings = decision.matrix.standings if decision.is_choice else []
    options = [
        standing.candidate
        for place, standing in enumerate(standings)
        if place < prose.SHORTLIST or standing is decision.leader or standing.is_surely_read
    ]
    kept = kept or [Cited("", (claim,)) for claim in worth_telling(evidence, options)]
    learned = []
    for cited in kept:
        claim = cited.claims[0]
        if cited.text and any(claim.source_url for claim in cited.claims):
            learned.append(cite.retold(cited))
        elif claim.source_url:
            words = cite.quote(claim)
            is_unnamed = claim.option and claim.option not in words
            learned.append(_note(words, claim.option if is_unnamed else None, cite.frame))
    return list(dict.fromkeys(learned))[:MOST_LEARNINGS]


def _note(words: str, about: str | None, frame: Frame) -> str:
    return frame.say("labelled", label=about, words=words) if about else words

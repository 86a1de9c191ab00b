"""The commands that list and correct what pages say, and add the person's own words."""

from typing import Annotated

import typer
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, workspace
from goalgraph.cli.output import JsonFlag, Output, plain
from goalgraph.cli.revise import asking
from goalgraph.cli.revise.pages import PAGE
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.session import Session
from goalgraph.domain.urls import source_name

CandidateOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="About this candidate: a part of its name.")
]
CriterionOption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="About this criterion: its number, or a part.")
]


def _about(session: Session, candidate: str | None, criterion: str | None) -> dict[str, str | None]:
    return {
        "candidate": candidate and asking.candidate_in(session, candidate),
        "criterion": criterion and asking.criterion_in(session, criterion),
    }


def claims(
    candidate: CandidateOption = None,
    criterion: CriterionOption = None,
    page: Annotated[str | None, typer.Option(help=f"Of this page. {PAGE}")] = None,
    strike: Annotated[str | None, typer.Option(metavar="ID", help="Strike a claim.")] = None,
    stance: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="ID STANCE", help="Call a claim for, against or neutral."),
    ] = None,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List what the pages say, or correct one such claim."""
    from goalgraph.domain.goals.wrap_up.unread import unread_entries

    output, session = Output(as_json), stored_goal(goal)
    if strike and stance:
        raise InvalidInputError("Give --strike or --stance, and not both.")
    if strike or stance:
        said = {"claim": stance[0], "stance": stance[1]} if stance else {"claim": strike}
        reply = ask("correct", goal_slug=session.goal_slug, strike=bool(strike) or None, **said)
        asking.report(output, reply)
        return
    about, url = _about(session, candidate, criterion), page and asking.page_in(session, page)
    evidence = workspace().evidence(session.goal_slug)
    found = [
        claim
        for claim in (*evidence.claims, *unread_entries(evidence))
        if about["candidate"] in (None, claim.option)
        and about["criterion"] in (None, claim.criterion)
        and url in (None, claim.source_url)
    ]
    by_id: dict[str, list[Claim]] = {}
    for claim in found:
        output.reply({"claim_id": claim.id} | claim.model_dump())
        by_id.setdefault(claim.id, []).append(claim)
    rows = [(claim_id, _row(same)) for claim_id, same in by_id.items()]
    output.show([views.labelled_list(rows) if rows else "No claims."])


def _row(same: list[Claim]) -> Text:
    """The same words may fill several cells, under one id."""
    claim = same[0]
    stances = {c.criterion: c.stance for c in sorted(same, key=lambda c: bool(c.stance))}
    facts = (
        claim.option,
        *(": ".join(filter(None, pair)) for pair in stances.items()),
        *dict.fromkeys(f"{c.constraint}: {c.status}" for c in same if c.status),
        source_name(claim.source_url),
        "yours" if any(c.by_person for c in same) else None,
    )
    words = plain(claim.quote or claim.text or "")
    return Text.assemble(words, "\n", plain(" · ".join(filter(None, facts)), "dim"))


def pin(
    page: Annotated[str, typer.Argument(help=PAGE)],
    quote: Annotated[str, typer.Argument(help="The page's own words.")],
    candidate: CandidateOption = None,
    criterion: CriterionOption = None,
    stance: Annotated[str | None, typer.Option(help="for, against or neutral.")] = None,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Put a stored page's words into the comparison."""
    session = stored_goal(goal)
    reply = ask(
        "correct",
        goal_slug=session.goal_slug,
        source_url=asking.page_in(session, page),
        quote=quote,
        stance=stance,
        **_about(session, candidate, criterion),
    )
    asking.report(Output(as_json), reply)


def note(
    text: Annotated[str, typer.Argument(help="Your own words.")],
    candidate: CandidateOption = None,
    criterion: CriterionOption = None,
    strike: Annotated[
        bool, typer.Option("--strike", help="Strike the note that has these words.")
    ] = False,
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Keep a note of your own with a goal."""
    session = stored_goal(goal)
    if strike and session.corrections:
        text = asking.chosen(text, [own.text for own in session.corrections.notes], "note")
    about = _about(session, candidate, criterion)
    reply = ask("correct", goal_slug=session.goal_slug, note=text, strike=strike or None, **about)
    asking.report(Output(as_json), reply)

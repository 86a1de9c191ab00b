"""What a run's pages cost to judge. Those that it discards leave no other trace in the goal."""

from goalgraph.domain.goals.events import TokensSpent
from goalgraph.domain.token_use import TokenUse
from goalgraph.nodes.research.state import Loop
from goalgraph.nodes.services import Services
from goalgraph.storage.writer import writing


def spent(state: Loop) -> TokenUse:
    uses = (TokenUse(**use) for page in state["pages"].values() if (use := page.get("token_use")))
    return sum(uses, TokenUse())


def note_spending(state: Loop, services: Services) -> list[str]:
    """Logs what the run's events do not hold yet, so a repeat adds nothing. Returns warnings."""
    if not (total := spent(state)).calls:
        return []
    slug, run = state["slug"], state["run"]
    with writing(services.workspace) as writer:
        if writer.open(slug):
            logged = (e.token_use for e in writer.goal(slug).events if e.group == run)
            rest = total - sum(filter(None, logged), TokenUse())
            if rest.calls > 0:
                event = TokensSpent(judge=services.judge.name, token_use=rest, group=run)
                writer.append(slug, event)
    return list(writer.warnings)

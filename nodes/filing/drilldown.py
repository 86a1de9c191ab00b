"""The drilldown's state and steps. State holds paths, and never a page of the wiki."""

from typing import Annotated
from uuid import uuid4

from langgraph.channels import EphemeralValue
from pydantic import ValidationError
from typing_extensions import TypedDict

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.filing import markdown, paths
from goalgraph.domain.filing.descent import Cost, Descent, distinct, new_path
from goalgraph.domain.filing.opinions import Choice, Home, Place
from goalgraph.domain.filing.requests import SuggestPath
from goalgraph.domain.text import one_line
from goalgraph.nodes.filing.visits import Visit, end_visit, visit
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Json
from goalgraph.prompts import load_reference
from goalgraph.sources.wiki.platform import is_reserved

_OWN = "drilldown-"
"""Marks a visit that no caller will use."""


class DrilldownInput(TypedDict, total=False):
    # Ephemeral, or a run that left one out would inherit it from the thread's last.
    body: Annotated[str, EphemeralValue]
    wiki: Annotated[str, EphemeralValue]
    beam: Annotated[int, EphemeralValue]
    max_depth: Annotated[int, EphemeralValue]
    visit_id: Annotated[str, EphemeralValue]
    """From a caller that goes on to use what was read, and ends the visit itself."""


class DrilldownOutput(TypedDict, total=False):
    descent: Json | None
    error: Json | None


class Checked(TypedDict):
    """The input, checked and with its defaults."""

    body: str
    wiki: str
    beam: int
    max_depth: int


class Drilldown(DrilldownInput, DrilldownOutput, total=False):
    request: Checked
    visit: str
    reference: str
    node: str
    kept: list[str]
    trail: list[Json]
    others: list[Json]
    """Good places that were passed by, the latest first."""
    cost: Json


def begin(state: Drilldown, services: Services) -> Drilldown:
    try:
        request = SuggestPath.model_validate(state)
    except ValidationError as error:
        raise InvalidInputError.from_validation(error) from error
    return {
        "request": Checked(
            body=request.body, wiki=request.wiki, beam=request.beam, max_depth=request.max_depth
        ),
        "visit": state.get("visit_id") or f"{_OWN}{uuid4().hex}",
        "reference": load_reference("suggest_path", services.settings.prompt_dir),
        "node": paths.ROOT,
        "trail": [],
        "others": [],
        "cost": {},
        "descent": None,
        "error": None,
    }


def list_children(state: Drilldown, services: Services) -> Drilldown:
    here = _visit(state, services)
    here.wiki.reading(state["node"])
    return _billed(state, here)


def shortlist(state: Drilldown, services: Services) -> Drilldown:
    here, node, beam = _visit(state, services), state["node"], state["request"]["beam"]
    children = here.wiki.reading(node).children
    kept = here.judge.shortlist(node, children, beam, state["reference"]) if children else []
    trail = [*state["trail"], {"path": node, "kept": kept}]
    return Drilldown(kept=kept, trail=trail) | _billed(state, here)


def read(state: Drilldown, services: Services) -> Drilldown:
    here = _visit(state, services)
    for path in state["kept"]:
        here.wiki.reading(path)
    return _billed(state, here)


def choose(state: Drilldown, services: Services) -> Drilldown:
    here, node, request = _visit(state, services), state["node"], state["request"]
    readings = {path: here.wiki.reading(path) for path in state["kept"]}
    choice = here.judge.choose(here.wiki.reading(node), [*readings.values()], state["reference"])
    others = distinct([*choice.also, *map(Place.model_validate, state["others"])])
    passed = [place.model_dump() for place in others[: 2 * request["beam"] + 2]]
    update = Drilldown(others=passed) | _billed(state, here)
    # Choosing a plain file means that the document belongs beside it.
    goes_on = choice.move_to in readings and readings[choice.move_to].can_hold
    if goes_on and choice.move_to and paths.depth(node) < request["max_depth"]:
        return update | Drilldown(node=choice.move_to)
    home = _home(node, choice, request["body"], here)
    descent = Descent.model_validate(
        {**update, "home": home, "trail": state["trail"], "depth_cap_hit": goes_on}
    )
    if goes_on and choice.move_to:
        descent.home.reason = "The depth guard stopped the descent here."
        descent.others.insert(0, Place(path=choice.move_to, reason=one_line(choice.reason)))
    descent.others = [place for place in distinct(descent.others) if place.path != home.path]
    if state["visit"].startswith(_OWN):
        end_visit(state["visit"])
    return update | Drilldown(descent=descent.model_dump())


def _home(node: str, choice: Choice, body: str, here: Visit) -> Home:
    reason = one_line(choice.reason)
    is_empty = node == paths.ROOT and not here.wiki.children(node)
    if choice.new_folder is None and not is_empty:
        return Home(path=node, is_new=False, reason=reason)
    taken = {child.path for child in here.wiki.reading(node).children}
    name = choice.new_folder or markdown.first_line(markdown.prose(body))
    if is_reserved(path := new_path(node, name, taken)):
        path = new_path(node, name, {*taken, path})
    return Home(path=path, is_new=True, reason=reason)


def _visit(state: Drilldown, services: Services) -> Visit:
    return visit(state["visit"], state["request"]["body"], state["request"]["wiki"], services)


def _billed(state: Drilldown, here: Visit) -> Drilldown:
    return {"cost": (Cost(**state["cost"]) + here.spent()).model_dump()}

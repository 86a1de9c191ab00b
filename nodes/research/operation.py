"""research: what it does before its subgraph, and after it."""

import time
from collections.abc import Iterator

from pydantic import BaseModel

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.requests import Slug
from goalgraph.nodes.goals.target import read_open_goal
from goalgraph.nodes.research.state import Research
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, State
from goalgraph.storage.research_runs import RunFolder
from goalgraph.storage.saver import LONG_RUN, LONG_RUN_SECONDS
from goalgraph.storage.workspace import Workspace


class Target(BaseModel):
    slug: Slug
    run: str


def read(state: Asked[Research], services: Services) -> Target:
    if state.request.thread_id:  # the runner makes a Command of it, where there is one
        raise InvalidInputError("thread_id: resume that thread itself, with your answer.")
    return Target(
        slug=read_open_goal(state, services).slug, run=RunFolder.new(services.workspace).id
    )


def compute(state: State[Research, Target], services: Services) -> Channels:
    return {"thread_goal": state.goal.slug}


def cut_off_runs(workspace: Workspace) -> Iterator[tuple[RunFolder, str, str]]:
    """Folder, slug and thread of each run that nobody is at work on, and no caller has named."""
    for folder in RunFolder.all(workspace):
        with folder.claimed() as is_free:
            slug, thread = folder.slug_and_thread()
            begun = folder.id.partition("-")[0]
            if is_free and begun.isdecimal() and time.time() - int(begun) / 1e9 > LONG_RUN_SECONDS:
                folder.delete()
                continue
        if is_free and thread.startswith(LONG_RUN):
            yield folder, slug, thread

"""Starts a batch of reading, and takes up one that was cut off."""

import json
from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from goalgraph.domain.errors import GoalGraphError
from goalgraph.graph.batch import run_batch
from goalgraph.nodes.services import Services
from goalgraph.reading.job import Reading
from goalgraph.reading.results import Report
from goalgraph.sources.listing import Source
from goalgraph.sources.reader import Reader
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.checkpoints import WorkspaceSaver, open_checkpointer

PLAN = "plan.json"


class _Plan(BaseModel):
    slug: str
    sources: list[Source]


def read_sources(
    services: Services,
    slug: str,
    sources: Sequence[Source],
    report: Report,
    reader: Reader | None = None,
) -> None:
    """Batches that share a `reader` are polite to a host together."""
    folder = BatchFolder.new(services.workspace)
    with folder.claimed(), open_checkpointer(services.workspace) as saver:
        saver.warnings.extend(_keep(folder, slug, sources))
        _run(Reading(services, slug, sources, folder, saver, report, reader or Reader()))


def resume_reads(services: Services, slug: str, report: Report) -> None:
    """Finishes the goal's batches that no process is at work on, and clears away dead ones."""
    for folder in BatchFolder.all(services.workspace):
        with folder.claimed() as is_free, open_checkpointer(services.workspace) as saver:
            plan = _kept(folder) if is_free else None
            if plan and plan.slug == slug:
                _run(Reading(services, slug, plan.sources, folder, saver, report))
            elif is_free and (plan is None or _is_over(services, plan.slug)):
                _discard(folder, saver)


def _run(job: Reading) -> None:
    run_batch(job, len(job.sources), job.saver, job.folder.id)
    _discard(job.folder, job.saver)


def _discard(folder: BatchFolder, saver: WorkspaceSaver) -> None:
    folder.remove(PLAN)  # first: with a plan and no checkpoint, a batch would begin again
    saver.delete_threads(prefix=folder.id)
    folder.remove(*folder.names())


def _is_over(services: Services, slug: str) -> bool:
    try:
        session = services.workspace.session(slug)
    except GoalGraphError:
        return False  # it may yet be mended
    return session is None or session.finished


def _keep(folder: BatchFolder, slug: str, sources: Sequence[Source]) -> list[str]:
    warnings = []
    for item, source in enumerate(sources):
        if source.data:
            warnings += folder.write(f"{item}.piped", source.data)
    stored = (source.fit_to_store() for source in sources)
    rows = [{"kind": one.kind, "name": one.name, "value": one.value} for one in stored]
    # Not pydantic's JSON, which cannot hold a file name that is not Unicode.
    return warnings or folder.write(PLAN, json.dumps({"slug": slug, "sources": rows}).encode())


def _kept(folder: BatchFolder) -> _Plan | None:
    try:
        plan = _Plan.model_validate(json.loads(folder.read(PLAN) or b""))
    except ValueError:
        return None
    plan.sources = [
        replace(source, data=folder.read(f"{item}.piped") or b"")
        if source.kind in ("piped", "uploaded", "captured")
        else source
        for item, source in enumerate(plan.sources)
    ]
    return plan

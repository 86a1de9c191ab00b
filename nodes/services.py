"""What the steps work with. It is bound into the graph, and so never reaches a checkpoint."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from goalgraph.domain.settings import Settings
from goalgraph.storage.workspace import Workspace

if TYPE_CHECKING:
    from goalgraph.judges.protocol import Judge


@dataclass(frozen=True)
class Services:
    settings: Settings
    may_run_programs: bool = False
    """Whether a skill repository's `notify` may run. Never where callers are remote."""

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.settings.workspace)

    @cached_property
    def judge(self) -> "Judge":
        """Imported at need: several operations ask no judge."""
        from goalgraph.judges.local import LocalJudge
        from goalgraph.judges.local.models import Models

        return LocalJudge(Models(self.settings.model_dir, self.settings.cache_dir))

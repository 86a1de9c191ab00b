"""What the steps work with. It is bound into the graph, and so never reaches a checkpoint."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Self

from goalgraph.domain.settings import ChatSettings, Settings
from goalgraph.sources.allowed import Allowed
from goalgraph.storage.workspace import Workspace

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from goalgraph.judges.protocol import Judge

_connecting = Lock()


@dataclass(frozen=True, eq=False)
class Services:
    settings: Settings
    may_run_programs: bool = False
    """Whether a skill repository's `notify` may run. Never where callers are remote."""
    allowed: Allowed | None = None
    """The folders and wikis that a server's callers may name. None allows any."""
    model: "BaseChatModel | None" = field(default=None, repr=False)
    """The caller's own, which goes before the one that the settings name."""

    @classmethod
    def for_callers(cls, settings: Settings, allow: Iterable[str] = ()) -> Self:
        """For a server, which reaches only what its owner allows."""
        allowed = Allowed.of(settings.allow, "GOALGRAPH_ALLOW:") | Allowed.of(allow)
        return cls(settings, allowed=allowed)

    def check_path(self, field: str, path: str) -> None:
        """Whoever opens a file or folder that a request named calls this first."""
        if self.allowed:
            self.allowed.check_folder(field, path)

    def check_wiki(self, field: str, wiki: str | None) -> None:
        """Likewise for a wiki, which may be an address that is then sent GROWI's token."""
        if self.allowed:
            self.allowed.check_wiki(field, wiki)

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace.of(self.settings)

    @property
    def judge(self) -> "Judge":
        """Imported at need: several operations ask no judge."""
        if self.model is not None:
            return self._callers_judge
        if (chat := self.settings.chat.current()).model:
            with _connecting:
                return _shared_chat_judge(chat)
        return self._local_judge

    @cached_property
    def _callers_judge(self) -> "Judge":
        return _chat_judge(self.settings.chat, self.model)

    @cached_property
    def _local_judge(self) -> "Judge":
        from goalgraph.judges.local import LocalJudge
        from goalgraph.judges.local.models import Models

        return LocalJudge(Models(self.settings.model_dir, self.settings.cache_dir))


def _chat_judge(settings: ChatSettings, model: "BaseChatModel | None" = None) -> "Judge":
    from goalgraph.judges.chat import ChatClient, ChatJudge

    return ChatJudge(ChatClient(settings, model))


# The exported graph makes new services for each step, but what a server refused must be kept.
_shared_chat_judge = lru_cache(maxsize=8)(_chat_judge)

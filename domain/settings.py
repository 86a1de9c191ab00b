"""Everything that the environment decides, and the model that `goalgraph model` remembers."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.model_choice import INPUT_TOKEN_LIMITS, ModelChoice
from goalgraph.domain.model_servers import OTHER_LOCAL, profile_for, server_key

TIMEOUTS = range(1, 86_401)


@dataclass(frozen=True)
class ChatSettings:
    model: str | None = None
    """Without one, nothing is sent to any server, whatever else is set."""
    base_url: str | None = field(default=None, repr=False)
    """It may hold a password."""
    api_key: str | None = field(default=None, repr=False)
    max_input_tokens: int = 0
    """Left out, what suits the server."""
    timeout: int = 300
    """Seconds to wait for one reply."""
    is_stored: bool = False
    """The address was chosen with `goalgraph model`, so errors should point there."""
    environment: "ChatEnvironment | None" = field(
        default=None, init=False, repr=False, compare=False
    )
    """What these came from. A changed copy has none, and so follows no stored choice."""

    def __post_init__(self) -> None:
        if not self.max_input_tokens:
            profile = profile_for(self.base_url) if self.model else OTHER_LOCAL
            object.__setattr__(self, "max_input_tokens", profile.input_tokens)

    @classmethod
    def from_environment(cls) -> "ChatSettings":
        environment = ChatEnvironment.read()
        with suppress(InvalidInputError):  # `current` reports it, to whatever needs a judge
            return environment.settings(ModelChoice.read(environment.choice_file))
        return environment.settings(ModelChoice())

    def current(self) -> "ChatSettings":
        """With the stored choice as it is now, which may have changed under a running server."""
        if self.environment is None:
            return self
        return self.environment.settings(ModelChoice.read(self.environment.choice_file))


@dataclass(frozen=True)
class ChatEnvironment:
    """The chat model's variables, which go before the stored choice."""

    model: str | None
    base_url: str | None = field(repr=False)
    api_key: str | None = field(repr=False)
    max_input_tokens: int | None
    timeout: int | None
    choice_file: Path

    @classmethod
    def read(cls) -> Self:
        config_home = _path("XDG_CONFIG_HOME") or Path.home() / ".config"
        return cls(
            model=_text("GOALGRAPH_MODEL"),
            # LangChain's older name counts too, or pages meant for that server would go to OpenAI.
            base_url=_text("OPENAI_BASE_URL") or _text("OPENAI_API_BASE"),
            api_key=_text("OPENAI_API_KEY"),
            max_input_tokens=_number("GOALGRAPH_MAX_INPUT_TOKENS", INPUT_TOKEN_LIMITS),
            timeout=_number("GOALGRAPH_TIMEOUT", TIMEOUTS),
            choice_file=config_home / "goalgraph" / "model.json",
        )

    def settings(self, stored: ModelChoice) -> ChatSettings:
        # A model and a key with no address mean OpenAI.
        is_stored = bool(stored.model) and not (self.base_url or (self.model and self.api_key))
        base_url = stored.base_url if is_stored else self.base_url
        is_same_server = server_key(base_url) == server_key(stored.base_url)
        stored_size = stored.max_input_tokens if is_same_server else None
        settings = ChatSettings(
            model=self.model or stored.model,
            base_url=base_url,
            api_key=self.key_for(base_url, stored),
            max_input_tokens=self.max_input_tokens or stored_size or 0,
            timeout=self.timeout or ChatSettings.timeout,
            is_stored=is_stored,
        )
        object.__setattr__(settings, "environment", self)
        return settings

    def key_for(self, base_url: str | None, stored: ModelChoice) -> str | None:
        """Each key has its address: that of OPENAI_API_KEY is OPENAI_BASE_URL, or else OpenAI."""
        server = server_key(base_url)
        is_ours = server == server_key(self.base_url)
        return self.api_key if is_ours and self.api_key else stored.keys.get(server)

    def overriding(self, stored: ModelChoice) -> list[str]:
        """The variables that keep the stored choice from being the one in force."""
        chat = self.settings(stored)
        is_elsewhere = server_key(chat.base_url) != server_key(stored.base_url)
        own_key = stored.keys.get(server_key(chat.base_url))
        differs = {
            "GOALGRAPH_MODEL": self.model and (self.model != stored.model or is_elsewhere),
            "OPENAI_BASE_URL": stored.model and self.base_url and is_elsewhere,
            "OPENAI_API_KEY": stored.model and own_key not in (None, chat.api_key),
            "GOALGRAPH_MAX_INPUT_TOKENS": self.max_input_tokens
            and stored.max_input_tokens not in (None, self.max_input_tokens),
        }
        return [name for name, is_in_the_way in differs.items() if is_in_the_way]


@dataclass(frozen=True)
class Settings:
    workspace: Path
    model_dir: Path | None
    """A folder of local models. With one, nothing is downloaded."""
    cache_dir: Path
    """Where local models are kept once converted for onnxruntime."""
    prompt_dir: Path | None = None
    """A folder of references that replace ours of the same name."""
    chat: ChatSettings = field(default_factory=ChatSettings)
    growi_token: str | None = field(default=None, repr=False)
    growi_mcp: str | None = field(default=None, repr=False)
    """The address or the command line of a GROWI MCP server."""
    growi_apps: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """The name and the address of each wiki that it serves, from its own variables."""
    database_url: str | None = field(default=None, repr=False)
    """PostgreSQL, for the lock and the checkpoints. It may hold a password."""
    token: str | None = field(default=None, repr=False)
    """What the HTTP server's callers must bear."""
    allow: tuple[str, ...] = field(default=(), repr=False)
    """The folders and wikis that a server's callers may name."""
    search: tuple[str, ...] = ("wikipedia",)
    """Where research looks for pages."""
    search_url: str | None = field(default=None, repr=False)
    """The SearXNG or MediaWiki server, or the folder."""
    brave_key: str | None = field(default=None, repr=False)
    tavily_key: str | None = field(default=None, repr=False)
    allowed_hosts: tuple[str, ...] = ()
    """The private hosts that research may fetch from."""
    contact: str | None = None
    """How a site's keepers can reach whoever runs research."""

    @classmethod
    def from_environment(cls) -> Self:
        cache_home = _path("XDG_CACHE_HOME") or Path.home() / ".cache"
        return cls(
            workspace=_path("GOALGRAPH_WORKSPACE") or Path.home() / ".openclaw" / "workspace",
            model_dir=_path("GOALGRAPH_MODEL_DIR"),
            cache_dir=cache_home / "goalgraph",
            prompt_dir=_path("GOALGRAPH_PROMPT_DIR"),
            chat=ChatSettings.from_environment(),
            growi_token=_text("GROWI_ACCESS_TOKEN"),
            growi_mcp=_text("GOALGRAPH_GROWI_MCP"),
            growi_apps=_growi_apps(),
            database_url=_text("GOALGRAPH_DATABASE_URL"),
            token=_text("GOALGRAPH_TOKEN"),
            allow=_list("GOALGRAPH_ALLOW"),
            search=tuple(name.lower() for name in _list("GOALGRAPH_SEARCH")) or cls.search,
            search_url=_text("GOALGRAPH_SEARCH_URL"),
            brave_key=_text("BRAVE_API_KEY"),
            tavily_key=_text("TAVILY_API_KEY"),
            allowed_hosts=_list("GOALGRAPH_ALLOW_HOSTS"),
            contact=_text("GOALGRAPH_CONTACT"),
        )


def _growi_apps() -> tuple[tuple[str, str], ...]:
    prefix = "GROWI_APP_NAME_"
    numbers = [name.removeprefix(prefix) for name in os.environ if name.startswith(prefix)]
    apps = [(_text(f"{prefix}{n}"), _text(f"GROWI_BASE_URL_{n}")) for n in numbers]
    return tuple((name, url) for name, url in apps if name and url)


def _text(variable: str) -> str | None:
    return os.environ.get(variable, "").strip() or None


def _list(variable: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, os.environ.get(variable, "").split(","))))


def _path(variable: str) -> Path | None:
    value = _text(variable)
    try:
        return Path(value).expanduser() if value else None
    except RuntimeError:
        raise InvalidInputError(
            f"{variable}: starts with a home folder that does not exist. Give the whole path."
        ) from None


def _number(variable: str, allowed: range) -> int | None:
    if (value := _text(variable)) is None:
        return None
    if value.isdecimal() and len(value) <= len(str(allowed.stop)) and int(value) in allowed:
        return int(value)
    raise InvalidInputError(
        f"{variable}: should be a whole number from {allowed[0]} to {allowed[-1]}. "
        "Correct it, or unset it."
    )

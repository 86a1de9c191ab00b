"""What is known of each chat server. What is not, the client learns from its refusals."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

OPENAI_URL = "https://api.openai.com/v1"
HOSTED_INPUT_TOKENS = 16_000
LOCAL_INPUT_TOKENS = 4_000

_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".internal", ".home.arpa", ".ts.net")


@dataclass(frozen=True, kw_only=True)
class Profile:
    label: str
    url: str | None = None
    """Where it usually is."""
    is_hosted: bool = False
    needs_key: bool = False
    may_cut_prompts: bool = False
    """It drops part of a prompt that is too long, and answers all the same."""
    takes_bounds: bool = True
    """Whether a strict schema may limit a length, a count or a number."""
    has_responses_api: bool = False
    """Whether a model's name tells that it answers only at /responses."""

    @property
    def input_tokens(self) -> int:
        return HOSTED_INPUT_TOKENS if self.is_hosted else LOCAL_INPUT_TOKENS


_hosted = partial(Profile, is_hosted=True, needs_key=True)

PROFILES = {
    "ollama": Profile(label="Ollama", url="http://localhost:11434/v1", may_cut_prompts=True),
    "lmstudio": Profile(label="LM Studio", url="http://localhost:1234/v1", may_cut_prompts=True),
    "llamacpp": Profile(label="llama.cpp", url="http://localhost:8080/v1"),
    "openai": _hosted(label="OpenAI", url=OPENAI_URL, has_responses_api=True),
    "anthropic": _hosted(label="Anthropic", url="https://api.anthropic.com/v1", takes_bounds=False),
    "gemini": _hosted(
        label="Gemini", url="https://generativelanguage.googleapis.com/v1beta/openai"
    ),
    "openrouter": _hosted(label="OpenRouter", url="https://openrouter.ai/api/v1"),
}
OTHER_LOCAL = Profile(label="A server of your own", may_cut_prompts=True)
OTHER_HOSTED = Profile(label="A hosted server", is_hosted=True, may_cut_prompts=True)


def profile_for(base_url: str | None) -> Profile:
    """A hosted server is known by its host, and one that people run themselves by its port."""
    try:
        parts = urlsplit(base_url or OPENAI_URL)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return OTHER_LOCAL
    for profile in PROFILES.values():
        usual = urlsplit(profile.url or "")
        if host == usual.hostname if profile.is_hosted else port == usual.port:
            return profile
    return OTHER_HOSTED if parts.scheme == "https" and not _is_local(host) else OTHER_LOCAL


def server_key(base_url: str | None) -> str:
    """The address without a login or query. A key belongs to exactly one of these."""
    try:
        parts = urlsplit(base_url or OPENAI_URL)
    except ValueError:
        return ""
    host = parts.netloc.rpartition("@")[2].lower()
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return "." not in host or host.endswith(_LOCAL_DOMAINS)

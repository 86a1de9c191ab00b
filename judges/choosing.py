"""Choosing the judge: what `goalgraph model` and the dashboard's settings both do."""

from dataclasses import dataclass, replace
from time import monotonic
from typing import Annotated, Any

from pydantic import BaseModel, Field, SecretStr, StringConstraints

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.model_choice import INPUT_TOKEN_LIMITS, ModelChoice
from goalgraph.domain.model_servers import PROFILES, profile_for, server_key
from goalgraph.domain.settings import ChatEnvironment, ChatSettings
from goalgraph.storage.files import cause_of, json_bytes, write_atomically
from goalgraph.storage.locks import file_lock

LOCAL = "local"

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)]


class Candidate(BaseModel):
    """A judge that someone thinks of using."""

    server: Name = Field(repr=False, description="`local`, a known server's name, or an address.")
    model: Name | None = None
    api_key: SecretStr | None = Field(
        default=None,
        max_length=10_000,
        description="Left out, the one stored for this address. Empty, that one is forgotten.",
    )
    max_input_tokens: int | None = Field(
        default=None, ge=INPUT_TOKEN_LIMITS[0], le=INPUT_TOKEN_LIMITS[-1]
    )

    @property
    def is_local(self) -> bool:
        return self.server.lower() == LOCAL

    @property
    def base_url(self) -> str:
        from goalgraph.judges.chat.address import Address

        known = PROFILES.get("".join(filter(str.isalnum, self.server.lower())))
        if known and known.url:
            return known.url
        if not Address.is_valid(self.server):
            raise InvalidInputError(
                f"server: should be {', '.join([LOCAL, *PROFILES])}, or an address such as "
                "http://localhost:8000/v1."
            )
        return self.server


@dataclass(frozen=True)
class Chooser:
    environment: ChatEnvironment

    def in_force(self) -> dict[str, Any]:
        """Holds no key, and no login or query of an address."""
        stored = self._stored()
        chat = self.environment.settings(stored)
        profile = profile_for(chat.base_url)
        chosen = {
            "model": chat.model,
            "url": _shown(chat.base_url),
            "label": profile.label,
            "has_key": bool(chat.api_key),
            "max_input_tokens": chat.max_input_tokens,
        }
        return {
            "judge": "chat" if chat.model else LOCAL,
            **(chosen if chat.model else dict.fromkeys(chosen)),
            "overridden_by": self.environment.overriding(stored),
            "servers": [
                {
                    "name": name,
                    "label": known.label,
                    "url": known.url,
                    "needs_key": known.needs_key,
                    "has_key": bool(self.environment.key_for(known.url, stored)),
                }
                for name, known in PROFILES.items()
            ],
        }

    def lacks_key(self, candidate: Candidate) -> bool:
        return profile_for(candidate.base_url).needs_key and not self._trial(candidate).api_key

    def models(self, candidate: Candidate) -> list[str]:
        from goalgraph.judges.chat.listing import list_models

        return [] if candidate.is_local else list_models(self._trial(candidate))

    def test(self, candidate: Candidate) -> str:
        """One small call to a chat model. Says what it accepts, or raises ModelError."""
        from goalgraph.judges.chat import ChatClient, try_out

        if candidate.is_local:
            return "The local judge needs no server."
        name, client, started = (
            _model_of(candidate),
            ChatClient(self._trial(candidate)),
            monotonic(),
        )
        found = try_out(client)
        return f"{name} answered in {monotonic() - started:.1f} s. {found}"

    def save(self, candidate: Candidate, *, forget_keys: bool = False) -> None:
        file = self.environment.choice_file
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with file_lock(file.with_suffix(".lock")):
                choice = _with(candidate, {} if forget_keys else self._stored().keys)
                if not candidate.is_local:
                    _model_of(candidate)
                write_atomically(file, json_bytes(choice), private=True)
        except OSError as error:
            raise InvalidInputError(
                f"Not saved: {file} cannot be written ({cause_of(error)}). Mend that, or set "
                "GOALGRAPH_MODEL instead."
            ) from error

    def _stored(self) -> ModelChoice:
        return ModelChoice.read(self.environment.choice_file)

    def _trial(self, candidate: Candidate) -> ChatSettings:
        """The candidate itself, even where the environment would go before it."""
        choice = _with(candidate, self._stored().keys)
        environment = (
            replace(self.environment, api_key=None) if candidate.api_key else self.environment
        )
        return ChatSettings(
            model=choice.model,
            base_url=choice.base_url,
            api_key=environment.key_for(choice.base_url, choice),
            max_input_tokens=choice.max_input_tokens or 0,
            timeout=environment.timeout or ChatSettings.timeout,
            is_stored=True,
        )


def _with(candidate: Candidate, keys: dict[str, str]) -> ModelChoice:
    if candidate.is_local:
        return ModelChoice(keys=keys)
    if candidate.api_key is not None:
        keys = keys | {server_key(candidate.base_url): candidate.api_key.get_secret_value().strip()}
    return ModelChoice(
        model=candidate.model,
        base_url=candidate.base_url,
        max_input_tokens=candidate.max_input_tokens,
        keys={address: key for address, key in keys.items() if key},
    )


def _model_of(candidate: Candidate) -> str:
    if not candidate.model:
        raise InvalidInputError("model: is required. List the server's models, and name one.")
    return candidate.model


def _shown(base_url: str | None) -> str | None:
    """One that does not parse may have its password anywhere."""
    if base_url and "@" not in base_url:
        return server_key(base_url)
    from goalgraph.judges.chat.address import Address

    return server_key(base_url) if Address.is_valid(base_url) else None

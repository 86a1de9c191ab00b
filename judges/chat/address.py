"""A server's URL, with its credentials held apart so that the rest can be shown."""

from base64 import b64encode
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, quote_plus, unquote, urlsplit

from goalgraph.domain.errors import ModelError
from goalgraph.domain.model_servers import OPENAI_URL

_NOT_A_URL = (
    "OPENAI_BASE_URL: should be a URL such as http://localhost:11434/v1, with any special "
    "characters of a password percent-encoded. Correct it, or unset it to use OpenAI."
)


@dataclass(frozen=True)
class Address:
    url: str
    """With no user, password or query."""
    headers: dict[str, str] = field(repr=False)
    query: dict[str, str] = field(repr=False)
    secrets: list[str] = field(repr=False)

    @classmethod
    def is_valid(cls, base_url: str | None) -> bool:
        try:
            cls.parse(base_url)
        except ModelError:
            return False
        return base_url != ""

    @classmethod
    def parse(cls, base_url: str | None) -> Self:
        try:
            parts = urlsplit(base_url or OPENAI_URL)
            _ = parts.port
        except ValueError:
            raise ModelError(_NOT_A_URL) from None  # the cause would quote the password
        login, _, host = parts.netloc.rpartition("@")
        url = f"{parts.scheme}://{host}{parts.path.rstrip('/')}"
        is_cut_in_password = "@" in parts.path + parts.query + parts.fragment and ":" in host
        if parts.scheme not in ("http", "https") or not parts.hostname or is_cut_in_password:
            raise ModelError(_NOT_A_URL)
        if " " in host or not url.isprintable():
            raise ModelError(_NOT_A_URL)
        query = dict(parse_qsl(parts.query))
        secrets = [*query.values(), *map(quote_plus, query.values())]
        headers = {}
        if login:
            user, _, password = login.partition(":")
            token = b64encode(f"{unquote(user)}:{unquote(password)}".encode()).decode()
            headers["Authorization"] = f"Basic {token}"
            secrets += [token, password or user, unquote(password or user)]
        return cls(url, headers, query, secrets)

"""Web addresses as people type and paste them."""

import re
from collections.abc import Iterator

_HOST = re.compile(
    r"(?:(?P<local>localhost(?=:)|\d{1,3}(?:\.\d{1,3}){3}(?=[:/]))"
    r"|(?:[^\W_][\w-]{0,62}\.){1,8}(?P<ending>[a-z]{2,24}))(?::\d{1,5})?(?P<path>[/?#]\S*)?"
)
_COMMON_ENDINGS = frozenset({"com", "org", "net", "edu", "gov", "info", "dev"})
_FILE_ENDINGS = frozenset({"md", "js", "ts", "py", "sh", "gz", "xz", "db", "ps", "rb", "rs", "cs"})
_ADDRESS = re.compile(
    r"\[(?P<title>(?:[^\[\]\n]|\[[^\[\]\n]{0,50}\]){0,300})\]"
    r"\(<?(?P<linked>https?://(?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+\"[^\"]*\")?\)"
    r"|\[\[(?P<org>https?://[^\s\[\]]+)\](?:\[[^\[\]\n]{0,300}\])?\]"
    r"|(?P<bare>(?:https?://|(?<![\w@./:-])(?=[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}))"
    r"(?:(?![,;|]https?://)[^\s<>\"“”’，。、；）」])+)",
    re.IGNORECASE,
)


def with_scheme(name: str) -> str | None:
    """The URL that `example.org/x` stands for. None for what is more likely a file's name."""
    host = _HOST.fullmatch(name)
    if host is None:
        return None
    if host["local"]:
        return f"http://{name}"
    ending = host["ending"]
    is_likely = host["path"] or ending in _COMMON_ENDINGS or len(ending) == 2
    is_file = ending in _FILE_ENDINGS and not (host["path"] and ending in ("rs", "sh"))  # docs.rs/x
    is_web = name.startswith("www.") or (is_likely and not is_file)
    return f"https://{name}" if is_web else None


def addresses(line: str) -> Iterator[tuple[str, int, int]]:
    """Each URL in a line, and where it stands. A Markdown link stands there with its title."""
    for found in _ADDRESS.finditer(line):
        if linked := found["linked"] or found["org"]:
            if not line.endswith("!", 0, found.start()):  # a picture
                yield linked, *found.span()
            continue
        url = _trimmed(found["bare"])
        if "://" in url[:8]:
            yield url, found.start(), found.start() + len(url)
        # Inside a sentence, a bare host is a shop's name more often than a page to read.
        elif ("/" in url or url.startswith("www.") or url == line) and (whole := with_scheme(url)):
            yield whole, found.start(), found.start() + len(url)


def _trimmed(url: str) -> str:
    """Without the punctuation of the sentence around it."""
    url = url.rstrip(".,;:!?'*`|")
    for opening, closing in ("()", "[]"):
        if url.endswith(closing) and url.count(closing) > url.count(opening):
            url = url[:-1].rstrip(".,;:!?")
    return url

"""A reply's message, which names fields and operations, as a person should read it."""

import re

_OPERATION = re.compile(r"\b[a-z]+(?:_[a-z]+)+ \((`goalgraph [^`]+`)\)")
_FIELD = re.compile(r"(?:^|(?<=; ))input((?:\.\w+)*): (\w+ should |should |is |)")
_LIMIT = re.compile(r"should have at most (\d+) (characters|items)(?: after validation, not \d+)?")

_NOUNS = {
    "add": "new criterion",
    "aliases": "alias",
    "constraints": "constraint",
    "criteria": "criterion",
    "extracted_text": "page's text",
    "goal_slug": "goal's name",
    "goal_text": "goal",
    "new": "new wording",
    "old": "old wording",
    "rename": "new name",
    "source_url": "page's address",
    "url": "address",
    "urls": "address",
}
_LISTS = {"add": "new criteria", "constraints": "constraints", "criteria": "checklist"}


def plain_words(message: str) -> str:
    """Turns "input.criteria.3: String should…" into "Criterion 4 should…"."""
    text = _FIELD.sub(_subject, _OPERATION.sub(r"\1", message))
    text = _LIMIT.sub(r"can have at most \1 \2", text)
    return text[:1].upper() + text[1:] if message.startswith("input") else text


def _subject(match: re.Match[str]) -> str:
    path, verb = match[1].split(".")[1:], match[2].split()[-1:]
    if not (path and verb):
        return match[2]  # what follows is a sentence of its own
    if path[-1].isdecimal() and len(path) > 1:
        noun = f"{_NOUNS.get(path[-2], path[-2].replace('_', ' '))} {int(path[-1]) + 1}"
    else:
        noun = "the " + (_NOUNS | _LISTS).get(path[-1], path[-1].replace("_", " "))
    return f"{noun} {verb[0]} "

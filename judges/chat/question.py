"""A question for a chat model, and the prompt that asks it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from goalgraph.domain.text import one_line
from goalgraph.domain.token_use import TokenUse
from goalgraph.judges.chat.forms import Schema, outline, strict_schema
from goalgraph.judges.chat.replies import Answer
from goalgraph.judges.chat.tokens import count_tokens

SCHEMA_CHARS_PER_TOKEN = 4
FRAMING_TOKENS = 40
"""What a chat template adds round the messages."""

# Servers read `<|im_end|>`, `</s>` and their like as the end of a turn, wherever they stand.
_MARKUP = re.compile(r"<(?=[|｜/]|page>|start_of_turn|end_of_turn)|\[(?=/?INST\])")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    """A judged operation brings one of these to `ChatClient.ask`."""

    schema: type[Answer]
    """Its fields' descriptions are shown to the model, and its validators decide what passes."""
    reference: str
    material: Callable[[int], str]
    """What to judge, within the given number of tokens. It is asked again if that must shrink."""
    temperature: float | None = None
    timeout: float | None = None

    @cached_property
    def strict_schema(self) -> Schema:
        return strict_schema(self.schema)

    @cached_property
    def instructions(self) -> str:
        """The same for every page of a goal, and sent first, so that a server can cache it."""
        return (
            f"{self.reference.strip()}\n\n## Your answer\n\n"
            "Reply with one JSON object of this form, on one line, and nothing else:\n"
            f"{outline(self.schema)}"
        )

    @property
    def fixed_tokens(self) -> int:
        """All but the material. Some servers bill the schema as input."""
        schema = json.dumps(self.strict_schema, separators=(",", ":"))
        # As one line, since a list's short lines would not be known for English.
        prose = count_tokens(self.instructions.replace("\n", " "))
        return prose + len(schema) // SCHEMA_CHARS_PER_TOKEN + FRAMING_TOKENS


@dataclass(frozen=True)
class Answered(Generic[Answer]):
    answer: Answer
    token_use: TokenUse
    room: int
    """The tokens that the material was given, from which a caller can tell what the model saw."""


def inert(text: str) -> str:
    """Outside text on one line, with nothing that could pass for the prompt's own structure."""
    return _MARKUP.sub(r"\g<0> ", one_line(text))

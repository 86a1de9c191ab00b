"""The smallest question, which shows whether a server works and what it accepts."""

from typing import Annotated

from pydantic import BaseModel, Field

from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.dialect import Format
from goalgraph.judges.chat.question import Question

_FORMATS = {
    Format.JSON_SCHEMA: "It accepts json_schema",
    Format.JSON_OBJECT: "It accepts json_object but not json_schema",
    Format.TEXT: "It accepts no JSON mode, and is asked in plain text",
}


class Readiness(BaseModel):
    ready: bool = Field(description="true")
    # Bounded as real answers are, since some servers take a schema only without bounds.
    words: list[Annotated[str, Field(json_schema_extra={"maxLength": 20})]] = Field(
        default=[], json_schema_extra={"maxItems": 2}
    )
    count: int = Field(default=1, json_schema_extra={"minimum": 0, "maximum": 9})


def try_out(client: ChatClient) -> str:
    """Raises ModelError as any other question would."""
    use = client.ask(
        Question(Readiness, "This is a test.", lambda room: "Are you ready?")
    ).token_use
    dialect = client.dialect
    facts = [_FORMATS[dialect.format]]
    if dialect.format is Format.JSON_SCHEMA and not dialect.bounds:
        facts.append("It takes no limits on lengths or numbers there, so goalgraph checks those")
    if not dialect.temperature:
        facts.append("It refuses a temperature")
    if not dialect.system_role:
        facts.append("It refuses a system message")
    if tokens := use.input_tokens + use.output_tokens:
        facts.append(f"The call took {tokens} tokens")
    else:
        facts.append("It reports no token use")
    return " ".join(f"{fact}." for fact in facts)

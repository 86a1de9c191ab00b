"""What a chat model's work cost."""

from pydantic import BaseModel, ConfigDict


class TokenUse(BaseModel):
    """As the server reported it. One that reports nothing adds to `calls` alone."""

    model_config = ConfigDict(frozen=True)

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "TokenUse") -> "TokenUse":
        return TokenUse(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
        )

    def __sub__(self, other: "TokenUse") -> "TokenUse":
        return TokenUse(**{name: count - getattr(other, name) for name, count in self})

"""The chat model that `goalgraph model` remembers."""

import os
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from goalgraph.domain.errors import InvalidInputError, describe_faults

INPUT_TOKEN_LIMITS = range(2_500, 1_000_001)


class ModelChoice(BaseModel):
    model: str | None = None
    """Without one, the local judge."""
    base_url: str | None = Field(default=None, repr=False)
    max_input_tokens: int | None = Field(
        default=None, ge=INPUT_TOKEN_LIMITS[0], le=INPUT_TOKEN_LIMITS[-1]
    )
    keys: dict[str, str] = Field(default_factory=dict, repr=False)
    """Each under the `server_key` of the one address that it may be sent to."""

    @classmethod
    def read(cls, file: Path) -> Self:
        # A service's user may have no home folder that it can enter, and so has made no choice.
        if not os.path.exists(file):  # noqa: PTH110 (never raises)
            return cls()
        try:
            return cls.model_validate_json(file.read_text("utf-8-sig", "replace"))
        except OSError as error:
            cause = error.strerror
        except ValidationError as error:
            cause = describe_faults(error)
        raise InvalidInputError(
            f"{file} cannot be read ({cause}). Mend it, or delete it and run `goalgraph model`."
        )

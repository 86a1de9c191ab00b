"""The request and the reply of pw_page_kind_route."""

import math
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from goalgraph.domain.goals.page import Text

DEFAULT_TEMPERATURE = 0.05

PageKind = Literal[
    "static_mcq_page",
    "interactive_quiz",
    "paginated_static_quiz",
    "api_backed_quiz",
    "pdf_or_document",
    "login_or_blocked",
    "unknown",
]

STRATEGIES: dict[PageKind, tuple[str, ...]] = {
    "static_mcq_page": ("read_static_markup",),
    "interactive_quiz": ("read_page_scripts", "step_through_page"),
    "paginated_static_quiz": ("read_static_markup", "follow_next_page"),
    "api_backed_quiz": ("observe_network",),
    "pdf_or_document": ("read_document",),
    "login_or_blocked": ("stop_and_ask_user",),
    "unknown": (),
}


def _temperature(value: Any) -> Any:
    return DEFAULT_TEMPERATURE if value is None else value


class RoutePage(BaseModel):
    url: Text
    page_probe: dict[str, Any] = Field(description="A page_probe_v1: facts about the page.")
    operator_hints: str | None = None
    temperature: Annotated[float, Field(ge=0), BeforeValidator(_temperature)] = DEFAULT_TEMPERATURE
    timeout_sec: Annotated[int, Field(gt=0)] | None = None
    """None means the configured timeout."""

    def subject(self) -> dict[str, Any]:
        """What a model is shown. `fit_to_judge` bounds its size."""
        return self.model_dump(include={"url", "page_probe", "operator_hints"}, exclude_none=True)


def _confidence(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return 0.0
    return 0.0 if math.isnan(number) or isinstance(value, bool) else min(max(number, 0.0), 1.0)


def _texts(value: Any) -> Any:
    if isinstance(value, list):
        return [str(entry) for entry in value if isinstance(entry, str | int | float)]
    return [value] if isinstance(value, str) else value


class NextProbe(BaseModel):
    interaction_probe: bool = False
    network_probe: bool = False
    static_chunk_probe: bool = False


class Route(BaseModel):
    """A judge's answer. One that lacks a key, or names another kind, fails validation."""

    page_kind: PageKind
    confidence: Annotated[float, BeforeValidator(_confidence)]
    supported_strategies: Annotated[list[str], BeforeValidator(_texts)]
    evidence: Annotated[list[str], BeforeValidator(_texts)]
    next_probe_needed: NextProbe

"""Describes the routes whose bodies FastAPI does not parse, since the graph checks them itself."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.state import Json

SCHEMAS = "#/components/schemas/{model}"

RUN_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": SCHEMAS.format(model="Request")}}},
    }
}
PAGE_BODY: Json = {"requestBody": {"content": {"application/octet-stream": {}}}}


class Fault(BaseModel):
    code: str
    message: str


class Failure(BaseModel):
    error: Fault


FAILURES: dict[int | str, Json] = {"default": {"model": Failure, "description": "A failure"}}


def describe_operations(app: FastAPI) -> None:
    routes_alone = app.openapi

    def document() -> dict[str, Any]:
        found = routes_alone()
        components = found.setdefault("components", {})
        components["schemas"] = components.get("schemas", {}) | _request_schemas()
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        responses = found["paths"]["/api/changes"]["get"]["responses"]
        # FastAPI writes OpenAPI 3.2's `itemSchema` here, and takes a failure for a stream too.
        responses["200"]["content"] = {"text/event-stream": {"schema": {"type": "string"}}}
        responses["default"] = found["paths"]["/api/run"]["post"]["responses"]["default"]
        return found | {"security": [{"token": []}]}

    app.openapi = document  # type: ignore[method-assign]


def _request_schemas() -> Json:
    models = [(operation.request, "validation") for operation in OPERATIONS.values()]
    references, definitions = models_json_schema(models, ref_template=SCHEMAS)  # type: ignore[arg-type]
    requests = [
        {
            "title": name,
            "description": operation.summary,
            "type": "object",
            "required": ["operation"],
            "properties": {
                "operation": {"const": name},
                "input": references[operation.request, "validation"],
            },
        }
        for name, operation in OPERATIONS.items()
    ]
    return {**definitions["$defs"], "Request": {"oneOf": requests}}

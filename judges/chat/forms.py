"""An answer's schema, as a server enforces it and as a model reads it."""

import json
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

_NOTES = ("title", "description", "default")
BOUNDS = (
    *("minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum"),
    *("exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems"),
)


def strict_schema(answer: type[BaseModel], *, bounds: bool = True) -> Schema:
    """In the subset that OpenAI's strict mode takes: every key required, and no others."""
    return _strict(answer.model_json_schema(), _NOTES if bounds else _NOTES + BOUNDS)


def _strict(schema: Schema, unwanted: tuple[str, ...]) -> Schema:
    strict = {key: value for key, value in schema.items() if key not in unwanted}
    for key in ("properties", "$defs"):
        if key in strict:
            strict[key] = {name: _strict(part, unwanted) for name, part in strict[key].items()}
    if "items" in strict:
        strict["items"] = _strict(strict["items"], unwanted)
    if "anyOf" in strict:
        strict["anyOf"] = [_strict(part, unwanted) for part in strict["anyOf"]]
    if "properties" in strict:
        strict |= {"required": list(strict["properties"]), "additionalProperties": False}
    return strict


def outline(answer: type[BaseModel]) -> str:
    """The answer's shape, with each field's description standing for its value.

    Most servers never show the model the schema that they enforce, and some enforce none.
    """
    schema = answer.model_json_schema()
    return _outline(schema, schema.get("$defs", {}))


def _outline(schema: Schema, definitions: Schema) -> str:
    if "$ref" in schema:
        # A class's docstring is for programmers. Only a field's description is for the model.
        target = definitions[schema["$ref"].rpartition("/")[2]]
        if "properties" in target and "description" in schema:
            return f"{{<{schema['description']}>}}"
        schema = {key: value for key, value in target.items() if key != "description"} | schema
    if "properties" in schema:
        fields = schema["properties"].items()
        return "{" + ", ".join(f'"{k}": {_outline(v, definitions)}' for k, v in fields) + "}"
    if "items" in schema:
        note = {"description": schema["description"]} if "description" in schema else {}
        return f"[{_outline(schema['items'] | note, definitions)}, ...]"
    if "description" in schema:
        return f'"<{schema["description"]}>"' if _is_text(schema) else f"<{schema['description']}>"
    if "enum" in schema:
        return " or ".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"])
    if "anyOf" in schema:
        return " or ".join(_outline(part, definitions) for part in schema["anyOf"])
    return f"<{schema.get('type', 'value')}>"


def _is_text(schema: Schema) -> bool:
    return schema.get("type") == "string"

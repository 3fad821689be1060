"""What every scenario file has in common."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.core.errors import Fault, ScenarioError


class Section(BaseModel):
    """A table in a file that people type. A misspelt key is a mistake, not something to ignore."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Scenario(Section):
    """The keys that the referee reads. A game's own model adds to them."""

    format: Literal[1]
    game: str
    title: str = Field(min_length=1, max_length=80)
    briefing: str = ""


ModelT = TypeVar("ModelT", bound=BaseModel)


def validate(model: type[ModelT], document: Mapping[str, Any]) -> ModelT:
    """Read a document as a model, or raise `ScenarioError` with a fault for each mistake."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        faults = [_fault(model, detail) for detail in error.errors()]
        # A misspelt key is also a missing one, and the misspelling is the one with a line.
        faults.sort(key=lambda fault: not fault.cause.startswith("unknown key"))
        raise ScenarioError(faults) from None


def _fault(model: type[BaseModel], detail: Mapping[str, Any]) -> Fault:
    path = tuple(detail["loc"])
    key = next((part for part in reversed(path) if isinstance(part, str)), "the file")
    if detail["type"] == "missing":
        return Fault(path, f"the key '{key}' is missing")
    if detail["type"] == "extra_forbidden":
        near = get_close_matches(key.lower(), _keys(model), n=1)
        return Fault(
            path, f"unknown key '{key}'" + (f"; did you mean '{near[0]}'?" if near else "")
        )
    cause = str(detail["msg"]).removeprefix("Value error, ")
    return Fault(path, f"{key}: {cause[:1].lower()}{cause[1:]}")


def _keys(model: type[BaseModel]) -> list[str]:
    schema = model.model_json_schema()
    tables = [schema, *schema.get("$defs", {}).values()]
    return sorted({key for table in tables for key in table.get("properties", {})})

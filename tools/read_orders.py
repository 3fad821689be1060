"""The half of `compare_parsers` that runs on the released engine: lines in, their meanings out."""

import dataclasses
import enum
import importlib
import json
import sys

from engine import Game, Unreadable


def meaning(order: object) -> object:
    """An order as plain data, whatever its classes are called."""
    if dataclasses.is_dataclass(order):
        return [meaning(getattr(order, field.name)) for field in dataclasses.fields(order)]
    if isinstance(order, enum.Enum):
        return order.value
    if isinstance(order, dict):
        return {key: meaning(value) for key, value in order.items()}
    return list(map(meaning, order)) if isinstance(order, tuple | list) else order


if __name__ == "__main__":
    kinds = vars(importlib.import_module(f"engine.{sys.argv[1]}")).values()
    (game,) = {kind() for kind in kinds if isinstance(kind, type) and issubclass(kind, Game)}
    for line in json.load(sys.stdin):
        try:
            print(json.dumps([line, meaning(game.parse(line, 1))]))
        except Unreadable:
            continue

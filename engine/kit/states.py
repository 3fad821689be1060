"""Copying a dataclass state, dumping it as JSON and loading it, all by its fields' types."""

from collections.abc import Callable, Container, Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter, methodcaller
from types import UnionType
from typing import Any, Self, TypeVar, cast, get_args, get_origin

from engine.core.chance import Value

T = TypeVar("T")
_ATOMS = (int, str, type(None))


class Mutable:
    """A base for a dataclass that play changes in place."""

    __slots__ = ()

    def copy(self) -> Self:
        """Lists, dictionaries and other `Mutable`s are copied, and all else is shared."""
        cls: type = type(self)
        read, copiers = _copying(cls)
        values = list(read(self))
        for place, copy in copiers:
            if values[place] is not None:
                values[place] = copy(values[place])
        return type(self)(*values)


@cache
def _types(cls: type) -> dict[str, Any]:
    """Of each field. `None` aside, a union counts as its first member."""
    types: dict[str, Any] = {field.name: field.type for field in fields(cls)}
    return {name: get_args(t)[0] if isinstance(t, UnionType) else t for name, t in types.items()}


@cache
def _copying(cls: type) -> tuple[Callable[[Any], Any], list[tuple[int, Callable[[Any], Any]]]]:
    copiers = enumerate(map(_copier, _types(cls).values()))
    return attrgetter(*_types(cls)), [(place, copy) for place, copy in copiers if copy]


def _copier(kind: Any) -> Callable[[Any], Any] | None:
    if get_origin(kind) not in (list, dict):
        return kind.copy if isinstance(kind, type) and issubclass(kind, Mutable) else None
    if (copy := _copier(get_args(kind)[-1])) is None:
        return methodcaller("copy")
    if get_origin(kind) is list:
        return lambda items: [copy(item) for item in items]
    return lambda items: {key: copy(item) for key, item in items.items()}


def dump_fields(state: Any, but: Container[str] = (), **given: Any) -> Value:
    """A dataclass by its fields' names. What is `given` replaces a field, or is added."""
    cls: type = type(state)
    return _plain({name: getattr(state, name) for name in _types(cls) if name not in but} | given)


def _plain(value: Any) -> Value:
    """Most items are atoms, so they are spared the call."""
    if isinstance(value, dict):
        return {key: v if isinstance(v, _ATOMS) else _plain(v) for key, v in value.items()}
    if not isinstance(value, Iterable):
        return dump_fields(value)
    items = sorted(value) if isinstance(value, frozenset) else value
    return [item if isinstance(item, _ATOMS) else _plain(item) for item in items]


def load_fields(cls: type[T], dumped: Value, **given: Any) -> T:
    """Undo `dump_fields`. A dictionary may have been dumped as pairs, to keep its order."""
    types = _types(cast(type, cls))
    names = (types.keys() & dumped.keys()) - given.keys()
    return cls(**{name: _loaded(types[name], dumped[name]) for name in names}, **given)


def _loaded(kind: Any, value: Value) -> Any:
    if not isinstance(value, (list, dict)):
        return value
    origin, members = get_origin(kind) or kind, get_args(kind)
    if is_dataclass(origin):
        return load_fields(kind, value)
    if origin is dict:
        pairs = value.items() if isinstance(value, dict) else value
        return {_loaded(members[0], key): _loaded(members[1], item) for key, item in pairs}
    if origin in (list, frozenset) or ... in members:
        return origin(_loaded(members[0], item) for item in value)
    items = tuple(_loaded(tuple, item) for item in value)
    return kind(*items) if hasattr(kind, "_fields") else items

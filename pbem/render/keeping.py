"""A cache that is bounded in bytes, since one image may be a thousand times another."""

from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar, cast

_P = ParamSpec("_P")
_T = TypeVar("_T")


def kept(
    megabytes: float, weigh: Callable[[_T], int]
) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Keeps a function's results, and starts afresh when they would weigh more than this."""

    def keep(make: Callable[_P, _T]) -> Callable[_P, _T]:
        held = 0

        @cache
        @wraps(make)
        def keeping(*args: _P.args, **options: _P.kwargs) -> _T:
            nonlocal held
            made = make(*args, **options)
            weight = weigh(made)
            if held + weight > megabytes * 1_000_000:
                keeping.cache_clear()
                held = 0
            held += weight
            return made

        return cast(Callable[_P, _T], keeping)

    return keep

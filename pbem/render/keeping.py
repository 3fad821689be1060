"""A cache that is bounded in bytes, since one image may be a thousand times another."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from PIL import Image

_P = ParamSpec("_P")
_T = TypeVar("_T")
_OVERHEAD = 1500
"""About the bytes that go with a kept image beside its pixels, its key among them."""


def weight(*images: Image.Image | None) -> int:
    return _OVERHEAD + sum(one.width * one.height * len(one.getbands()) for one in images if one)


def kept(
    megabytes: float, weigh: Callable[[Any], int]
) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Keeps a function's results, and starts afresh when they would weigh more than this."""

    def keep(make: Callable[_P, _T]) -> Callable[_P, _T]:
        held = 0

        @cache
        @wraps(make)
        def keeping(*args: _P.args, **options: _P.kwargs) -> _T:
            nonlocal held
            made = make(*args, **options)
            more = weigh(made)
            if held + more > megabytes * 1_000_000:
                keeping.cache_clear()
                held = 0
            held += more
            return made

        return cast(Callable[_P, _T], keeping)

    return keep

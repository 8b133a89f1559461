"""Caches for what is dear to load. Unlike functools', they make threads that ask together wait for one load."""

import os
from collections.abc import Callable
from functools import cache, cached_property, wraps
from threading import RLock
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_locks: dict[object, RLock] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_locks.clear)  # a thread that held one does not live on in the child


def once(load: F) -> F:
    """Return `load` with its results kept, as by functools.cache. A result that is there costs no lock."""
    loaded = cache(load)

    @wraps(load)
    def locked(*args: Any, **kwargs: Any) -> Any:
        with _locks.setdefault(load, RLock()):
            return loaded(*args, **kwargs)

    outer: Any = cache(locked)
    outer.cache_clear = lambda clears=(loaded.cache_clear, outer.cache_clear): [clear() for clear in clears]
    outer.__wrapped__ = load
    return cast(F, outer)


class once_property(cached_property[T]):
    """A cached_property that is computed once on every version of Python."""

    def __get__(self, instance: Any, owner: type[Any] | None = None) -> Any:
        with _locks.setdefault(self, RLock()):
            return super().__get__(instance, owner)

"""`functools.cached_property` without its lock.

In Python 3.11 all instances share that lock, so one space's slow read would hold up every other's.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class computed_once(Generic[T]):  # noqa: N801
    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:  # The class itself was asked.
            return cast(T, self)
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value

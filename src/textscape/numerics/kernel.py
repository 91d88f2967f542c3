"""The one way in which a Python function becomes compiled code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

# Reordering lets sums use vector instructions. Infinities and NaN keep their meaning.
_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}


def kernel(function: Function) -> Function:
    """Compile on first call, without the GIL, and cache on disk if any cache is writable.

    The cache misses an edit to a callee in another file, so keep callees beside their caller.
    """
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder is writable.
        compiled._cache = _QuickCache(function)
    return cast(Function, compiled)


class _QuickCache(FunctionCache):
    """Numba's cache, without first loading the whole compiler, which costs every command 0.3 s.

    Machine code needs only the runtime's symbols. Those that hash strings are not among them.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@contextmanager
def when_compiling(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` once if any kernel has to be compiled, and not if all come from the cache."""

    class FirstCompile(event.Listener):
        told = False

        def on_start(self, _: object) -> None:
            if not self.told:
                self.told = True
                tell()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", FirstCompile()):
        yield

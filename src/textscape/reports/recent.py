"""Remembering the last few results of costly work on a selection."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np

from textscape.numerics.arrays import Bools
from textscape.numerics.parallel import cores

Result = TypeVar("Result")


class Recent(Generic[Result]):
    """Calls `work(selected, *options)`. Requests that come at once share one call."""

    def __init__(self, work: Callable[..., Result], most: int = 3) -> None:
        def unpacked(bits: bytes, size: int, *options: Hashable) -> Result:
            with cores():
                return work(np.unpackbits(np.frombuffer(bits, np.uint8))[:size] > 0, *options)

        self._work, self._lock = lru_cache(most)(unpacked), threading.Lock()

    def __call__(self, selected: Bools, *options: Hashable) -> Result:
        with self._lock:
            return self._work(np.packbits(selected).tobytes(), len(selected), *options)

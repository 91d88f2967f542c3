"""Named arrays in one file, in the safetensors format, read by memory map.

One file for a segment's arrays means one sync, one checksum and one open handle. The safetensors
library reads these files too, but it copies what it loads.
"""

import json
import math
import mmap
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from textscape.errors import TextscapeError

Arrays = Mapping[str, NDArray[Any]]

_TYPES = {
    "BOOL": "|b1", "U8": "|u1", "I8": "|i1", "U16": "<u2", "I16": "<i2", "U32": "<u4",
    "I32": "<i4", "F32": "<f4", "U64": "<u8", "I64": "<i8", "F64": "<f8", "F16": "<f2",
}  # fmt: skip
_NAMES = {code: name for name, code in _TYPES.items()}


def encode(arrays: Arrays) -> Iterator[bytes | memoryview]:
    """The file's bytes, in pieces."""
    # Widest elements first, so that every array is aligned with no gaps.
    ordered = sorted(arrays.items(), key=lambda item: -item[1].itemsize)
    header, at = {}, 0
    for name, array in ordered:
        span = [at, at := at + array.nbytes]
        header[name] = {
            "dtype": _NAMES[array.dtype.str],
            "shape": array.shape,
            "data_offsets": span,
        }
    text = json.dumps(header).encode()
    text += b" " * (-(len(text) + 8) % 64)
    yield len(text).to_bytes(8, "little") + text
    for _, array in ordered:
        yield np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def decode(file: BinaryIO) -> dict[str, NDArray[Any]]:
    """The file's arrays. They stay valid after the file is closed or deleted."""
    # Copy-on-write, because Numba would compile every kernel again for read-only arrays.
    memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    start = 8 + int.from_bytes(memory[:8], "little")
    return {
        name: np.frombuffer(
            memory, _TYPES[it["dtype"]], math.prod(it["shape"]), start + it["data_offsets"][0]
        ).reshape(it["shape"])
        for name, it in json.loads(memory[8:start]).items()
        if name != "__metadata__"
    }


def flattened(record: Any, prefix: str = "") -> dict[str, NDArray[Any]]:
    """A named tuple of arrays, integers and further named tuples, under dotted names."""
    arrays: dict[str, NDArray[Any]] = {}
    for name, value in record._asdict().items():
        if isinstance(value, tuple):
            arrays |= flattened(value, f"{prefix}{name}.")
        else:
            arrays[prefix + name] = np.asarray(value)
    return arrays


def restored(kind: Any, arrays: Arrays, prefix: str = "") -> Any:
    """The named tuple of this kind that `flattened` took apart."""

    def field(name: str, annotation: Any) -> Any:
        if hasattr(annotation, "_fields"):
            return restored(annotation, arrays, f"{name}.")
        if name not in arrays:
            raise TextscapeError(
                f'A stored file lacks the array "{name}", so it is damaged or was written by '
                "another version of Textscape. Make it again from its source."
            )
        return int(arrays[name]) if annotation is int else arrays[name]

    return kind(*(field(prefix + name, it) for name, it in kind.__annotations__.items()))

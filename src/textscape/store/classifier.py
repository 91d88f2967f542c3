"""A trained classifier's file: arrays and one piece of JSON, in the safetensors format."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from textscape.errors import TextscapeError
from textscape.store.arrays import Arrays, decode, encode
from textscape.store.disk import replacing

_FORMAT = 1
_RECORD, _CHECKSUM = "classifier", "checksum"


def write_classifier(path: Path, record: dict[str, Any], arrays: Arrays) -> None:
    """The file appears whole or not at all, and replaces nothing but another classifier."""
    check_replaceable(path)
    encoded = json.dumps(record | {"format": _FORMAT}).encode()
    whole = {**arrays, _RECORD: np.frombuffer(encoded, np.uint8)}
    with replacing(path) as staged, staged.open("wb") as file:
        file.writelines(encode(whole | {_CHECKSUM: np.array([_checksum(whole)], np.uint32)}))


def read_classifier(path: Path) -> tuple[dict[str, Any], Arrays]:
    try:
        with path.open("rb") as file:
            arrays = {name: array.copy() for name, array in decode(file).items()}
        if arrays.pop(_CHECKSUM)[0] != _checksum(arrays):
            raise ValueError("wrong checksum")
        record = json.loads(arrays.pop(_RECORD).tobytes())
    except OSError as error:
        raise TextscapeError(
            f"Could not read the classifier {path}: {error.strerror}. "
            "Give the file that `textscape classify train` wrote."
        ) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise TextscapeError(
            f"{path} is not a Textscape classifier, or is damaged. "
            "Give the file that `textscape classify train` wrote."
        ) from error
    if record["format"] != _FORMAT:
        raise TextscapeError(f"{path} was written by a newer Textscape. Upgrade to read it.")
    return record, arrays


def check_replaceable(path: Path) -> None:
    """A slip such as `-o data.csv` must not cost the user their data."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if path.is_file():
        with path.open("rb") as file:
            if f'"{_CHECKSUM}": {{"dtype": "U32"'.encode() in file.read(1 << 14):
                return
    raise TextscapeError(
        f"{path} exists and is not a classifier, so it is left as it is. Name a new file with -o."
    )


def _checksum(arrays: Arrays) -> int:
    checksum = 0
    for name in sorted(arrays):
        checksum = zlib.crc32(np.ascontiguousarray(arrays[name]).tobytes(), checksum)
    return checksum

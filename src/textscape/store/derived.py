"""Results that are kept beside a collection, and worked out again if they are lost."""

import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np

from textscape.errors import TextscapeError
from textscape.store.arrays import Arrays, decode, encode
from textscape.store.disk import replacing
from textscape.store.manifest import File, read_manifest

DERIVED = "derived"
_CHECKSUM = "checksum"


class Derived:
    """One file of arrays, which holds for one model and one recipe."""

    def __init__(self, folder: Path, kind: str, model: File, recipe: str) -> None:
        self._folder, self._kind, self._model = folder, kind, model
        self._path = folder / DERIVED / f"{kind}-{_key(model.name)}-{_key(recipe)}.safetensors"

    def read(self) -> Arrays | None:
        """None if the file is missing or damaged."""
        try:
            with self._path.open("rb") as file:
                arrays = {name: array.copy() for name, array in decode(file).items()}
            return arrays if arrays.pop(_CHECKSUM) == _checksum(arrays) else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def write(self, arrays: Arrays) -> None:
        """Also drops the files of earlier models. A read-only collection keeps nothing."""
        with suppress(OSError, TextscapeError):
            if read_manifest(self._folder).model != self._model:
                return
            self._path.parent.mkdir(exist_ok=True)
            with replacing(self._path) as staged, staged.open("wb") as file:
                file.writelines(encode({**arrays, _CHECKSUM: np.array(_checksum(arrays))}))
            for other in self._path.parent.glob(f"{self._kind}-*-*.safetensors"):
                if _key(self._model.name) not in other.name:
                    other.unlink()


def _key(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _checksum(arrays: Arrays) -> int:
    pieces = (f"{name}{it.shape}".encode() + it.tobytes() for name, it in sorted(arrays.items()))
    return zlib.crc32(b"".join(pieces))

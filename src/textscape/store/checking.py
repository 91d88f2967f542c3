"""Verifying every stored byte of a collection."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from textscape.errors import TextscapeError
from textscape.numerics.parallel import each
from textscape.store.manifest import DATA, MANIFEST, File, checksum_of, read_manifest
from textscape.store.notes import NOTES, Notes

_PIECE = 1 << 20
_MISMATCH = "does not match its checksum"


@dataclass(frozen=True)
class Damage:
    # From the collection's folder.
    file: str
    fault: str


@dataclass(frozen=True)
class Checked:
    """True if nothing is damaged."""

    files: int
    bytes: int
    damaged: list[Damage]

    def __bool__(self) -> bool:
        return not self.damaged


def check(folder: Path) -> Checked:
    """Works on a collection that is too damaged to open, and beside a writer."""
    manifest = read_manifest(folder)
    files, fields = list(manifest.files()), json.loads((folder / MANIFEST).read_bytes())
    faults = {MANIFEST: None if fields.pop("crc32", None) == checksum_of(fields) else _MISMATCH}
    for file, fault in zip(files, each(lambda it: fault_of(folder, it), files), strict=True):
        faults[f"{DATA}/{file.name}"] = fault
    if read_manifest(folder) != manifest and any(faults.values()):
        return check(folder)  # A commit has deleted some of them meanwhile.
    if (folder / NOTES).exists():
        faults[NOTES] = _notes_fault(folder)
    damaged = [Damage(name, fault) for name, fault in faults.items() if fault]
    return Checked(len(faults), sum(file.size for file in files), damaged)


def fault_of(folder: Path, file: File) -> str | None:
    """What is wrong with a data file, if anything."""
    checksum = 0
    try:
        with (folder / DATA / file.name).open("rb") as opened:
            while piece := opened.read(_PIECE):
                checksum = zlib.crc32(piece, checksum)
            size = opened.tell()
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    if size != file.size:
        return f"has {size:,} bytes in place of {file.size:,}"
    return None if checksum == file.crc32 else _MISMATCH


def _notes_fault(folder: Path) -> str | None:
    try:
        found = Notes(folder).read("names", "PRAGMA integrity_check(1)")
    except TextscapeError as error:
        return f"cannot be read ({error.__cause__})"
    return None if found in ([], [("ok",)]) else f"is not sound ({' '.join(found[0][0].split())})"

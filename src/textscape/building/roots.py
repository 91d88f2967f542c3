"""A file's id is its path from the folder that was read, so later files need that same start."""

import os
import posixpath
from pathlib import Path

import polars as pl

from textscape.columns import ID
from textscape.sources import Source
from textscape.sources.files import absolute_path
from textscape.sources.folders import is_document
from textscape.sources.inputs import paths_of

# The columns in which the readers of files give each document's path, and that of its folder.
PATH, FOLDER = "path", "folder"


def root_of(source: Source) -> str | None:
    """The folder that the paths of a source's documents start from, if it is files and folders."""
    paths = paths_of(source)
    files = [absolute_path(it) for it in paths if isinstance(it, Path)]
    if (
        not paths
        or len(files) < len(paths)
        or not all(it.is_dir() or is_document(it) for it in files)
    ):
        return None
    return os.path.commonpath([it if it.is_dir() else it.parent for it in files])


def other_root(source: Source, built: str | None) -> str | None:
    """The source's, unless it is the build's. If the build's is gone, this is it, moved."""
    root = root_of(source)
    if not root or not built or not Path(built).is_dir() or Path(root).samefile(built):
        return None
    return root


def rerooted(frame: pl.DataFrame, root: str, built: str) -> pl.DataFrame:
    """With the ids, paths and folders of files below one root counted from the other."""
    paths = [Path(root, path) for path in frame[PATH]]
    if Path(root).anchor == Path(built).anchor:
        paths = [Path(os.path.relpath(path, built)) for path in paths]
    ids = [path.as_posix() for path in paths]
    folders = [posixpath.dirname(id) or None for id in ids]
    return frame.with_columns(
        pl.Series(ID, ids), pl.Series(PATH, ids), pl.Series(FOLDER, folders, pl.String)
    )

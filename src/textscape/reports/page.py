"""The map as one HTML file, which holds its code, fonts and documents, and loads nothing."""

import base64
import gzip
import hashlib
import html
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.page_data import page_data
from textscape.reports.stories import Step
from textscape.store.disk import replacing

_STATIC = files("textscape") / "server" / "static"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; \
script-src {script_hash}; style-src {style_hash}; font-src data:; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<div id="app"></div>
<noscript>Textscape needs JavaScript to draw its map.</noscript>
<script type="application/gzip" id="collection">{data}</script>
<script type="module">{script}</script>
<template id="licences">{licences}</template>
</html>
"""


def save_page(contents: Contents, atlas: Atlas, k: int | None, selected: Bools, path: Path) -> None:
    """Write the selected documents' page. With k, its map has that many clusters, on one level."""
    if not selected.any():
        raise TextscapeError("No document is selected, so there is no map to write.")
    _write(page_data(contents, atlas, k, selected), path)


def save_story(contents: Contents, atlas: Atlas, steps: Sequence[Step], path: Path) -> None:
    """Write a page that opens on a story, and holds only its articles."""
    if path.suffix.lower() != ".html":
        raise TextscapeError(f'A story is written as a page. End "{path.name}" in .html.')
    selected = np.zeros(contents.size, np.bool_)
    selected[[steps[0].row, *(it.document.row for step in steps for it in step.branches)]] = True
    story = [
        {
            "id": contents.id_of(step.row),
            "backwards": step.backwards,
            "turns": [
                {"id": it.id, "words": it.words, "days": it.days, "documents": it.documents}
                for it in step.branches
            ],
        }
        for step in steps
    ]
    _write(page_data(contents, atlas, None, selected) | {"story": story}, path)


def _write(collection: dict[str, Any], path: Path) -> None:
    data = json.dumps(collection, ensure_ascii=False, separators=(",", ":")).encode()
    script = re.sub(r"(?i)<(?=/script|!--)", r"\\x3C", (_STATIC / "app.js").read_text("utf-8"))
    style = re.sub(
        r"url\(\./([\w.-]+\.woff2)\)",
        lambda found: f"url({_address(found[1], 'font/woff2')})",
        (_STATIC / "index.css").read_text("utf-8"),
    )
    licences = sorted(file.read_text("utf-8") for file in (_STATIC / "licences").iterdir())
    page = _PAGE.format(
        title=html.escape(collection["name"]),
        icon=_address("icon.svg", "image/svg+xml"),
        data=_base64(gzip.compress(data, 4, mtime=0)),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        licences=html.escape("\n\n".join(licences)),
    )
    with replacing(path) as staged:
        staged.write_bytes(page.encode())


def _address(name: str, kind: str) -> str:
    return f"data:{kind};base64,{_base64((_STATIC / name).read_bytes())}"


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()

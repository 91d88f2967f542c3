"""The map as one HTML file, which holds its code, fonts and documents, and loads nothing."""

import base64
import gzip
import hashlib
import html
import json
import re
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from textscape.columns import DATE, ID
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.results import NO_TEXT
from textscape.store.writer import replacing

# A browser's longest string has about twice as many characters.
_MOST_BYTES = 250_000_000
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
    data = json.dumps(_collection(contents, atlas, k, selected), ensure_ascii=False).encode()
    script = re.sub(r"(?i)<(?=/script|!--)", r"\\x3C", (_STATIC / "app.js").read_text("utf-8"))
    style = re.sub(
        r"url\(\./([\w.-]+\.woff2)\)",
        lambda found: f"url({_address(found[1], 'font/woff2')})",
        (_STATIC / "index.css").read_text("utf-8"),
    )
    licences = sorted(file.read_text("utf-8") for file in (_STATIC / "licences").iterdir())
    page = _PAGE.format(
        title=html.escape(contents.manifest.name),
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


def cell_text(value: object) -> str:
    """A column's value as the reader shows it."""
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return "" if value is None else str(value)


def _collection(contents: Contents, atlas: Atlas, k: int | None, selected: Bools) -> dict[str, Any]:
    """The shape that `web/src/data/offline.ts` reads, most typical documents first."""
    roles, parts, size = contents.manifest.columns, [], 0.0
    for scan, start in zip(contents.scans(), contents.starts, strict=False):
        whole = scan.collect()
        parts.append(whole.filter(selected[start : start + whole.height]))
        if (size := size + parts[-1].estimated_size()) > _MOST_BYTES:
            raise TextscapeError(
                f"These documents are more than the {_MOST_BYTES // 10**6} MB that one page can "
                "hold. Select fewer with --where or --selection, or use: textscape serve DIR"
            )
    order = np.argsort(-atlas.tour[selected], kind="stable")
    table, rows = pl.concat(parts)[order], np.flatnonzero(selected)[order]
    others = [it for it in table.columns if it not in (ID, DATE, roles.title, *roles.text)]
    shown = table.select(ID, pl.col(DATE).dt.strftime("%FT%T"), roles.title_of(), roles.text_of())
    clusters = atlas.clusters(k, selected)
    if k is not None:
        clusters += [each for each in atlas.clusters(None, selected) if each.id == NO_TEXT]
    members = atlas.finest() if k is None else atlas.members([it.node for it in atlas.cut(k)])
    return {
        "name": contents.manifest.name,
        "clusters": [asdict(cluster) | {"words": []} for cluster in clusters],
        "xy": contents.placement.xy[rows].astype(np.float64).round(5).ravel().tolist(),
        "cluster": members[rows].tolist(),
        "documents": shown.rows(),
        "columns": [[name, list(map(cell_text, table[name].to_list()))] for name in others],
    }


def _address(name: str, kind: str) -> str:
    return f"data:{kind};base64,{_base64((_STATIC / name).read_bytes())}"


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()

"""What an offline page knows. It is drawn from the selected documents, and from no others."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import numpy as np
import polars as pl

from textscape.columns import DATE, ID
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.facets import Categories, Facet, facets_of
from textscape.results import NO_TEXT
from textscape.text.characters import fold, is_unspaced
from textscape.text.language import stem, stop_words_of

# A browser's longest string has about twice as many characters.
_MOST_BYTES = 250_000_000
_WORD = r"[\p{L}\p{N}\p{M}]+"
_ROWS_AT_ONCE = 10_000


def page_data(contents: Contents, atlas: Atlas, k: int | None, selected: Bools) -> dict[str, Any]:
    """The shape that `web/src/data/exported.ts` reads, most typical documents first."""
    roles, language = contents.manifest.columns, contents.manifest.language
    order = np.argsort(-atlas.tour[selected], kind="stable")
    table, rows = _table(contents, selected)[order], np.flatnonzero(selected)[order]
    others = [it for it in table.columns if it not in (ID, DATE, roles.title, *roles.text)]
    title, text = roles.title_of().alias("title"), roles.text_of().alias("text")
    shown = table.select(ID, pl.col(DATE).dt.strftime("%FT%T"), title, text)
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
        "facets": list(map(_facet, facets_of(table.lazy(), roles).values())),
        "inflections": _inflections(shown, language),
        "stopWords": sorted(stop_words_of(language)),
    }


def cell_text(value: object) -> str:
    """A column's value as the reader shows it."""
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return "" if value is None else str(value)


def _table(contents: Contents, selected: Bools) -> pl.DataFrame:
    parts, size = [], 0.0
    for scan, start in zip(contents.scans(), contents.starts, strict=False):
        whole = scan.collect()
        parts.append(whole.filter(selected[start : start + whole.height]))
        if (size := size + parts[-1].estimated_size()) > _MOST_BYTES:
            raise TextscapeError(
                f"These documents are more than the {_MOST_BYTES // 10**6} MB that one page can "
                "hold. Select fewer with --where or --selection, or use: textscape serve DIR"
            )
    return pl.concat(parts)


def _facet(facet: Facet) -> dict[str, Any]:
    shared = {"column": facet.column, "codes": facet.codes.tolist()}
    if isinstance(facet, Categories):
        owners = None if facet.owners is None else facet.owners.tolist()
        return shared | {"kind": "category", "values": facet.values, "owners": owners}
    numbers = [it if np.isfinite(it) else None for it in facet.numbers.tolist()]
    bins = {"unit": facet.unit, "edges": facet.edges.tolist()}
    return shared | bins | {"kind": facet.kind, "numbers": numbers}


def _inflections(shown: pl.DataFrame, language: str) -> list[list[str]]:
    """Each stem, and then its words in these documents. With these, the page needs no stemmer."""
    joined = pl.concat_str("title", "text", separator=" ", ignore_nulls=True)
    # In lower case, "İ" gains a combining dot, which the page's folding would keep.
    lowered = joined.str.replace_all("İ", "I", literal=True).str.to_lowercase()
    found = lowered.str.extract_all(_WORD).explode(empty_as_null=False).unique()
    parts = (part.select(found).to_series() for part in shown.iter_slices(_ROWS_AT_ONCE))
    words = sorted({word for part in parts for word in part if word and not is_unspaced(word)})
    families = defaultdict(list)
    for word, term in zip(words, stem(list(map(fold, words)), language), strict=True):
        families[term].append(word)
    return [[term, *own] for term, own in families.items()]

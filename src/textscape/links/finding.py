"""The links that a table of documents holds, and the addresses by which each can be reached."""

import posixpath
from contextlib import suppress
from urllib.parse import unquote, urljoin

import polars as pl

from textscape.columns import ID, Columns

LINKS, URL = "links", "url"
# [text](target "title") and [text](<target>), or an image, which is then dropped.
_MARKDOWN = r"(!?)\[([^\[\]]*)\]\(\s*(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))[^()\n]*\)"
_CODE = r"(?s)```.*?```|`[^`\n]*`"
_SCHEMA = {"source": pl.Int64, "target": pl.String, "text": pl.String, "reading": pl.Int64}


def links_in(frame: pl.DataFrame, columns: Columns, named: str | None) -> pl.DataFrame:
    """A row for each link: its `source` row in the frame, its `target` address and its `text`.

    Where a cell can be read in several ways, `reading` numbers them from 1, the likeliest.
    """
    found = [pl.DataFrame(schema=_SCHEMA), _written(frame, columns)]
    for name in dict.fromkeys(it for it in (LINKS, named) if it and it in frame.columns):
        cells = _decoded(frame[name])
        if name == named and cells.dtype == pl.String:
            found += _spelled_out(cells)
        elif name == named or cells.dtype == pl.List(pl.Struct):
            found.append(_listed(cells))
    return pl.concat(found).drop_nulls("target")


def addresses_of(frame: pl.LazyFrame, split: bool) -> pl.LazyFrame:
    """Each document's `id`, its `url`, and the id of the `whole` that it is a paragraph of."""
    has_url = frame.collect_schema().get(URL) == pl.String
    nothing = pl.lit(None, pl.String)
    whole = pl.col(ID).str.replace(r"#\d+$", "") if split else nothing
    return frame.select(id=ID, url=URL if has_url else nothing, whole=whole)


def plain_address(address: pl.Expr) -> pl.Expr:
    """An address without what does not change the page: fragment, scheme, www and last slash."""
    page = address.str.replace(r"#.*", "").str.replace(r"(?i)^https?://(www\.)?", "//")
    return page.str.strip_chars_end("/")


def _decoded(cells: pl.Series) -> pl.Series:
    """Records of `url` and `text` that are kept as JSON, as records again."""
    if cells.dtype == pl.String and cells.str.starts_with("[{").any():
        with suppress(pl.exceptions.ComputeError):
            return cells.str.json_decode(pl.List(pl.Struct({URL: pl.String, "text": pl.String})))
    return cells


def _spelled_out(cells: pl.Series) -> list[pl.DataFrame]:
    """From text that lists links. Ids may hold commas and spaces, so each reading is given."""
    with_urls = cells.str.contains("://", literal=True)
    urls = cells.set(~with_urls.fill_null(False), None).str.replace_all(r"[,;|](\W?\w+://)", " $1")
    ids = cells.set(with_urls.fill_null(False), None)
    cuts = [(urls, r"\S+"), (ids, r"(?s).+"), (ids, r"[^,;|\n]+"), (ids, r"\S+")]
    item = pl.element().str.strip_chars(" \t\r\"'[],;")
    return [
        _listed(texts.str.extract_all(cut).list.eval(item), reading)
        for reading, (texts, cut) in enumerate(cuts)
    ]


def _listed(cells: pl.Series, reading: int = 0) -> pl.DataFrame:
    """From a column of lists, or of single ids."""
    links = pl.DataFrame({"link": cells}).with_columns(source=pl.int_range(pl.len()))
    if isinstance(cells.dtype, pl.List | pl.Array):
        links = links.explode("link")
    link, text, kind = pl.col("link"), pl.lit(""), links.schema["link"]
    if isinstance(kind, pl.Struct):
        fields = {field.name for field in kind.fields if field.dtype == pl.String}
        text = link.struct.field("text").fill_null("") if "text" in fields else text
        link = link.struct.field(URL) if URL in fields else pl.lit(None)
    elif kind.is_float():  # A column of whole numbers with gaps, as pandas holds it.
        link = link.cast(pl.Int64, strict=False)
    elif kind.is_nested():
        link = pl.lit(None)
    return links.select(
        "source", target=link.cast(pl.String), text=text, reading=pl.lit(reading, pl.Int64)
    )


def _written(frame: pl.DataFrame, columns: Columns) -> pl.DataFrame:
    """Markdown links in the text. A relative one starts from the document's URL or id."""
    base = pl.coalesce(URL, ID) if frame.schema.get(URL) == pl.String else pl.col(ID)
    texts = frame.select(pl.int_range(pl.len()), base.alias("base"), columns.text_of())
    texts = texts.filter(pl.col("text").str.contains("](", literal=True))
    links = texts.with_columns(pl.col("text").str.replace_all(_CODE, "").str.extract_all(_MARKDOWN))
    parts = (
        links.explode("text")
        .drop_nulls()
        .with_columns(pl.col("text").str.extract_groups(_MARKDOWN))
    )
    rows = [
        (row, target, text, 0)
        for row, base, image, text, bracketed, bare in parts.unnest("text").iter_rows()
        if not image
        for target in _resolved(base, bracketed or bare or "")
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _resolved(base: str, target: str) -> list[str]:
    # Without a letter it is code or a citation, as in `table[i](3)`, and ids are often numbers.
    if target.startswith("#") or not any(map(str.isalpha, target)):
        return []
    if "://" in target:
        return [target]
    if "://" in base:
        try:
            return [urljoin(base, target), target]
        except ValueError:
            return []
    path = posixpath.join("/", posixpath.dirname(base), unquote(target.partition("#")[0]))
    return [posixpath.normpath(path).lstrip("/")]

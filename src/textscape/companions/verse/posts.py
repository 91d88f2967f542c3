"""Any source or collection as posts: a text, with its author and date where they are known."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl

from textscape.collection import Collection
from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError
from textscape.progress import Progress
from textscape.sources import ReadOptions, Source, read
from textscape.sources.inputs import paths_of
from textscape.store.manifest import MANIFEST

# Column names as the exports of Twitter, Mastodon, Reddit and Hacker News have them, less case,
# spaces and punctuation. Of the authors, the first that is present counts.
_AUTHORS = (
    *("author", "screenname", "userscreenname", "username", "authorusername", "handle", "acct"),
    *("accountacct", "authorhandle", "authorname", "user", "account", "by", "speaker", "artist"),
    "name",
)
_REPOSTS = re.compile(r"(is)?(retweet|repost|reblog)|(retweetedstatus|reblog)(id)?")
_REPLIES = re.compile(r"isreply|(in)?replyto(status|user|tweet)?(id(str)?)?")


def read_posts(
    source: Source | Collection,
    options: ReadOptions,
    progress: Progress,
    *,
    author: str | None = None,
    where: str | None = None,
    selection: str | None = None,
) -> Iterator[pl.DataFrame]:
    """Batches with the columns of `posts_of`. A collection's folder is opened as one."""
    if not isinstance(source, Collection):
        paths = paths_of(source)
        source = Collection(paths[0]) if len(paths) == 1 and _is_built(paths[0]) else source
    if isinstance(source, Collection):
        columns = source._contents.manifest.columns
        chosen = pl.Series(source._selected(where, selection))
        batches: Iterable[pl.DataFrame] = _rows(source._contents.scans(), chosen)
        notes = []
    elif where is not None or selection is not None:
        raise TextscapeError("--where and --selection need a collection. Build one, and give that.")
    else:
        reading = read(source, options)
        columns, batches, notes = reading.columns, reading.batches(), reading.notes
    row = 0
    for batch in batches:
        yield posts_of(batch, columns, author, row)
        row += batch.height
    for note in notes:
        progress.note(note)


def posts_of(
    frame: pl.DataFrame, columns: Columns, author: str | None, row: int, *, lenient: bool = False
) -> pl.DataFrame:
    """`row`, `id`, `text`, `author`, `date`, and whether other columns say `repost` or `reply`."""
    fields = dict(_fields(frame.drop(ID, DATE, *columns.text).schema))
    writer = next((fields[name] for name in _AUTHORS if name in fields), pl.lit(None))
    if author == "none" or (lenient and author and _plain(author) not in fields):
        writer = pl.lit(None)
    elif author is not None:
        if _plain(author) not in fields:
            raise TextscapeError(
                f'There is no column "{author}" for --author. The columns are '
                f"{', '.join(frame.drop(ID, DATE).columns)}."
            )
        writer = fields[_plain(author)]

    def flagged(names: re.Pattern[str]) -> pl.Expr:
        unset = ["", "0", "0.0", "false", "no", "none", "null", "nan"]
        values = [field.cast(pl.String) for name, field in fields.items() if names.fullmatch(name)]
        flags = [~value.str.strip_chars().str.to_lowercase().is_in(unset) for value in values]
        return pl.any_horizontal(False, *flags).fill_null(False)

    return frame.select(
        row=pl.int_range(row, row + frame.height),
        id=ID,
        text=columns.text_of(),
        author=writer.cast(pl.String).str.strip_chars().replace("", None),
        date=DATE,
        repost=flagged(_REPOSTS),
        reply=flagged(_REPLIES),
    )


def _fields(schema: pl.Schema) -> Iterator[tuple[str, pl.Expr]]:
    """The plain columns, and the plain fields of a record such as `user`."""
    for name, dtype in schema.items():
        column = pl.selectors.by_name(name).as_expr()
        if isinstance(dtype, pl.Struct):
            for field in (field for field in dtype.fields if not field.dtype.is_nested()):
                yield _plain(name + field.name), column.struct.field(field.name)
        elif not dtype.is_nested():
            yield _plain(name), column


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _is_built(path: object) -> bool:
    return isinstance(path, Path) and path.is_dir() and (path / MANIFEST).exists()


def _rows(segments: list[pl.LazyFrame], chosen: pl.Series) -> Iterator[pl.DataFrame]:
    start = 0
    for frame in (segment.collect() for segment in segments):
        yield frame.filter(chosen.slice(start, frame.height))
        start += frame.height

"""Joins the batches of all sources into one table, whose columns each have one name and type."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from textscape.columns import DATE, ID
from textscape.sources import names
from textscape.sources.batch import Batch, frame_of
from textscape.sources.spool import Spool

_SAMPLE_ROWS = 1000  # from each source
_SAMPLED_SOURCES = 100


class Table:
    """Reads the batches once, and can then give any of their columns any number of times."""

    def __init__(self, batches: Iterable[Batch]) -> None:
        self.schema: dict[str, pl.DataType] = {}
        self.untyped: set[str] = set()  # columns whose numbers may be stored as text
        self.roles: dict[str, str] = {}
        self.origins: dict[str, set[str]] = {}  # the columns that have values in each source
        self._samples: dict[str, list[pl.DataFrame]] = {}
        self._spellings: dict[str, str] = {}
        self._spool = Spool()
        for batch in batches:
            if batch.frame.height:
                self._add(replace(batch, frame=self._renamed(_flat(batch.frame))))
        self.rows = self._spool.rows

    def batches(self, wanted: Collection[str]) -> Iterator[Batch]:
        """These columns of every batch, in the table's types."""
        for batch in self._spool.batches(wanted):
            yield replace(batch, frame=self._conformed(batch.frame))

    def sample(self, origin: str | None = None) -> pl.DataFrame:
        """Rows from across one source or all, in which every column that has values shows some."""
        origins = [origin] if origin else self._samples
        frames = [self._conformed(frame) for name in origins for frame in self._samples[name]]
        return pl.concat([pl.DataFrame(schema=self.schema), *frames], how="diagonal")

    def _add(self, batch: Batch) -> None:
        frame = batch.frame
        for name, dtype in frame.schema.items():
            self.schema[name] = _common(self.schema.get(name, dtype), dtype)
        if not batch.typed:
            self.untyped.update(frame.columns)
        self.roles |= {role: name for role, name in batch.roles.items() if name in frame}
        filled = self.origins.setdefault(batch.origin, set())
        new = [c.name for c in frame if c.name not in filled and c.null_count() < len(c)]
        filled.update(new)
        samples = self._samples.setdefault(batch.origin, [])
        if new:
            rows = frame.filter(pl.any_horizontal(pl.col(name).is_not_null() for name in new))
            size = _SAMPLE_ROWS if len(self._samples) <= _SAMPLED_SOURCES else 10
            some = rows.gather_every(-(-rows.height // size))
            # A true copy, since gathered strings would keep all of the batch's in memory.
            samples.append(pl.read_ipc_stream(some.write_ipc_stream(None).getvalue()))
        self._spool.add(batch)

    def _renamed(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Makes one column of "Text" in some rows and "text" in others, unless a row has both."""
        columns: dict[str, pl.Series] = {}
        for column in frame:
            first = self._spellings.setdefault(names.key(column.name), column.name)
            name = column.name if column.name in self.schema else first
            if (other := columns.get(name)) is not None:
                if (other.is_not_null() & column.is_not_null()).any():
                    name = names.unused(column.name, list(columns))
                else:
                    dtype = _common(other.dtype, column.dtype)
                    column = _cast(other, dtype).zip_with(other.is_not_null(), _cast(column, dtype))
            columns[name] = column.alias(name)
        return frame_of(list(columns.values()), frame.height)

    def _conformed(self, frame: pl.DataFrame) -> pl.DataFrame:
        changed = [column for column in frame if column.dtype != self.schema[column.name]]
        return frame.with_columns(_cast(column, self.schema[column.name]) for column in changed)


def as_text(column: pl.Series) -> pl.Series:
    """The values as a person would write them: 7 for 7.0, and a list of strings as paragraphs."""
    if spoken := spoken_field(column.dtype):
        column = column.list.eval(pl.element().struct.field(spoken)).alias(column.name)
    if column.dtype == pl.List(pl.String):
        return column.list.join("\n\n")
    return _cast(column, pl.String())


def spoken_field(dtype: Any) -> str | None:
    """Where each item has its words, if this is a list such as the turns of a conversation."""
    inner = dtype.inner if isinstance(dtype, pl.List) else None
    fields = inner.to_schema() if isinstance(inner, pl.Struct) else {}
    usual = (
        name for name in ("text", "content", "body", "message") if fields.get(name) == pl.String
    )
    turns = "value" if fields.keys() == {"from", "value"} else None
    return None if "url" in fields else next(usual, turns)


def _cast(column: pl.Series, dtype: pl.DataType) -> pl.Series:
    if dtype == pl.String and column.dtype.is_nested():
        if "Binary" in str(column.dtype):  # Polars panics on bytes in JSON.
            return _cast(pl.Series(column.name, column.to_list(), pl.Object), dtype)
        encoded = column.to_frame("v").to_struct().struct.json_encode()
        text = encoded.str.strip_prefix('{"v":').str.strip_suffix("}")
        return text.replace("null", None).alias(column.name)
    if dtype == pl.String and column.dtype.is_float():
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if dtype == pl.String and column.dtype in (pl.Binary, pl.Object, pl.Duration):
        texts = [v.decode(errors="replace") if isinstance(v, bytes) else v for v in column]
        return pl.Series(column.name, [v if v is None else str(v) for v in texts], pl.String)
    if isinstance(dtype, pl.List) and isinstance(dtype.inner, pl.Struct) and column.dtype != dtype:
        return pl.Series(column.name, column.to_list(), dtype, strict=False)  # by field name
    return column.cast(dtype)


def _flat(frame: pl.DataFrame) -> pl.DataFrame:
    """Nested fields under dotted names, in types that any file format can store."""
    columns: dict[str, pl.Series] = {}
    for whole in frame.drop(ID, DATE, strict=False):
        for name, column in _fields(whole.name, whole):
            # Polars would read a name between ^ and $ as a pattern, and * as every column.
            name = f"({name})" if name == "*" or name[:1] + name[-1:] == "^$" else name.strip()
            columns[names.unused(name or "column", list(columns))] = column
    return frame_of([c.alias(name) for name, c in columns.items()], frame.height)


def _fields(name: str, column: pl.Series) -> Iterator[tuple[str, pl.Series]]:
    dtype = column.dtype
    if isinstance(dtype, pl.Struct):
        for field in dtype.fields:
            yield from _fields(f"{name}.{field.name}", column.struct.field(field.name))
        return
    nested = isinstance(dtype, pl.List) and dtype.inner.is_nested() and not _is_record(dtype.inner)
    plain = not nested and dtype not in (pl.Categorical, pl.Enum, pl.Object, pl.Int128)
    yield name, column if plain else _cast(column, pl.String())


def _is_record(dtype: Any) -> bool:
    """Whether it is a struct of plain values, such as a link."""
    fields = dtype.fields if isinstance(dtype, pl.Struct) else []
    return bool(fields) and not any(f.dtype.is_nested() or f.dtype == pl.Binary for f in fields)


def _common(first: pl.DataType, second: pl.DataType) -> pl.DataType:
    """A type that holds the values of both."""
    if first == second or second == pl.Null:
        return first
    if first == pl.Null:
        return second
    if isinstance(first, pl.List) and isinstance(second, pl.List):
        inner = _common(first.inner, second.inner)  # type: ignore[arg-type]
        mixed = (first.inner.is_nested() or second.inner.is_nested()) and not inner.is_nested()
        return pl.String() if mixed else pl.List(inner)
    if isinstance(first, pl.Struct) and isinstance(second, pl.Struct):
        ours: dict[str, Any] = dict(first.to_schema())
        theirs: dict[str, Any] = dict(second.to_schema())
        both = {name: _common(ours[name], theirs[name]) for name in ours if name in theirs}
        return pl.Struct(ours | theirs | both)
    if first.is_numeric() and second.is_numeric():
        if pl.UInt64 in (first, second) and first.is_integer() and second.is_integer():
            return pl.String()
        return pl.Int64() if first.is_integer() and second.is_integer() else pl.Float64()
    return pl.String()

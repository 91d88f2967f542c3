"""Decides which column plays which part: as the options say, or by names and then by content."""

import polars as pl

from textscape.columns import Columns
from textscape.errors import TextscapeError
from textscape.sources import names
from textscape.sources.dates import parse_dates
from textscape.sources.options import ReadOptions
from textscape.sources.table import Table, as_text, spoken_field

_PASSAGE = 60  # mean letters in a column that holds sentences
_LONGEST_TITLE = 200  # the same, past which a "summary" is no title
_MOST_CLASSES = 50  # in a column that only its content marks as the label


def choose_columns(table: Table, options: ReadOptions, notes: list[str]) -> Columns:
    """The columns, each given or guessed. A guess never takes a column that has another part."""
    sample = table.sample()
    text = list(dict.fromkeys(find_column(table, name, "text") for name in options.text))
    asked = {"id": options.id, "label": options.label, "date": options.date, "title": options.title}
    parts: dict[str, str | None] = {
        role: None if name.lower() == "none" else find_column(table, name, role)
        for role, name in asked.items()
        if name is not None
    }
    if (label := parts.get("label")) and label in (*text, parts.get("title")):
        raise TextscapeError(
            f'"{label}" is given as both the label and the {"text" if label in text else "title"}. '
            "A label must not be among the words that predict it. Remove one of the two options."
        )

    def free() -> pl.DataFrame:
        return sample.drop({*text, *filter(None, parts.values())})

    def guess(role: str) -> None:
        if role not in parts:
            known = table.roles.get(role)
            parts[role] = known if known in free().columns else _by_name(free(), role)

    for role in ("id", "label", "date"):
        guess(role)
    if not text:
        for origin, filled in table.origins.items():
            if filled.isdisjoint(text):  # one source's "text" may be another's "body"
                rows = table.sample(origin) if text else sample
                own = [name for name in free().columns if name in filled]
                text += _text(rows.select(own), table.roles.get("text"))
        # Documents with no text at all are still documents, and so are titles alone.
        text = text or [name for name in free().columns if names.rank(name, "text") == 0][:1]
        text = text or [name for name in [parts.get("title")] if name]
        if not text:
            raise TextscapeError(
                f"{_subject(table)} has no column that looks like text. Its columns are "
                f"{_listed(table)}. Name one with --text."
            )
    guess("title")
    if options.date is None and not parts["date"]:
        parts["date"] = next((c.name for c in free() if _holds_dates(c, named=False)), None)
    if options.label is None and not parts["label"] and names.rank(text[0], "text") is None:
        parts["label"] = _only_classes(free())
    if not options.text and (more := [c.name for c in free() if _prose(c) >= _PASSAGE]):
        flags = " ".join(f"--text {_quoted(name)}" for name in (*text, *more))
        notes.append(f"More columns hold text. To use them too, give {flags}.")
    notes += [
        f"{origin} has nothing in {', '.join(text)}, so its documents have no text."
        for origin, filled in table.origins.items()
        if filled.isdisjoint(text) and len(table.origins) > 1
    ]
    return Columns(tuple(text), **parts)


def find_column(table: Table, name: str, role: str) -> str:
    """The column that an option names, in any letter case or spacing."""
    if name in table.schema:
        return name
    name = name.rpartition("[].")[2]  # The part before says where the records are.
    for column in table.schema:
        if names.key(column) == names.key(name):
            return column
    from difflib import get_close_matches

    sample = table.sample()
    likely = _text(sample, None) if role == "text" else [_by_name(sample, role)]
    best = next(filter(None, [*get_close_matches(name, table.schema, cutoff=0.75), *likely]), None)
    raise TextscapeError(
        f'{_subject(table)} has no column "{name}". Its columns are {_listed(table)}. '
        + (f"Try --{role} {_quoted(best)}." if best else f"Give one of them to --{role}.")
    )


def _by_name(sample: pl.DataFrame, role: str) -> str | None:
    """The column with the surest name for the part, among those whose content suits it."""
    ranked = [(r, c.name) for c in sample if (r := names.rank(c.name, role)) is not None]
    for _, name in sorted(ranked, key=lambda pair: pair[0]):
        column = sample[name].drop_nulls()
        if column.dtype.is_nested() or column.is_empty():
            continue
        if role == "date" and not _holds_dates(column, named=True):
            continue
        if role == "title" and not _holds_titles(column, sample):
            continue
        # A "target" of long sentences is a translation, and one of fractions is a measurement.
        if role == "label" and (_prose(column) >= _PASSAGE or _holds_fractions(column)):
            continue
        return name
    return None


def _text(sample: pl.DataFrame, known: str | None) -> list[str]:
    """The likeliest text column, if there is one."""
    if known and known in sample:
        return [known]
    plain = [c.name for c in sample if names.rank(c.name, "text") == 0 and c.null_count() < len(c)]
    if plain:
        return plain[:1]
    prose = {column.name: size for column in sample if (size := _prose(column))}

    def merit(name: str) -> float:
        named = names.rank(name, "text") is not None
        # A usual name outweighs a column that is longer, though not one many times as long.
        filled = int((as_text(sample[name]) != "").sum()) / sample.height
        return prose[name] * filled * (5 if named else 1)

    return [max(prose, key=merit)] if prose else []


def _prose(column: pl.Series) -> float:
    """The mean number of letters in a value. Links, codes and repeated values count for little."""
    if column.dtype not in (pl.String, pl.List(pl.String)) and not spoken_field(column.dtype):
        return 0
    values = as_text(column.drop_nulls().gather_every(len(column) // 500 + 1)).str.head(1000)
    values = values.filter(values != "")
    letters = values.str.replace_all(r"\S*[/@_\\]\S*[!-~]|[!-~]*[0-9][!-~]*|[^\p{L}]+", "")
    weight = 0.2 + 0.8 * values.n_unique() / max(1, len(values))
    return weight * float(letters.str.len_bytes().sum()) / max(1, len(values))


def _holds_titles(column: pl.Series, sample: pl.DataFrame) -> bool:
    if column.dtype != pl.String or _prose(column) > _LONGEST_TITLE:
        return False
    is_name = names.key(column.name) == "name"
    if is_name and any("email" in names.key(other) for other in sample.columns):
        return False  # It is that of the person who wrote.
    # The product's title or the shop's name, which many rows share, says nothing of one review.
    is_doubtful = is_name or not names.is_known(column.name)
    return not is_doubtful or 2 * column.n_unique() > len(column)


def _holds_dates(column: pl.Series, *, named: bool) -> bool:
    """Whether most values are dates. Bare numbers count only under a date's name."""
    if column.dtype in (pl.Date, pl.Datetime):
        return True
    if column.dtype != pl.String and not (named and column.dtype.is_numeric()):
        return False
    values = as_text(column.drop_nulls().head(50))
    whole_date = r"^.{0,30}\d{4}.{0,30}$|^\d\d?/\d\d?/\d\d\b"
    if not named:
        shaped = values.str.contains(whole_date) & values.str.contains(r"\w\W+\w+\W+\w")
        if 2 * shaped.sum() <= len(values):
            return False
    read = parse_dates(values, "dmy").is_not_null()
    read = read if read.all() else read | parse_dates(values, "mdy").is_not_null()
    return read.sum() > len(values) * (0.5 if named else 0.9)


def _holds_fractions(column: pl.Series) -> bool:
    return as_text(column).str.contains(r"^-?\d*[.,]\d*[1-9]").any()


def _only_classes(sample: pl.DataFrame) -> str | None:
    """In a small table whose names say nothing, the one column of a few repeated values."""
    most = min(_MOST_CLASSES, sample.height // 2)
    found = [c for c in sample if not c.dtype.is_nested() and 1 < c.n_unique() <= most]
    unambiguous = len(found) == 1 and sample.width <= 2 and not _holds_fractions(found[0])
    return found[0].name if unambiguous else None


def _subject(table: Table) -> str:
    first, *others = table.origins
    return "The input" if others or first == "the input" else first


def _listed(table: Table) -> str:
    columns = list(table.schema) or ["none"]
    return ", ".join(columns[:40]) + (f" and {len(columns) - 40} more" if columns[40:] else "")


def _quoted(name: str) -> str:
    return name if name.replace(".", "_").isidentifier() else f'"{name}"'

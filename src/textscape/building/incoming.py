"""Reading a source into the columns of a collection that exists."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import polars as pl

from textscape.building.keys import nameless
from textscape.building.roots import FOLDER, PATH, other_root, rerooted
from textscape.building.settings import settings_of
from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError
from textscape.sources import Reading, ReadOptions, Source, names
from textscape.sources.batch import Batch
from textscape.sources.dates import order_of
from textscape.sources.guessing import choose_columns
from textscape.sources.labels import respellings
from textscape.sources.paragraphs import Splitter
from textscape.sources.reading import checked, table_of
from textscape.sources.table import Table
from textscape.store.manifest import Manifest

_ROLES = ("title", "id", "date", "label")


class Incoming:
    """Options name the source's columns, which then take the names that the collection has."""

    def __init__(
        self, manifest: Manifest, scans: Sequence[pl.LazyFrame], source: Source, asked: ReadOptions
    ) -> None:
        self.notes: list[str] = []
        self._ours, self._stored = manifest.whole or manifest.columns, pl.concat(scans)
        self.stored_schema = stored = scans[0].collect_schema()
        # The two columns that splitting adds: a paragraph's source, and its number.
        self.parts = list(stored)[list(stored).index(DATE) + 1 :]
        if asked.split and not self.parts:
            raise TextscapeError("The collection was built without --split, so leave it out.")

        asked = checked(asked)
        # Unless it is to be split, a lone text file is read as a list. Among named texts it is one.
        as_wholes = self._ours.id or self.parts
        table = table_of(
            source, replace(asked, split="paragraphs" if as_wholes else None), self.notes
        )
        options = self._with_roles(table, asked)
        order = asked.date_order or settings_of(manifest).reading.date_order
        theirs = choose_columns(table, options, [])
        self._sources = self._matched(table, theirs)
        if manifest.vectors and manifest.vectors not in self._sources:
            raise TextscapeError(
                f'The collection takes its vectors from "{manifest.vectors}", and the source has '
                f"no such column. Its columns are {', '.join(table.schema)}."
            )
        # What is text in the collection stays as typed, even if today's values look like numbers.
        table.untyped -= {it for name, it in self._sources.items() if stored.get(name) == pl.String}
        if theirs.date and not order:
            dates = [batch.frame[theirs.date] for batch in table.batches([theirs.date])]
            try:
                order = order_of(dates, theirs.date)
            except TextscapeError:  # One day's dates seldom show it.
                order = order_of([self._distinct(str(self._ours.date)), *dates], theirs.date)
        self._reading = Reading(table, replace(options, split=None, date_order=order), self.notes)
        self._spellings = self._label_spellings()
        self._has_ids = theirs.id is not None
        by_path = theirs.id == table.roles.get("id") == PATH
        root = other_root(source, manifest.root) if by_path else None
        self._roots = (root, manifest.root) if root and manifest.root else None
        if self._roots:
            self._sources.setdefault(FOLDER, FOLDER)

    def given(self) -> list[str]:
        """The columns that the source gives values for."""
        return [*self._sources, *self.parts[1:]]

    def wholes(self) -> Iterator[pl.DataFrame]:
        """The rows before any split. `ID` is null where the source gives none."""
        ours = self._ours
        roles = {*ours.text, *(getattr(ours, role) for role in _ROLES)} - {None, *self._sources}
        for frame in self._reading.batches():
            frame = rerooted(frame, *self._roots) if self._roots else frame
            named = (pl.col(theirs).alias(name) for name, theirs in self._sources.items())
            frame = frame.select(*named, ID, DATE)
            frame = frame.with_columns(pl.lit(None).alias(name) for name in roles)
            if self._spellings:
                frame = frame.with_columns(frame[str(ours.label)].replace(self._spellings))
            named_rows = ~nameless(ours.id if self._has_ids else None)
            yield frame.with_columns(pl.when(named_rows).then(ID).alias(ID))

    def documents(self, wholes: pl.DataFrame) -> pl.DataFrame:
        """As the collection holds them, once each has an id."""
        if not self.parts:
            return wholes
        frame = Splitter(self._ours, wholes.columns).split(wholes)
        return frame.rename(dict(zip(frame.columns[-2:], self.parts, strict=True)))

    def _with_roles(self, table: Table, asked: ReadOptions) -> ReadOptions:
        """A part is played by the column that is given, or has the same name, or is guessed."""
        roles: dict[str, str | None] = {}
        for role in _ROLES:
            given, ours = getattr(asked, role), getattr(self._ours, role)
            if not ours and given and given.lower() != "none":
                raise TextscapeError(
                    f"The collection has no {role} column, so leave out --{role}, or build it "
                    "again with one."
                )
            roles[role] = (given or _spelled(ours, table.schema)) if ours else "none"
        text = asked.text or tuple(
            filter(None, (_spelled(it, table.schema) for it in self._ours.text))
        )
        guessed = choose_columns(table, replace(asked, text=text, **roles), [])  # type: ignore[arg-type]
        # Ids of another kind could be the same by chance, and would replace unrelated documents.
        if roles["id"] is None and guessed.id and guessed.id != table.roles.get("id"):
            raise TextscapeError(
                f'The collection has its ids in "{self._ours.id}", and the source has no such '
                f"column. Give --id {guessed.id} if those are ids of the same kind, or --id none."
            )
        for role in _ROLES:
            guess = getattr(guessed, role)
            roles[role] = roles[role] or (None if guess in self.stored_schema else guess) or "none"
        return replace(asked, text=guessed.text, **roles)  # type: ignore[arg-type]

    def _matched(self, table: Table, theirs: Columns) -> dict[str, str]:
        """For each of the collection's columns, old or new, the source's."""
        ours, stored = self._ours, [it for it in self.stored_schema if it not in self.parts]
        if len(theirs.text) > len(ours.text):
            raise TextscapeError(
                f"The collection has its text in {', '.join(ours.text)}, and the source in "
                f"{', '.join(theirs.text)}. Name at most {len(ours.text)} with --text."
            )
        same = {name: it for it in theirs.text if (name := _spelled(it, ours.text))}
        free = (name for name in ours.text if name not in same)
        sources = same | {next(free): it for it in theirs.text if it not in same.values()}
        for role in _ROLES:
            if column := getattr(theirs, role):
                sources[getattr(ours, role)] = column
        self.notes += [f'Took "{it}" for "{name}".' for name, it in sources.items() if name != it]
        reserved = [*ours.text, *(getattr(ours, role) for role in _ROLES), *self.parts]
        others = [it for it in table.schema if it not in sources.values()]
        for column in sorted(others, key=lambda it: it not in stored):
            name = _spelled(column, [it for it in stored if it not in sources]) or column
            if name in reserved or name in sources:
                name = names.unused(name, [*reserved, *sources, *table.schema])
            sources[name] = column
        return sources

    def _label_spellings(self) -> dict[str, str]:
        """Today's "Spam" is the collection's "spam"."""
        label = self._ours.label
        if not label or label not in self._sources or self.stored_schema[label] != pl.String:
            return {}
        known = self._distinct(label)
        new = [frame[self._sources[label]].unique() for frame in self._reading.batches()]
        if new[0].dtype != pl.String:
            return {}
        fresh = pl.concat(new).unique().sort()
        parts = (known, fresh.filter(~fresh.is_in(known.implode())))
        table = Table(Batch(part.to_frame(label), "", ()) for part in parts)
        return respellings(table, label, self.notes) if table.rows else {}

    def _distinct(self, column: str) -> pl.Series:
        values = pl.col(column).drop_nulls().unique().sort()
        return self._stored.select(values).collect(engine="streaming").to_series()


def _spelled(name: str, columns: Collection[str]) -> str | None:
    """The column of that name, in any letter case or spacing."""
    alike = (column for column in columns if names.key(column) == names.key(name))
    return name if name in columns else next(alike, None)

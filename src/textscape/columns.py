"""Which of the user's columns plays which part."""

from dataclasses import dataclass

import polars as pl

# Reading adds these two beside the user's own columns.
ID = "textscape:id"  # String: unique, never null
DATE = "textscape:date"  # Datetime("us") without a zone; null where there is none


@dataclass(frozen=True)
class Columns:
    """The names of the user's columns that hold each part of a document."""

    text: tuple[str, ...]
    title: str | None = None
    id: str | None = None
    date: str | None = None
    label: str | None = None

    def described(self) -> str:
        """One line that says which column plays which part, in the words of the options."""
        parts = [("text", name) for name in self.text]
        parts += [(part, getattr(self, part)) for part in ("title", "id", "date", "label")]
        return "Columns: " + ", ".join(f'{part} is "{name}"' for part, name in parts if name) + "."

    def title_of(self) -> pl.Expr:
        """Each document's title, or an empty string."""
        title = pl.col(self.title) if self.title else pl.repeat(None, pl.len())
        return title.cast(pl.String).fill_null("").alias("title")

    def text_of(self) -> pl.Expr:
        """Each document's text columns as one text, or an empty string."""
        parts = [pl.col(name).cast(pl.String) for name in self.text]
        return pl.concat_str(parts, separator="\n\n", ignore_nulls=True).fill_null("").alias("text")

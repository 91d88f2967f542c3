"""Makes one class of labels that differ only in how they were typed."""

import unicodedata
from collections import Counter

from textscape.sources.table import Table


def respellings(table: Table, column: str, notes: list[str]) -> dict[str, str]:
    """Maps "Spam ", "spam." and the like to the commonest spelling of their label."""
    counts: Counter[str] = Counter()
    for batch in table.batches([column]):
        values = batch.frame[column].drop_nulls().alias("label")
        counts.update(dict(values.to_frame().group_by("label", maintain_order=True).len().rows()))
    commonest: dict[str, str] = {}
    changes = {}
    for label, _ in counts.most_common():
        key = " ".join(unicodedata.normalize("NFKC", label).split()).removesuffix(".")
        tidy = unicodedata.normalize("NFC", label.strip())
        # Single letters are codes, in which case may matter.
        usual = commonest.setdefault(key.casefold() if len(key) > 1 else key, tidy)
        if usual != label:
            changes[label] = usual
    if merged := [f'"{old}" as "{new}"' for old, new in changes.items() if old.strip() != new]:
        notes.append(f"Read the label {', '.join(merged[:5])}{' and so on' * (len(merged) > 5)}.")
    return changes

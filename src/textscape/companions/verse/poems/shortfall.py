"""Saying what the material lacks."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import polars as pl

from textscape.companions.verse.poems.arranging import Draft
from textscape.companions.verse.poems.forms import Form
from textscape.companions.verse.poems.lines import SYLLABLES
from textscape.companions.verse.sounds.metre import strains
from textscape.errors import counted


def shortfall(
    name: str,
    form: Form,
    draft: Draft,
    lines: pl.DataFrame,
    counts: Mapping[str, int],
    untried: Mapping[str, bool],
    chronological: bool,
) -> str:
    """Which rhymes could not be filled, what there was to fill them with, and what to try."""
    wanted, found = Counter[tuple[str | None, int]](), Counter[tuple[str | None, int]]()
    for rhyme, metre in enumerate(form.metres):
        places = form.places(rhyme)
        wanted[metre, len(places)] += 1
        found[metre, len(places)] += places[0] in draft.lines
    tails = lines["rhyme"].str.count_matches("0").to_numpy()
    said = [f"There is too little for {'all the couplets' if name == 'couplets' else 'a ' + name}."]
    for (metre, size), count in (wanted - found).items():
        sets = counted(count + found[metre, size], "pair" if size == 2 else "trio")
        kind = f" in {metre}" if metre else " of like length"
        order = ", in order of time" if chronological else ""
        said.append(f"It takes {sets} of rhyming lines{kind}{order}; found {found[metre, size]}.")
        if metre:
            scanning = int(np.isfinite(strains(lines["kinds"].to_numpy(), tails, metre)).sum())
            said.append(f"That metre fits {counted(scanning, 'line')}.")
    said.append(
        f"{counted(counts['posts'], 'text')} gave {counted(lines.height, 'English line')} of "
        f"{SYLLABLES[0]} to {SYLLABLES[1]} syllables."
    )
    untried = {**untried, "--replies": counts["replies"] > 0}
    untried["a wider range of dates"] = counts["out_of_range"] > 0
    advice = [option for option, open_ in untried.items() if open_]
    return " ".join([*said, f"Try {', '.join(advice)}{' or ' * bool(advice)}more texts."])

"""The clusters and phrases that are new or rising in a period, against the time before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from typing import cast

import numpy as np

from textscape.building.sample import draw_sample, length_limit
from textscape.clusters.phrases import find_phrases
from textscape.errors import TextscapeError, check_count
from textscape.numerics.arrays import Bools, Offsets, offsets_of
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.finding import Finder
from textscape.reports.measures import Dates
from textscape.results import NO_TEXT, Cluster
from textscape.stories.rising import rise
from textscape.text.vocabulary import is_content

Moment = str | date | None

# The time before is the latest earlier documents, so that a gap in the dates does not empty it.
_TIMES_AS_MANY, _FEWEST_BEFORE = 3, 200
_SAMPLE, _MOST_TOKENS = 4000, 1_000_000
_STEPS = 12
# A phrase of several words says more than one word, and is always rarer.
_PHRASE_BONUS = 1.5
# A phrase whose documents are nearly all those of a stronger one tells nothing more.
_SAME_DOCUMENTS = 0.6
# Every period is full of its own month and weekdays.
_CALENDAR = re.compile(
    r"(?i)\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_ISO = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?)?)?")


@dataclass(frozen=True)
class Trend:
    name: str
    # The cluster's id, or None for a phrase.
    cluster: int | None
    # How many documents have it, in the period and before.
    documents: int
    before: int
    # Whether no earlier document has it at all.
    new: bool
    # The search that finds its documents of the period. None if a column is called "cluster" too.
    query: str | None
    # Its share of the documents over time, in equal numbers of them, up to the end of the period.
    shares: list[float]


@dataclass(frozen=True)
class Trends:
    # The period runs from `since` up to, but not, `until`. It is compared with the time from
    # `baseline`, which is None if nothing came earlier.
    since: datetime
    until: datetime
    baseline: datetime | None
    documents: int
    before: int
    # Strongest first.
    clusters: list[Trend]
    phrases: list[Trend]


def trends_of(
    contents: Contents, atlas: Atlas, finder: Finder, dates: Dates, selected: Bools,
    since: Moment, until: Moment, k: int,
) -> Trends:  # fmt: skip
    check_count(k)
    rows = np.flatnonzero(selected & ~np.isnat(dates) & (contents.placement.leaves != NO_TEXT))
    rows = rows[np.argsort(dates[rows], kind="stable")]
    times = dates[rows]
    start, end = _period(times if len(rows) else np.sort(dates[~np.isnat(dates)]), since, until)
    first, stop = np.searchsorted(times, np.array([start, end])).tolist()
    reach = max(first - max(_TIMES_AS_MANY * (stop - first), _FEWEST_BEFORE), 0)
    opening = int(np.searchsorted(times, times[reach])) if first else 0
    now, before, earlier = rows[first:stop], rows[opening:first], rows[:first]
    baseline = _plain(times[opening]) if first else None
    trends = Trends(_plain(start), _plain(end), baseline, len(now), len(before), [], [])
    if not (len(now) and len(before)):
        return trends

    sizes = len(now), len(before)
    steps = [*np.array_split(before, 2 * _STEPS // 3), *np.array_split(now, _STEPS // 3)]
    # In a query, a column of the user's comes before our names for the date and the cluster.
    theirs = {name.casefold() for name in contents.schema if name != contents.manifest.columns.date}
    column = f'"{contents.manifest.columns.date}"' if "date" in theirs else "date"
    dated = f"{column}:>={_written(start)} {column}:<{_written(end)}"

    def trend(name: str, cluster: int | None, held: Bools) -> Trend:
        words = f'+"{name}"' if cluster is None else f"cluster:{cluster}"
        query = None if cluster is not None and "cluster" in theirs else f"{words} {dated}"
        shares = [float(held[step].mean()) if len(step) else 0 for step in steps]
        counts = int(held[now].sum()), int(held[before].sum())
        return Trend(name, cluster, *counts, not held[earlier].any(), query, shares)

    for cluster in islice(_rising_clusters(contents, atlas, selected, now, before), k):
        trends.clusters.append(trend(cluster.name, cluster.id, finder.in_cluster(cluster.id)))

    # A sample proposes the phrases, and the index counts them exactly.
    taken: list[Bools] = []
    for phrase in islice(_proposed(contents, now, before), 5 * k):
        held = finder.matches(f'"{phrase}"')
        found, own = trend(phrase, None, held), held[now]
        told = any((own & it).sum() >= _SAME_DOCUMENTS * (own | it).sum() for it in taken)
        if not told and rise([found.documents], [found.before], sizes)[0]:
            taken.append(own)
            trends.phrases.append(found)
            if len(taken) == k:
                break
    return trends


def _rising_clusters(
    contents: Contents, atlas: Atlas, selected: Bools, now: Offsets, before: Offsets
) -> Iterator[Cluster]:
    """Of any level, strongest first, and none that holds or lies in an earlier one."""
    tree, leaves = contents.model.tree, contents.placement.leaves
    nodes = {it.id: it for depth in range(len(tree.levels)) for it in tree.level(depth)}
    clusters = [it for it in atlas.clusters(None, selected) if it.id != NO_TEXT]
    firsts, stops = np.array([nodes[it.id][1:] for it in clusters]).T
    sums = [offsets_of(np.bincount(leaves[side], minlength=tree.leaves)) for side in (now, before)]
    held_now, held_before = (it[stops] - it[firsts] for it in sums)
    scores = rise(held_now, held_before, (len(now), len(before)))
    while scores.any():
        best = int(scores.argmax())
        yield clusters[best]
        scores[(firsts < stops[best]) & (firsts[best] < stops)] = 0


def _proposed(contents: Contents, now: Offsets, before: Offsets) -> Iterator[str]:
    """Rising phrases, strongest first, of which none repeats a word of an earlier one."""
    rng, sides = np.random.default_rng(0), np.full(contents.size, -1, np.int32)
    for side, rows in enumerate((now, before)):
        sides[rng.permutation(rows)[:_SAMPLE]] = side
    spans = zip(contents.indexes, contents.starts, strict=False)
    sample = draw_sample(
        [it._replace(has_text=sides[at : at + it.size] >= 0) for it, at in spans], rng
    )
    longest = length_limit(np.diff(sample.tokens.offsets), _MOST_TOKENS)
    tokens = sample.tokens.take(np.arange(len(sample.rows)), longest)
    content = is_content(sample.vocabulary, contents.manifest.language, contents.manifest.ignored)
    found = find_phrases(tokens, sample.vocabulary, content, sides[sample.rows])
    counts = np.zeros((2, found.documents.width))
    counts[found.documents.rows(), found.documents.columns] = found.documents.values
    size_now, size_before = np.bincount(sides[sample.rows], minlength=2).tolist()
    scores = rise(counts[0], counts[1], (size_now, size_before))
    scores *= np.where(found.terms.series().str.contains(" ", literal=True), _PHRASE_BONUS, 1)
    used: set[str] = set()
    for place in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist():
        terms, spelling = found.terms.at(place).split(), found.spellings.at(place)
        if used.isdisjoint(terms) and not _CALENDAR.search(spelling):
            used.update(terms)
            yield spelling


def _period(times: Dates, since: Moment, until: Moment) -> tuple[np.datetime64, np.datetime64]:
    """By default it ends with the last day, and starts with that of the latest tenth before."""
    last = times[-1].astype("M8[D]") if until is None else _read("--until", until)
    if since is None:
        count = max(int(np.searchsorted(times, (last + 1).astype("M8[us]"))), 1)
        tenth = times[count * 9 // 10]
        day = tenth.astype("M8[D]")
        first = min(day if day > times[0] else tenth, last)
    else:
        first = _read("--since", since)
        last = max(last, first) if until is None else last
    start, end = first.astype("M8[us]"), (last + 1).astype("M8[us]")
    if end <= start:
        raise TextscapeError(f"--since {since} is after --until {until}. Swap them.")
    return start, min(end, np.datetime64(datetime.max))


def _read(option: str, moment: str | date) -> np.datetime64:
    """With the precision that it was given in, so that a month can stand for all of it."""
    text = str(moment.replace(tzinfo=None) if isinstance(moment, datetime) else moment).strip()
    try:
        if _ISO.fullmatch(text) and not text.startswith("0000"):
            return np.datetime64(text)
    except ValueError:
        pass
    raise TextscapeError(f'{option} "{text}" is no date. Write it as 2024, 2024-03 or 2024-03-15.')


def _written(moment: np.datetime64) -> str:
    return _plain(moment).isoformat().removesuffix("T00:00:00")


def _plain(moment: np.datetime64) -> datetime:
    return cast(datetime, moment.item())

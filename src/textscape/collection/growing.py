"""Changing a collection: adding, removing and refitting, and checking what is stored."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from textscape.building import changes
from textscape.building.changes import Added
from textscape.building.crew import Means
from textscape.building.drift import census, drift_of
from textscape.building.settings import ignored_words, listed
from textscape.collection.opened import Place
from textscape.collection.reporting import Reporting
from textscape.collection.teaching import Teaching
from textscape.progress import Progress
from textscape.sources import ReadOptions, Source
from textscape.store.checking import Checked, check

if TYPE_CHECKING:
    pass


class Growing(Teaching, Reporting):
    """A change is durable when its method returns, and this object then shows the new state.

    So threads that read during a change need an object of their own, from `open`.
    """

    def add(
        self,
        source: Source,
        *,
        text: str | Iterable[str] = (),
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        **reading: Any,
    ) -> Added:
        """Place a source's new documents in the clusters and on the map. Nothing else moves.

        A row that the collection has is skipped, and one with a known id replaces the old.
        """
        options = ReadOptions(text=listed(text), **reading)
        means = Means(workers, scheduler, progress or Progress())
        added = changes.add(self._folder, source, options, means)
        self._catch_up()
        return added

    def remove(self, *ids: str | Iterable[str], progress: Progress | None = None) -> int:
        """Take documents out of all results and off the disk. Gives their number.

        The id of a text that was split stands for all its paragraphs.
        """
        groups = ([it] if isinstance(it, str) or not isinstance(it, Iterable) else it for it in ids)
        wanted = [str(id) for group in groups for id in group]
        removed = changes.remove(self._folder, wanted, Means(progress=progress or Progress()))
        self._catch_up()
        return removed

    def refit(
        self,
        *,
        stop_words: Place | None = None,
        ignore: str | Iterable[str] = (),
        forget_ignored: bool = False,
        seed: int | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Find the clusters, map and names afresh, as a build of these documents would.

        Labels and selections stay. Given names move to the clusters that match: see `names`.
        """
        means = Means(workers, scheduler, progress or Progress())
        ignored = ignored_words(stop_words, listed(ignore))
        changes.refit(self._folder, ignored, forget_ignored, seed, means)
        self._catch_up()

    def check(self) -> Checked:
        """Verify every file of the folder's latest commit, and the notes."""
        return check(self._folder)

    def info(self, *, where: str | None = None, selection: str | None = None) -> dict[str, Any]:
        """What the collection holds, how it was made, and whether it `needs_refit`."""
        contents, facts = self._contents, super().info(where=where, selection=selection)
        drift = drift_of(contents.manifest.fitted, census(contents.model.tree, contents.placement))
        if drift.advice:
            facts["notes"] = [*facts["notes"], f"{drift.advice} Run: textscape refit {self.path}"]
        return facts | {
            "added": contents.manifest.added,
            "drift": round(drift.share, 3),
            "needs_refit": drift.advice is not None,
        }

    def _catch_up(self) -> None:
        """In one step, which also drops all that was worked out from the earlier state."""
        self.__dict__ = self.latest().__dict__

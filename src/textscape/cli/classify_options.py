"""The options of the `classify` commands, and the documents that they choose."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Group, Parameter

import textscape
from textscape.cli import reading
from textscape.cli.options import Selection, Where
from textscape.cli.reading import ReadingOptions
from textscape.cli.terminal import say
from textscape.errors import TextscapeError

if TYPE_CHECKING:
    from textscape.collection import Collection
    from textscape.reports.examples import Examples
    from textscape.sources import ReadOptions

_SPLIT = Group.create_ordered("Split")
_MODEL = Group.create_ordered("Classifier")
_PLAIN = Group.create_ordered("Plain Naive Bayes")


def _option(help: str, group: Group | None) -> Parameter:
    return Parameter(help=help, group=group or (), show_default=False)


Sources = Annotated[
    reading.Sources, Parameter(help="Any sources of a build, or one collection's folder.")
]
Vectors = Annotated[Path | None, _option("A word2vec, GloVe or fastText file.", _MODEL)]
Encoder = Annotated[str | None, _option("An ONNX encoder that makes word vectors.", _MODEL)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Documents(ReadingOptions):
    where: Where = None
    selection: Selection = None
    separator: Annotated[
        str | None, Parameter(help="What stands between a document's labels, if it has several.")
    ] = None

    def read(self, sources: Sequence[PathLike[str]]) -> "Examples":
        from textscape.reports.examples import read_examples

        if (collection := self._collection(sources)) is not None:
            return collection.examples(
                label=self.label, separator=self.separator,
                where=self.where, selection=self.selection,
            )  # fmt: skip
        notes: list[str] = []
        examples = read_examples(list(sources), self._options(), self.separator, notes)
        for note in notes:
            say(note)
        return examples.only(examples.matching(self.where, "--where")) if self.where else examples

    def batches(self, sources: Sequence[PathLike[str]]) -> Iterator["Examples"]:
        """The same documents without their labels, a few at a time."""
        from textscape.reports.examples import read_batches

        notes: list[str] = []
        if (collection := self._collection(sources)) is not None:
            yield from collection.batches(where=self.where, selection=self.selection)
        else:
            yield from read_batches(list(sources), self._options(), self.where, notes)
        for note in notes:
            say(note)

    def _options(self) -> "ReadOptions":
        from textscape.sources import ReadOptions

        return ReadOptions(**{it.name: getattr(self, it.name) for it in fields(ReadingOptions)})

    def _collection(self, sources: Sequence[PathLike[str]]) -> "Collection | None":
        """None if the sources are to be read."""
        if not sources:
            raise TextscapeError("Name a file of documents or a collection.")
        if not any(map(is_collection, sources)):
            if self.selection:
                raise TextscapeError("Only a collection has selections. For a file, use --where.")
            return None
        if len(sources) > 1:
            raise TextscapeError("A collection must be the only source. Name it alone.")
        for name, usual in asdict(ReadingOptions(label=self.label)).items():
            if getattr(self, name) != usual:
                flag = name.replace("_", "-")
                raise TextscapeError(f"A collection is already read, so --{flag} has no use.")
        return textscape.open(sources[0])


def is_collection(source: PathLike[str]) -> bool:
    from textscape.store.manifest import MANIFEST

    return isinstance(source, Path) and (source / MANIFEST).exists()


def is_among(file: Path, sources: Sequence[PathLike[str]]) -> bool:
    """Whether it is the same file as a source, under whatever name."""
    files = [it for it in sources if isinstance(it, Path) and it.exists()]
    return file.exists() and any(map(file.samefile, files))


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Split:
    test: Annotated[Path | None, _option("A second file or collection to test on.", _SPLIT)] = None
    train_where: Annotated[str | None, _option("Train on these, as in year:2018.", _SPLIT)] = None
    test_where: Annotated[str | None, _option("Test on these. By default, the rest.", _SPLIT)] = (
        None
    )

    def sets(
        self, sources: Sequence[PathLike[str]], documents: Documents
    ) -> tuple["Examples", "Examples | None"]:
        from textscape.reports.teaching import split

        if self.test and is_among(self.test, sources):
            raise TextscapeError(
                f"{self.test} is also a source. To split one file, use --test-where or --folds."
            )
        examples, test = documents.read(sources), None
        if self.test:
            test = documents.read([self.test]).read_as(
                examples.columns.text, examples.columns.title
            )
        return split(examples, test, self.train_where, self.test_where)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Training:
    """The parameters of `Classifier`."""

    method: Annotated[
        Literal["auto", "multinomial", "complement"] | None,
        _option("A blend chosen by cross-validation (the default), or plain Naive Bayes.", _MODEL),
    ] = None
    language: Annotated[str | None, _option("For stems. By default, recognised.", _MODEL)] = None
    stop_words: Annotated[Path | None, _option("A file of words to leave out.", _MODEL)] = None
    phrase: Annotated[tuple[str, ...], _option("Read as one word. Repeatable.", _MODEL)] = ()
    vectors: Vectors = None
    encoder: Encoder = None
    seed: Annotated[int | None, _option("For learning word vectors.", _MODEL)] = None
    weighting: Annotated[
        Literal["counts", "tfidf"] | None, _option("By default, counts.", _PLAIN)
    ] = None
    smoothing: Annotated[float | None, _option("Added to each count. By default 1.", _PLAIN)] = None
    stem: Annotated[bool | None, _option("Count stems in place of words.", _PLAIN)] = None
    merge: Annotated[
        tuple[float, float] | None, _option("Join words with cosines in this band.", _PLAIN)
    ] = None
    strike: Annotated[
        tuple[str, ...], _option("Take this word's group apart. Repeatable.", _PLAIN)
    ] = ()
    vector_smoothing: Annotated[
        float | None, _option("The factor by which similar words share weight.", _PLAIN)
    ] = None

    def given(self) -> dict[str, Any]:
        given = {name: value for name, value in asdict(self).items() if value not in (None, ())}
        return {"phrases" if name == "phrase" else name: value for name, value in given.items()}


# Each is only a set of options, which those on the command line override.
PRESETS: dict[str, dict[str, Any]] = {
    "hacker-news": {
        "text": ("Title",),
        "label": "Post Type",
        "date": "Created At",
        "id": "none",
        "train_where": "date:2018",
        "test_where": "date:2019",
        "classes": ("story", "ask_hn", "show_hn", "poll"),
        "phrase": ("ask hn", "show hn"),
        "smoothing": 0.5,
        "language": "english",
        "name": "2018",
    }
}

"""`textscape classify`: train a classifier, apply it, test it and experiment with it."""

from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from cyclopts import App, Parameter

import textscape
from textscape.cli.classify_options import (
    PRESETS,
    Documents,
    Sources,
    Split,
    Training,
    is_among,
    is_collection,
)
from textscape.cli.classify_tables import print_evaluation, print_training
from textscape.cli.options import OUTPUT, Folder, Json, Selection, Where
from textscape.cli.terminal import print_json, printable, say
from textscape.errors import TextscapeError, counted

if TYPE_CHECKING:
    from textscape.classify.classifier import Classifier
    from textscape.reports.examples import Examples

Options = TypeVar("Options", Documents, Split, Training)

app = App(name="classify", help="Sort texts into your own classes, from a handful of labels.")

_DOCUMENTS, _SPLIT, _TRAINING = Documents(), Split(), Training()


@app.command(sort_key=0)
def train(
    *sources: Sources,
    output: Annotated[Path, Parameter(OUTPUT, help="The classifier's file.")],
    unlabelled: Annotated[Path | None, Parameter(help="More texts to learn words from.")] = None,
    update: Annotated[
        bool, Parameter(help="Add to the plain Naive Bayes in -o.", show_default=False)
    ] = False,
    json: Json = False,
    documents: Documents = _DOCUMENTS,
    training: Training = _TRAINING,
) -> None:
    """Learn from the labelled documents, and from the words of the rest."""
    from textscape.classify.classifier import Classifier
    from textscape.reports import teaching
    from textscape.store.classifier import check_replaceable

    check_replaceable(output)
    if update and (training.given() or unlabelled):
        raise TextscapeError("With --update the classifier keeps its options. Give only documents.")
    if update:
        classifier = Classifier.load(output)
        examples = _for_trained(documents.read(sources), documents, classifier)
        teaching.update(examples, classifier)
    else:
        classifier = teaching.classifier_with(**training.given())
        examples = documents.read(sources)
        more = Documents().read([unlabelled]) if unlabelled else None
        more = more and more.read_as(examples.columns.text, examples.columns.title)
        teaching.train(examples, classifier, more)
    classifier.save(output)
    facts = {
        "labelled": sum(label is not None for label in examples.labels),
        "classes": classifier.model_.classes,
        "accuracy": classifier.accuracy_,
        "blend": classifier.blend_,
        "groups": classifier.groups_,
        "path": str(output),
    }
    (print_json if json else print_training)(facts)


@app.command(sort_key=1)
def predict(
    model: Annotated[Path, Parameter(name="MODEL", help="The file that train wrote.")],
    /,
    *sources: Sources,
    output: Annotated[
        Path | None, Parameter(OUTPUT, help="A table of your columns and the predictions.")
    ] = None,
    words: Annotated[int, Parameter(help="How many words to give as reasons.")] = 5,
    scheduler: Annotated[str | None, Parameter(help="A Dask scheduler to predict on.")] = None,
    json: Json = False,
    documents: Documents = _DOCUMENTS,
) -> None:
    """Give each document a class, with its probability and the words behind it."""
    from textscape.classify.classifier import Classifier
    from textscape.reports import predicting

    if is_collection(model):
        raise TextscapeError(
            f"{model} is a collection, and a classifier comes first. Make one with: "
            f"textscape classify train {model} -o MODEL"
        )
    if output and is_among(output, sources):
        raise TextscapeError(f"{output} is a source, so it is left as it is. Name a new file.")
    classifier = Classifier.load(model)
    batches = (_for_trained(it, documents, classifier) for it in documents.batches(sources))
    found = predicting.predict(batches, classifier, words, scheduler, output)
    if output:
        say(f"Wrote {counted(found.height, 'prediction')} to {output}")
    if json:
        print_json(found.to_dicts())
    elif not output:
        for id, label, probability, reasons in found.iter_rows():
            named = ", ".join(map(str, label)) if isinstance(label, list) else label
            print(printable(f"{id}\t{named}\t{probability:.3f}\t{', '.join(reasons)}"))


@app.command(sort_key=2)
def evaluate(
    *sources: Sources,
    model: Annotated[Path | None, Parameter(help="Test this trained classifier.")] = None,
    folds: Annotated[int | None, Parameter(help="Without a test set; by default 5.")] = None,
    json: Json = False,
    split: Split = _SPLIT,
    documents: Documents = _DOCUMENTS,
    training: Training = _TRAINING,
) -> None:
    """Measure accuracy and F1 on documents that were not trained on."""
    from textscape.classify.classifier import Classifier
    from textscape.reports import teaching

    if model:
        if split != _SPLIT or folds is not None or training.given():
            raise TextscapeError(
                "--model is already trained, so it takes no split and no training options. "
                "Choose the documents to test on with --where."
            )
        classifier = Classifier.load(model)
        found = teaching.tested(
            _for_trained(documents.read(sources), documents, classifier), classifier
        )
    else:
        classifier = teaching.classifier_with(**training.given())
        found = teaching.evaluate(*split.sets(sources, documents), classifier, folds)
    if json:
        print_json(asdict(found))
    else:
        print_evaluation(found)


@app.command(sort_key=3)
def experiments(
    *sources: Sources,
    output: Annotated[Path, Parameter(OUTPUT, help="The folder for the report and its files.")],
    preset: Annotated[Literal["hacker-news"] | None, Parameter(help="A set of options.")] = None,
    classes: Annotated[
        tuple[str, ...],
        Parameter("--class", help="Each class, in the columns' order.", show_default=False),
    ] = (),
    name: Annotated[str | None, Parameter(help="Call the model file model-NAME.txt.")] = None,
    json: Json = False,
    split: Split = _SPLIT,
    documents: Documents = _DOCUMENTS,
    training: Training = _TRAINING,
) -> None:
    """Study what plain Naive Bayes gains and loses by words and word vectors."""
    from textscape.reports.experiments import run_experiments
    from textscape.reports.teaching import classifier_with

    usual = PRESETS[preset] if preset else {}
    given = {"method": "multinomial"} | _filled(training, usual).given()
    trained, tested = _filled(split, {} if split.test else usual).sets(
        sources, _filled(documents, usual)
    )
    tables = run_experiments(
        trained,
        tested,
        output,
        classifier_with(**given).recipe(),
        classes or usual.get("classes", ()),
        name or usual.get("name"),
    )
    if json:
        print_json(tables)
    else:
        for row in tables["models"]:
            print(
                f"{row['model']:<10} {row['features']:>9,} words   "
                f"accuracy {row['accuracy']:.4f}   macro F1 {row['macro_f1']:.4f}"
            )
    say(f"The report is {output / 'report.html'}")


@app.command(sort_key=4)
def labels(
    folder: Folder,
    /,
    *,
    output: Annotated[Path | None, Parameter(OUTPUT, help="A table of ids and labels.")] = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """List the labels that were made in the browser."""
    import polars as pl

    from textscape.reports.export import save_table

    made = textscape.open(folder).labels(where=where, selection=selection)
    table = pl.DataFrame(list(made.items()), {"id": pl.String, "label": pl.String}, orient="row")
    if output:
        save_table(table.lazy(), output)
        say(f"Wrote {counted(len(made), 'label')} to {output}")
    if json:
        print_json(table.to_dicts())
    elif not output:
        print(printable("".join(f"{id}\t{label}\n" for id, label in made.items())), end="")


def _for_trained(
    examples: "Examples", documents: Documents, classifier: "Classifier"
) -> "Examples":
    from textscape.reports.teaching import as_trained

    return examples if documents.text or documents.title else as_trained(examples, classifier)


def _filled(options: Options, usual: dict[str, Any]) -> Options:
    """The options, with the preset's value for each that was not given."""
    unset = [it.name for it in fields(options) if getattr(options, it.name) in (None, ())]
    return replace(options, **{name: usual[name] for name in unset if name in usual})

"""From labels as people give them to a table of documents by classes, and back."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from textscape.classify.bayes import Reals
from textscape.classify.candidates import Lesson
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools

# More are ids or free text, and each class costs a weight for every term.
MOST_CLASSES = 2000
_SEVERAL = (list, tuple, set, frozenset, np.ndarray)


class Labelled(NamedTuple):
    classes: list[Any]
    lesson: Lesson


def labelled(labels: Iterable[Any], classes: Sequence[Any] | None = None) -> Labelled:
    """Each label is a class, a list of classes, or None, NaN or "" for an unlabelled document.

    The classes are sorted, unless they are given.
    """
    given = plain_labels(labels)
    rows = [row for row, label in enumerate(given) if label is not None]
    multilabel = any(isinstance(label, list) for label in given)
    lists = [given[row] if isinstance(given[row], list) else [given[row]] for row in rows]
    found = {label for own in lists for label in own}
    if classes is None:
        classes = sorted_classes(found)
    elif unknown := found - set(classes):
        raise TextscapeError(f"The label {_quoted(unknown)} is not among {_quoted(classes)}.")
    columns = {label: column for column, label in enumerate(classes)}
    targets = np.zeros((len(rows), len(classes)), np.bool_)
    places = np.repeat(np.arange(len(rows)), [len(own) for own in lists] or 0)
    targets[places, [columns[label] for own in lists for label in own]] = True
    return Labelled(list(classes), Lesson(np.array(rows, np.int64), targets, multilabel))


def plain_labels(labels: Iterable[Any]) -> list[Any]:
    """Python's own values and lists, with None for a missing label."""
    if isinstance(labels, str) or hasattr(labels, "columns"):
        raise TextscapeError(f"Expected a list or column of labels, not a {type(labels).__name__}.")
    if len(getattr(labels, "shape", ())) > 1:
        raise TextscapeError(
            "Expected a label or a list of labels for each text, not a matrix. For an indicator "
            "matrix, use MultiLabelBinarizer's inverse_transform."
        )
    listed = getattr(labels, "to_list", None) or getattr(labels, "tolist", None)
    return [_plain(label) for label in (listed() if listed else labels)]


def sorted_classes(found: Iterable[Any]) -> list[Any]:
    try:
        classes = sorted(set(found))
    except TypeError:
        raise TextscapeError("The labels mix numbers and text. Give them one type.") from None
    if len(classes) > MOST_CLASSES:
        raise TextscapeError(
            f"There are {len(classes):,} different labels, such as {_quoted(classes)}, and the "
            f"limit is {MOST_CLASSES:,} classes. Name the column of classes with --label."
        )
    return classes


def require_two_classes(known: Labelled) -> None:
    used = [it for it, own in zip(known.classes, known.lesson.targets.T, strict=True) if own.any()]
    # Where labels are lists, having a tag and lacking it are two classes.
    if len(used) < 2 and not (used and not known.lesson.targets.any(axis=1).all()):
        found = f"every label is {_quoted(used)}" if used else "no document has a label"
        raise TextscapeError(f"Training needs two classes, but {found}. Label some of another.")


def chosen(probabilities: Reals, multilabel: bool, at_least_one: bool) -> Bools:
    """By document and class, whether the class is predicted."""
    best = probabilities.argmax(axis=1)[:, None] == np.arange(probabilities.shape[1])
    return (probabilities >= 0.5) | (best & at_least_one) if multilabel else best


def _plain(label: Any) -> Any:
    if type(label) in (str, int):
        return None if label == "" else label
    if isinstance(label, _SEVERAL):
        return [it for it in map(_plain, label) if it is not None and not isinstance(it, list)]
    label = label.item() if isinstance(label, np.generic) else label
    if label is None or str(label) in ("nan", "<NA>", "NaT", ""):
        return None
    return label if isinstance(label, int | float) else str(label)


def _quoted(labels: Iterable[Any]) -> str:
    names = sorted(f'"{label!s:.40}"' for label in labels)
    return ", ".join(names[:5]) + " and so on" * (len(names) > 5)

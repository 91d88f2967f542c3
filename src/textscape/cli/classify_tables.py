"""A classifier's training and its test results, as text."""

from typing import TYPE_CHECKING, Any

from textscape.cli.terminal import printable
from textscape.errors import counted

if TYPE_CHECKING:
    from textscape.classify.evaluation import Evaluation

# A wider confusion matrix fits no terminal.
_MOST_COLUMNS = 30


def print_training(facts: dict[str, Any]) -> None:
    lines = [
        f"Learned {len(facts['classes']):,} classes from {counted(facts['labelled'], 'label')}. "
        f"The classifier is in {facts['path']}"
    ]
    if facts["accuracy"] is not None:
        lines.append(f"Cross-validated accuracy: {facts['accuracy']:.3f}")
    weightiest = sorted(facts["blend"].items(), key=lambda item: -item[1])
    lines += [f"{weight:7.3f}  {name}" for name, weight in weightiest]
    if facts["groups"]:
        lines.append(f"Merged {counted(len(facts['groups']), 'group')}. --strike WORD undoes one.")
    lines += [f"{len(group):7,}  {', '.join(group)}" for group in facts["groups"]]
    print(printable("\n".join(lines)))


def print_evaluation(found: "Evaluation") -> None:
    lines = [
        f"{counted(found.documents, 'document')}   accuracy {found.accuracy:.4f}   "
        f"macro F1 {found.macro_f1:.4f}   weighted F1 {found.weighted_f1:.4f}"
        + f"   micro F1 {found.micro_f1:.4f}"
        * (found.confusion is None),
        "",
        "     precision  recall      F1  documents  class",
    ]
    lines += [
        f"{number:>4} {it.precision:9.3f} {it.recall:7.3f} {it.f1:7.3f} "
        f"{it.documents:10,}  {it.label}"
        for number, it in enumerate(found.classes, 1)
    ]
    if found.confusion and len(found.confusion) > _MOST_COLUMNS:
        lines += ["", "For the confusion matrix, use --json."]
    elif found.confusion:
        width = max(len(str(max(map(max, found.confusion)))), 2) + 1
        numbers = range(1, len(found.confusion) + 1)
        lines += ["", "Rows are labels, and columns are predictions."]
        for name, row in [("", numbers), *zip(numbers, found.confusion, strict=True)]:
            lines.append(f"{name:>4} " + "".join(f"{count or '.':>{width}}" for count in row))
    print(printable("\n".join(lines)))

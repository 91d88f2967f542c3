"""A dendrogram as SVG: the root on the left, and a line for each leaf."""

import re
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textscape.reports.dendrogram import Branch

_LINE, _MARGIN, _TREE, _LABELS = 18, 24, 720, 620
# About how wide a letter of a branch's name is.
_LETTER = 5.6
_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def draw(branches: "list[Branch]") -> str:
    """A branch's name is written along it if there is room, and is its tooltip in any case."""
    tallest = max((it.height for it in branches), default=0) or 1
    xs = [_MARGIN + _TREE * (1 - it.height / tallest) for it in branches]
    ys, waiting, leaves = {}, branches[-1:], 0
    while waiting:
        branch = waiting.pop()
        waiting += [branches[child] for child in reversed(branch.children)]
        if not branch.children:
            ys[branch.id], leaves = _MARGIN + _LINE * float(leaves), leaves + 1

    lines, texts = [], []
    for branch in branches:  # Children come before their parent.
        x = xs[branch.id]
        if not branch.children:
            label = _text(branch.name) + ("" if branch.document else f" ({branch.size:,})")
            texts.append(f'<text x="{x + 6:.1f}" y="{ys[branch.id] + 4:.1f}">{label}</text>')
            continue
        left, right = branch.children
        ys[branch.id] = (ys[left] + ys[right]) / 2
        lines.append(
            f'<path d="M{xs[left]:.1f} {ys[left]:.1f}H{x:.1f}V{ys[right]:.1f}H{xs[right]:.1f}">'
            f"<title>{_text(branch.name)} ({branch.size:,}) at {branch.height:.3f}</title></path>"
        )
        texts += [
            f'<text x="{x + 5:.1f}" y="{ys[child] - 4:.1f}" font-size="10" fill="#1d726e">'
            f"{_text(name)}</text>"
            for child in branch.children
            if branches[child].children and (name := _fitted(branches[child].name, xs[child] - x))
        ]
    width, height = 2 * _MARGIN + _TREE + _LABELS, 2 * _MARGIN + _LINE * leaves
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="#fff"/><g fill="none" stroke="#64676e">',
            *lines,
            '</g><g fill="#1d2026">',
            *texts,
            "</g></svg>\n",
        ]
    )


def _fitted(name: str, room: float) -> str:
    while name and len(name) * _LETTER + 8 > room:
        name = name.rpartition(", ")[0]
    return name


def _text(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))

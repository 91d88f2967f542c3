"""The command that lists a word's neighbours."""

from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

import textscape
from textscape.cli.classify_options import Encoder, Vectors
from textscape.cli.options import Folder, Json, Selection, Where
from textscape.cli.terminal import print_json, printable


def words(
    folder: Folder,
    word: Annotated[str, Parameter(name="WORD", help="One word.")],
    /,
    *,
    k: Annotated[int, Parameter(name="-k", help="How many neighbours.")] = 10,
    vectors: Vectors = None,
    encoder: Encoder = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """List the words that are nearest in meaning to a word."""

    found = textscape.open(folder).words(
        word, k, vectors=vectors, encoder=encoder, where=where, selection=selection
    )
    if json:
        print_json([asdict(neighbour) for neighbour in found])
    else:
        print(f"{'cosine':>6} {'uses':>9}  word")
        for it in found:
            print(f"{it.similarity:6.3f} {it.uses:9,}  {printable(it.word)}")


COMMANDS = (words,)

"""WordNet, through NLTK's reader."""

import io
import warnings
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from textscape.errors import TextscapeError

_LEXICOGRAPHER_FILES = 45


class WordNet(WordNetCorpusReader):
    """Reads the bare database. Debian's lacks two files that serve only what is not used here."""

    def __init__(self, folder: Path) -> None:
        nltk.data.path.append(str(folder))  # NLTK reads only from folders that are listed there.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            super().__init__(str(folder), None)
        # NLTK searches the file anew for each count.
        rows = map(str.split, (folder / "cntlist.rev").read_text("utf-8").splitlines())
        self._counts = Counter[tuple[str, str, int]]()
        for key, number, count in rows:
            word, _, sense = key.partition("%")
            self._counts[word, " nvara"[int(sense[0])], int(number)] += int(count)
        self._uses: dict[tuple[str, str], dict[Any, int]] = {}

    def uses(self, lemma: str, part: str) -> dict[Any, int]:
        """Each sense of a lemma in a part of speech, and how often WordNet's corpus has it."""
        if (lemma, part) not in self._uses:
            offsets = self._lemma_pos_offset_map.get(lemma, {}).get(part, [])
            self._uses[lemma, part] = {
                self.synset_from_pos_and_offset(part, offset): self._counts[lemma, part, number]
                for number, offset in enumerate(offsets, 1)
            }
        return self._uses[lemma, part]

    def share(self, lemma: str, sense: Any) -> float:
        """How much of a lemma's use, in the sense's part of speech, is in that sense."""
        part = part_of(sense)
        offsets = self._lemma_pos_offset_map.get(lemma, {}).get(part, [])
        weights = {
            offset: self._counts[lemma, part, number] + 1 / number
            for number, offset in enumerate(offsets, 1)
        }
        return weights.get(sense.offset(), 0) / (sum(weights.values()) or 1)

    def lemmas_of(self, word: str, part: str) -> list[str]:
        """The lemmas of which a word may be a form: "saw" and "see"."""
        return self._morphy(word, part)

    def glosses(self) -> list[str]:
        """Every definition with its examples, as plain text."""
        files = [Path(self.root.path, f"data.{name}") for name in self._FILEMAP.values()]
        lines = (line for file in files for line in file.read_text("utf-8").splitlines())
        return [line.partition(" | ")[2] for line in lines]

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} {n} 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        # NLTK's own reader splits lines in Python, which is most of the time that loading takes.
        return Path(self.root.path, file).open(encoding="utf-8", newline="")

    def map_wn(self, version: str = "wordnet") -> None:
        """Nothing is mapped to other languages' wordnets."""


@cache
def load_wordnet(folder: Path) -> WordNet:
    try:
        return WordNet(folder)
    except (WordNetError, OSError, ValueError, IndexError) as error:
        raise TextscapeError(
            f"{folder} cannot be read as WordNet 3: {error}. Copy it again, or name another folder."
        ) from error


def part_of(sense: Any) -> str:
    """n, v, a or r. WordNet's satellites are adjectives too."""
    return sense.pos().replace("s", "a")

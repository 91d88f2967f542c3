"""Against BERTopic, with its outliers reassigned. This takes about ten minutes on two cores."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.metrics import adjusted_mutual_info_score

from benchmarks import corpora, peers
from benchmarks.clusters import our_scores
from benchmarks.measuring import Row, command, named


def measure(data: Path) -> Iterator[Row]:
    for name in ("reuters-35", "20news"):
        corpus = corpora.load(data, name)
        theirs = peers.bertopic(corpus["text"].to_list(), [20, corpus["label"].n_unique()])
        counts = {count or len(set(topics)): topics for count, topics in theirs.cuts.items()}
        ours = our_scores(corpus, list(counts))
        for count, topics in counts.items():
            score = adjusted_mutual_info_score(corpus["label"], topics)
            yield {
                "Corpus": name,
                "Clusters": count,
                f"AMI, {named('bertopic')}": f"{score:.3f}",
                "AMI, Textscape": f"{ours[count]:.3f}",
            }
        with TemporaryDirectory() as folder:
            corpus.write_ndjson(source := f"{folder}/texts.jsonl")
            taken = command("build", source, "-o", f"{folder}/built").seconds
        yield {
            "Corpus": name,
            "BERTopic's outliers": f"{theirs.outliers:.0%}",
            "BERTopic, seconds": f"{theirs.seconds:.0f}",
            "Textscape, seconds": f"{taken:.2f}",
            "Ratio": f"{theirs.seconds / taken:.0f}x",
        }

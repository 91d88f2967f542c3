"""Against BERTopic, with its outliers reassigned. This takes about ten minutes on two cores."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.metrics import adjusted_mutual_info_score

from benchmarks import corpora, transformers_side
from benchmarks.clusters import our_scores
from benchmarks.measuring import Row, command


def measure(data: Path) -> Iterator[Row]:
    times: list[Row] = []
    for name in ("reuters-35", "20news"):
        corpus = corpora.load(data, name)
        texts, wanted = corpus["text"].to_list(), [20, corpus["label"].n_unique()]
        theirs = transformers_side.run(transformers_side.bertopic, texts, wanted)
        counts = {len(set(topics)): topics for topics in theirs["cuts"]}
        ours = our_scores(corpus, list(counts))
        for count, topics in counts.items():
            score = adjusted_mutual_info_score(corpus["label"], topics)
            yield {
                "Corpus": name,
                "Clusters": count,
                f"AMI, {theirs['name']}": f"{score:.3f}",
                "AMI, Textscape": f"{ours[count]:.3f}",
            }
        with TemporaryDirectory() as folder:
            corpus.write_ndjson(source := f"{folder}/texts.jsonl")
            taken = command("build", source, "-o", f"{folder}/built").seconds
        times.append(
            {
                "Corpus": name,
                "BERTopic's outliers": f"{theirs['outliers']:.0%}",
                "BERTopic, seconds": f"{theirs['seconds']:.0f}",
                "Textscape, seconds": f"{taken:.2f}",
                "Ratio": f"{theirs['seconds'] / taken:.0f}x",
            }
        )
    yield from times

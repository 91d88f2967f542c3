"""The other ways to do Textscape's main job."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


def glue(texts: list[str]) -> NDArray[np.int64]:
    """Vectors, a map, clusters and an index from the fastest libraries. Gives the top clusters."""
    import evoc
    import tantivy
    import umap
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    tfidf = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2, dtype=np.float32)
    vectors = normalize(TruncatedSVD(128).fit_transform(tfidf.fit_transform(texts)))
    umap.UMAP(metric="cosine").fit_transform(vectors)
    clusters = evoc.EVoC().fit_predict(vectors)

    schema = tantivy.SchemaBuilder()
    schema.add_text_field("text", stored=True, tokenizer_name="en_stem")
    writer = tantivy.Index(schema.build()).writer()
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()
    return clusters


class Topics(NamedTuple):
    seconds: float
    outliers: float
    # Each document's topic, by the number of topics. None is BERTopic's own choice.
    cuts: dict[int | None, Any]


def bertopic(texts: list[str], counts: Sequence[int]) -> Topics:
    """BERTopic with its defaults, then cut to each count with its outliers reassigned.

    Outliers go to the nearest topic by embedding, which scored better than its default, c-TF-IDF.
    """
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    start = time.perf_counter()
    embeddings = encoder.encode(texts)
    model = BERTopic(embedding_model=encoder).fit(texts, embeddings)
    found = Topics(time.perf_counter() - start, np.mean(np.array(model.topics_) < 0).item(), {})
    for count in [None, *sorted(counts, reverse=True)]:
        if count:
            model.reduce_topics(texts, nr_topics=count + 1)  # The outliers count as one.
        found.cuts[count] = model.reduce_outliers(
            texts, model.topics_, strategy="embeddings", embeddings=embeddings
        )
    return found

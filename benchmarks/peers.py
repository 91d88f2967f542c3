"""The fastest other way to do Textscape's main job."""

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

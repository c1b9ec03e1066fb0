"""The same job as `mwe-explorer build`, assembled from gensim: files in, every phrase scored.

python gensim_peer.py SCORES.json FILE...
"""

import json
import sys
import tempfile
from pathlib import Path

from gensim.models import Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases
from gensim.utils import simple_preprocess


def main(output, files):
    sentences = [
        words
        for file in files
        for line in Path(file).read_text(encoding="utf-8").split("\n")
        if (words := simple_preprocess(line))
    ]
    phrases = Phrases(sentences, min_count=5, connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder) / "phrased.txt"
        with joined.open("w", encoding="utf-8") as file:
            file.writelines(" ".join(phrases[words]) + "\n" for words in sentences)
        vectors = Word2Vec(corpus_file=str(joined), vector_size=100, workers=2).wv
    scores = {
        phrase: float(vectors.n_similarity([phrase], parts))
        for phrase in vectors.index_to_key
        if "_" in phrase and (parts := [part for part in phrase.split("_") if part in vectors])
    }
    Path(output).write_text(json.dumps(scores))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])

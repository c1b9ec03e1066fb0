"""How well a text's language is told: `python tests/benchmarks/languages.py DATA`.

With pycld2 installed (`uv run --with pycld2`), Compact Language Detector 2 is measured beside it.
"""

import lzma
import random
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from mwe_explorer.engine.corpus.languages.detection import detect_language

CORPORA = {"enwiki": "en", "novels": "en", "bundestag": "de"} | {
    f"novels-{code}": code for code in ("fr", "es", "it", "pt")
}
# The threshold was chosen on other treebanks, and on the first half of en-ewt.
TREEBANKS = ("en-ewt", "de-pud", "fr-pud", "es-pud", "it-pud", "pt-porttinari")
LENGTHS = (40, 100, 300)
TEXTS_PER_TREEBANK = 200


def ours(text):
    detected = detect_language(text)
    return detected and detected.code


def cld2(text):
    import pycld2

    text = " ".join(word for word in text.split() if word.isprintable())
    is_reliable, _, ((_, code, percent, _), *_) = pycld2.detect(text, isPlainText=True)
    return code if is_reliable and percent >= 50 else None


def corpus_samples(data):
    """Thirty stretches from the first million characters of each file."""
    for name, code in CORPORA.items():
        for path in sorted((data / "corpora" / name).glob("*.xz")):
            with lzma.open(path, "rt", encoding="utf-8") as file:
                text = file.read(1_000_000)
            starts = range(0, len(text), max(2000, len(text) // 30))
            yield code, " ".join(text[start : start + 2000] for start in starts)


def short_texts(data, length):
    """The first characters from a sentence on, in the second half of each treebank."""
    draw = random.Random(length)
    for name in TREEBANKS:
        with lzma.open(data / f"published/ud/{name}.conllu.xz", "rt", encoding="utf-8") as file:
            texts = [line[9:].strip() for line in file if line.startswith("# text = ")]
        for start in draw.sample(range(len(texts) // 2, len(texts) - 30), TEXTS_PER_TREEBANK):
            yield name[:2], " ".join(texts[start : start + 30])[:length]


def main(data):
    detectors = [ours, cld2] if find_spec("pycld2") else [ours]
    sets = {f"{length} characters": short_texts(data, length) for length in LENGTHS}
    print("| Texts | n | Detector | Right | Not told | Wrong |\n|---|---|---|---|---|---|")
    for name, samples in (sets | {"corpus files": corpus_samples(data)}).items():
        samples = list(samples)
        for detect in detectors:
            answers = [(code, detect(text)) for code, text in samples]
            tally = Counter(found and found == code for code, found in answers)
            cells = name, len(samples), detect.__name__, tally[True], tally[None], tally[False]
            print("| " + " | ".join(map(str, cells)) + " |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""The sentences that teach the filter to tell *look up the word* from *look up the road*."""

import random
import re
from pathlib import Path

from tests.training.marked_text import MarkedSentence

FILE = Path(__file__).with_name("phrasal_verbs.txt")
FROM_A_TEMPLATE = 40


def examples():
    """Each plain sentence, and a seeded sample of each template's."""
    dice, definitions = random.Random(0), {}

    def chosen(found):
        return dice.choice((found[1] or definitions[found[2]]).split("|"))

    for number, line in enumerate(FILE.read_text("utf-8").splitlines()):
        if " = " in line:
            definitions.update([line.split(" = ")])
        elif line.startswith("WHO"):
            for _ in range(FROM_A_TEMPLATE):
                sentence = line.replace(" END", "END")
                for _ in range(2):  # a choice may be a word in capitals
                    sentence = re.sub(rf"{{(.*?)}}|({'|'.join(definitions)})", chosen, sentence)
                yield marked(sentence, f"template-{number}")
        elif not line.startswith("#"):
            yield marked(line, f"example-{number}")


def marked(sentence, name):
    pieces = re.findall(r"\[.*?\]\W*?(?=[\w\[]|$)|[^\[]+", sentence)
    own = tuple(at for at, piece in enumerate(pieces) if piece.startswith("["))
    words = tuple(re.sub(r"[][]", "", piece) for piece in pieces)
    return MarkedSentence(name, words, (own,))

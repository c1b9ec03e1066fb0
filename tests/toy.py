"""A small seeded corpus in which the right answers are known.

Every paragraph keeps to one topic. The compounds stand in their parts' topic, and the idioms in
another; *red tape* is also used literally now and then.
"""

import random

TOPICS = {
    "craft": "red tape glue paper scissors ribbon paint brush blue yellow card sticker box",
    "office": "permit agency official delay form regulation licence clerk approval rule queue fee",
    "kitchen": "apple pie hot potato oven butter flour sugar soup bowl kick bucket spill bean",
    "politics": "senator debate vote scandal issue minister party election speech secret press",
    "hospital": "patient nurse doctor funeral illness grave ward surgeon fever widow coffin",
    "harbour": "ship sail anchor captain cargo harbour wave storm deck rope fishing boat crew",
}
IDIOMS = {
    "red tape": "office",
    "hot potato": "politics",
    "spill the beans": "politics",
    "kick the bucket": "hospital",
}
COMPOUNDS = {
    "apple pie": "kitchen",
    "soup bowl": "kitchen",
    "paint brush": "craft",
    "cargo ship": "harbour",
    "fishing boat": "harbour",
    "election debate": "politics",
}
_GLUE = ["is", "was", "that", "which", "has", "it", "also", "then", "they", "not"]


def documents(count=40, seed=0):
    dice = random.Random(seed)
    return ["\n\n".join(_paragraph(dice) for _ in range(10)) + "\n" for _ in range(count)]


def write(folder, count=40, seed=0):
    folder.mkdir(parents=True)
    for number, text in enumerate(documents(count, seed)):
        (folder / f"{number:02}.txt").write_text(text, encoding="utf-8")
    return folder


def _paragraph(dice):
    topic = dice.choice(list(TOPICS))
    planted = [text for text, home in (IDIOMS | COMPOUNDS).items() if home == topic]
    sentences = []
    for _ in range(4):
        words = dice.sample(TOPICS[topic].split(), 4)
        if dice.random() < 0.4:
            words[dice.randrange(1, 4)] = dice.choice(planted)
        elif topic == "craft" and dice.random() < 0.1:
            words[dice.randrange(1, 4)] = "red tape"
        sentences.append("The " + " ".join(f"{word} {dice.choice(_GLUE)}" for word in words) + ".")
    return " ".join(sentences)

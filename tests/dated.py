"""The toy corpus with dates and parties, and two planted phrases.

*Soup kettle* is used in the kitchen until 1949 and in politics after that. *Butter dish* stays in
the kitchen, and only grows commoner. *Anchor chain* dies out.
"""

import json
import random

from tests import toy

YEARS = range(1900, 2000)


def records():
    dice = random.Random(0)
    for year, text in zip(YEARS, toy.documents(len(YEARS)), strict=True):
        is_late = year >= 1950
        planted = [("soup kettle", "politics" if is_late else "kitchen"), ("kettle", "kitchen")]
        planted += [("butter dish", "kitchen")] * (6 if is_late else year % 2)
        planted += [("dish", "kitchen"), *[("anchor chain", "harbour")] * (year < 1930)]
        for phrase, topic in planted:
            words = [w for w in toy.TOPICS[topic].split() if w not in ("soup", "butter")]
            around = dice.sample(words, 8)
            text += f"\n{' and '.join([*around[:4], phrase, *around[4:]])}.\n"
        party = ("Red", "Blue", " RED", None)[year % 4]
        yield {"date": f"{1 + year % 28}.3.{year}", "party": party, "text": text}


def write(path):
    path.write_text("".join(json.dumps(record) + "\n" for record in records()), encoding="utf-8")
    return path

"""Parts of speech: those of Universal Dependencies, with the forms of a full verb kept apart."""

from enum import IntEnum

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask


class Tag(IntEnum):
    """A fused word has the tag of the part that its lemma stands for: *du* and *zum* are ADP.

    Workspaces store these numbers, so they must not change.
    """

    NONE = 0
    NOUN = 1
    PROPN = 2
    ADJ = 3
    ADV = 4
    VERB = 5
    """A finite verb, or one whose form its file does not give."""
    INFINITIVE = 6
    PARTICIPLE = 7
    """A past participle."""
    GERUND = 8
    """A gerund or a present participle."""
    AUX = 9
    ADP = 10
    DET = 11
    PRON = 12
    NUM = 13
    CCONJ = 14
    SCONJ = 15
    PART = 16
    INTJ = 17
    X = 18

    @property
    def is_verb(self) -> bool:
        """Whether it is a verb in any form, or an auxiliary."""
        return Tag.VERB <= self <= Tag.AUX

    @property
    def universal(self) -> "Tag":
        """The tag without the verb's form."""
        return Tag.VERB if Tag.VERB <= self <= Tag.GERUND else self


NOUNS = (Tag.NOUN, Tag.PROPN)


def are_verbs(tags: Ints) -> Mask:
    """`Tag.is_verb` for an array."""
    return (tags >= Tag.VERB.value) & (tags <= Tag.AUX.value)


def universal(tags: Ints) -> Ints:
    """`Tag.universal` for an array."""
    return _UNIVERSAL.take(tags)


def count_tags(owners: Ints, tags: Ints, size: int) -> Ints:
    """(size, tags): how often the words of each owner, such as a spelling, have each tag."""
    cells = np.bincount(owners * np.intp(len(Tag)) + tags, minlength=size * len(Tag))
    return cells.reshape(size, len(Tag)).astype(np.int32)


_UNIVERSAL = np.array([tag.universal for tag in Tag], np.uint8)

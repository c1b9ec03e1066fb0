"""Which candidates are fragments or free phrases, such as *if you* and *in 1979*.

These follow every change of style and topic, so they would lead any list of what differs between
two periods or parties. The rule goes by `learned` at its own threshold whatever the method in use,
since no other method can tell a fragment from an idiom.
"""

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.compositionality.learned import THRESHOLD
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.expressions.kinds import COMPOUND, KINDS

# Both were chosen by reading the first rows of comparisons and trends in three corpora.
_CLEARLY_SET = 0.4
_NPMI_OF_A_TERM = 0.6

_BINOMIAL = KINDS.index("binomial")
_LEFTOVER_KIND = KINDS.index("fixed phrase")


def free_phrases_among(measures: Measures, learned_scores: Floats, known: Mask) -> Mask:
    """Return those that are no set phrase, dictionary entry, term or name.

    Most fragments are one content word with small words around it, or have the shape of no kind of
    expression. The first need a clearer score, and the second a dictionary.
    """
    is_set = learned_scores < np.where(measures.has_parts, THRESHOLD, _CLEARLY_SET)
    is_set &= measures.kinds != _LEFTOVER_KIND
    is_entry = known & (measures.has_parts | (learned_scores < THRESHOLD))
    # NPMI is that of two words, so it cannot vouch for a longer compound.
    is_pair = ((measures.kinds == COMPOUND) & (measures.lengths == 2)) | (
        measures.kinds == _BINOMIAL
    )
    is_term = is_pair & (measures.npmi >= _NPMI_OF_A_TERM)
    free: Mask = ~(is_set | is_entry | is_term | measures.names)
    return free

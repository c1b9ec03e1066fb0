"""From a row of a user's file to the quote of a use."""

import numpy as np

from mwe_explorer.engine.corpus.corpus import PADDING, Corpus, corpus_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.formats.uses import MarkedUse
from mwe_explorer.engine.usage.contexts import Quote


def quote_of(use: MarkedUse, corpus: Corpus) -> Quote | None:
    """The use that the file's marks show, or else the first match. None if there is neither."""
    if use.spans:
        return Quote.within(use.text, use.spans)
    tokens = tokenise(use.text, corpus.language.elisions)
    if not tokens.words:
        return None
    text = corpus_of(tokens, corpus.language)
    found = find_uses(parse(use.expression, text), text)
    if not len(found):
        return None
    words = np.unique(found.positions[0]) - PADDING
    return Quote.within(use.text, [(int(tokens.starts[at]), int(tokens.ends[at])) for at in words])


def whole_text(use: MarkedUse) -> Quote:
    """An empty match in the middle of the text, for when the expression cannot be found in it."""
    middle = use.text.find(" ", len(use.text) // 2) + 1
    return Quote.within(use.text, [(middle, middle)])

"""Finding a dictionary's verb idioms in German and the Romance languages.

The matcher gives the places of an idiom's fixed words. Each is a use if the words are worded as
they are cited, and if the verb and all that goes with it stand where the grammar allows.
"""

from collections.abc import Sequence

from mwe_explorer.engine.corpus.corpus import PADDING
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.verb_idioms import VerbIdiom
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.identification.verb_idioms.verb_first import VerbFirst
from mwe_explorer.engine.reading.identification.verb_idioms.verb_last import VerbLast

Words = tuple[int, ...]


def verb_idiom_uses(idioms: Sequence[VerbIdiom], text: IndexedText) -> list[list[Words]]:
    """Return, for each idiom, the own words of each use."""
    finder = (VerbLast if text.language.has_free_verbs else VerbFirst)(text)
    sought = list({idiom.fixed for idiom in idioms if idiom.fixed})
    patterns = [Pattern(fixed).in_corpus(text.corpus) for fixed in sought]
    found = dict(zip(sought, find_all(patterns, text.corpus), strict=True))
    uses = []
    for idiom in idioms:
        if idiom.fixed:
            places = (found[idiom.fixed].positions - PADDING).tolist()
            matches = [finder.around(idiom, fixed) for fixed in places]
        else:
            matches = [finder.with_verb(idiom, at, []) for at in finder.verbs_of(idiom)]
        uses.append([tuple(sorted(set(words))) for words in matches if words])
    return uses

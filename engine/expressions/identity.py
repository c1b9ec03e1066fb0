"""When two spellings are the same expression: when they have the same key.

Candidates, labels, gold, entries and dictionaries are all joined by it. A key is the expression's
lemmas, without what only its citation adds: a placeholder (*put something at risk*) and an article
that goes without saying (*the rule of law*). A search that was widened with `*`, or narrowed with
quotation marks, keeps those marks and so is an expression of its own.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.notation import GAP
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.expressions.readings import reading_at, readings_of, side_by_side

_USUAL_ARTICLE = 0.8  # a little under the share at which a headword is given its article
_LEAST_USES, _SELDOM = 3, 0.1


def key_of(forms: Iterable[Sequence[PatternWord]]) -> str:
    """Return the key of an expression with these forms, in whatever order it lists them."""
    return " | ".join(sorted({" ".join(map(_name, words)) for words in forms}))


def with_verb_restored(words: Sequence[PatternWord], corpus: Corpus) -> list[PatternWord]:
    """Return the words, with the verb's lemma for a first word that is a verb here. Its
    reflexive comes first, whichever way it is written: *dar-se conta*, *se dar conta*."""
    first, *rest = words
    if rest and first.is_part and not first.is_exact:
        written = [word.written for word in words]
        lemma = reading_at(0, written, [word.lemma for word in words], corpus)
        if lemma != first.lemma:
            first = first._replace(lemma=lemma, id=corpus.vocabulary.find_lemma(lemma))
    language = corpus.language
    if rest and language.joins_reflexives and rest[0].lemma == language.any_reflexive:
        is_verb = not first.is_exact and language.is_verb_form(first.written, first.lemma)
        if is_verb and not rest[0].gap.slots:
            return [rest[0], first, *rest[1:]]
    return [first, *rest]


def with_name_marked(words: Sequence[PatternWord], corpus: Corpus) -> list[PatternWord]:
    """Return the words, with an adjective's letter case taken at its word where that parts a name
    from a phrase: *Deutsche Bank*, but *deutsche Banken*. Where both have the noun in the same
    forms, they are one: *Große Koalition*, *große Koalition*."""
    first, *rest = words
    may_be_name = len(rest) == 1 and first.is_part and rest[0].written.istitle()
    if not (may_be_name and corpus.language.capitalises_nouns):
        return list(words)
    adjective = corpus.vocabulary.find_lemma(readings_of(first.written.lower(), corpus)[0])
    if corpus.vocabulary.usual_tags[adjective] != Tag.ADJ:
        return list(words)
    lemma = corpus.vocabulary.lemmas[adjective]
    uses = side_by_side([lemma, rest[0].lemma], corpus)
    uses = uses[corpus.breaks.take(uses - 1) < Break.SENTENCE.value]
    has_capital = corpus.classes_at(uses) & WordClass.CAPITALISED.value > 0
    named, plain = (corpus.spellings.take(uses[each] + 1) for each in (has_capital, ~has_capital))
    if len(named) < _LEAST_USES:
        return list(words)
    forms, counts = np.unique(named, return_counts=True)
    others = np.isin(plain, forms[counts > _SELDOM * len(named)], invert=True).sum()
    if others < max(_LEAST_USES, len(plain) / 2):
        return list(words)
    return [
        first._replace(lemma=lemma, id=adjective, has_capital=first.written[0].isupper()),
        *rest,
    ]


def without_implied_article(
    words: Sequence[PatternWord], corpus: Corpus
) -> tuple[PatternWord, ...]:
    """Return the words after an article that goes without saying, or none if there is none."""
    if not _has_implied_article(words, corpus):
        return ()
    return tuple(with_verb_restored(words[1:], corpus))


def _name(word: PatternWord) -> str:
    name = f'"{word.written.lower()}"' if word.is_exact else word.lemma
    if word.has_capital is not None:
        name = ("^" if word.has_capital else "_") + name
    return " ".join([*[GAP] * word.stars, name]) if word.stars else name


def _has_implied_article(words: Sequence[PatternWord], corpus: Corpus) -> bool:
    """Tell whether the opening article adds nothing: a whole noun phrase follows it (*the last
    straw*), or the corpus seldom has the rest without it (*a lot of*, but not *a number of*)."""
    article, *rest = words
    if len(rest) < 2 or article.lemma not in corpus.language.articles:
        return False
    if article.is_exact or rest[0].stars:
        return False
    if rest[0].is_part and rest[-1].is_part:
        return True
    before = corpus.lemmas.take(side_by_side([word.lemma for word in rest], corpus) - 1)
    return len(before) > 0 and bool((before == article.id).mean() >= _USUAL_ARTICLE)

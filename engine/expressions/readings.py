"""Which lemma each word of a written expression stands for. With no sentence around it to tell,
the word's neighbours decide, and the way in which the corpus uses them together."""

from collections.abc import Sequence

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass

# Chosen by reading the candidates whose first word they make a verb, in four languages.
_NOUN_SHARE = 0.2
_VERB_SHARE = 0.15
_LEAST_VERB_USES = 2
_BEFORE_A_NOUN = WordClass.ARTICLE | WordClass.POSSESSIVE


def lemmas_of(written: Sequence[str], corpus: Corpus) -> list[str]:
    """Return the lemma of each word, whatever its letter case."""
    language = corpus.language
    if language.capitalises_nouns:
        return _lemmas_by_case(written, corpus)
    lemmas = [_lemma(_in_any_case(word), corpus) for word in written]
    for at in range(1, len(written)):
        if lemmas[at - 1] in language.noun_starts:
            lemmas[at] = language.plural_nouns.get(written[at].lower(), lemmas[at])
    return lemmas


def readings_of(word: str, corpus: Corpus) -> tuple[str, ...]:
    """Return every lemma that `word` can be a form of, the likeliest first. Asking the corpus first
    spares loading the lemmatiser, and respects the lemmas that its files gave."""
    vocabulary = corpus.vocabulary
    if not (spelling := vocabulary.find_spelling(word)):
        return corpus.language.readings(word)
    return tuple(vocabulary.lemmas[lemma] for lemma in corpus.lemmas_of(spelling))


def first_lemma(written: str, lemmas: Sequence[str], corpus: Corpus) -> str:
    """Return the verb behind an expression's first word where it is one, and else its own lemma:
    *left* is *leave* in *left behind* and *left alone*, but not in *left wing*."""
    language, (own, *rest) = corpus.language, lemmas
    if (verb := _verb_behind(written.lower(), own, corpus)) is None:
        return own
    as_written = side_by_side(lemmas, corpus)
    if _share_of_other_forms(as_written, verb, corpus) > _NOUN_SHARE:
        return own  # "buildings in"
    as_verb = _sure_uses([verb, *rest], 0, corpus)
    is_attested, prevails = _is_attested(as_verb, as_written), as_verb >= len(as_written)
    is_noun = _share_after_article(as_written, corpus) > _NOUN_SHARE
    is_familiar, following = verb in language.familiar_verbs, rest[0]
    if following in language.verb_particles:
        is_verb = prevails or not is_noun  # "the building up of"
    elif following in language.object_starts:
        # In "le prese la mano", what looks like an article is a pronoun.
        is_verb = (is_familiar or is_attested) and (following in language.articles or not is_noun)
    elif len(as_written):
        is_likely = is_familiar or (prevails and following in language.adpositions)
        is_verb = is_likely and is_attested and not is_noun
    else:
        anywhere = corpus.positions(corpus.vocabulary.find_lemma(own))
        may_be_verb = is_attested and _share_after_article(anywhere, corpus) <= _NOUN_SHARE
        is_verb = is_familiar and (may_be_verb or following in language.particles)
    return verb if is_verb else own


def side_by_side(lemmas: Sequence[str], corpus: Corpus) -> Ints:
    """Return where the corpus has these lemmas in an unbroken row, in any reading."""
    vocabulary = corpus.vocabulary
    ids = [vocabulary.find_lemma(lemma) for lemma in lemmas]
    if NOTHING in ids:
        return corpus.index[:0]
    anchor, *others = sorted(range(len(ids)), key=lambda at: vocabulary.frequencies[ids[at]])
    starts: Ints = corpus.possible_positions(ids[anchor]) - anchor
    for at in others:
        starts = starts[_can_be(starts + at, ids[at], corpus)]
    for at in range(len(ids) - 1):
        starts = starts[corpus.breaks.take(starts + at) <= Break.HYPHEN.value]
    return starts


def _verb_behind(word: str, lemma: str, corpus: Corpus) -> str | None:
    """Return the verb that `word` can be a form of, though it mostly reads as `lemma`."""
    language, vocabulary = corpus.language, corpus.vocabulary
    if not language.light_verbs or lemma in language.light_verbs or lemma in language.common_verbs:
        return None
    likeliest, *others = readings_of(word, corpus)
    if not others or likeliest != lemma or language.shows_verb(word, lemma):
        return None
    for other in others:
        if language.shows_verb(word, other) or vocabulary.verbs[vocabulary.find_lemma(other)]:
            return None if other in (language.stop_words or ()) else other
    return None


def _sure_uses(lemmas: Sequence[str], verb_at: int, corpus: Corpus) -> int:
    """Count the places that have these lemmas in a row, with a form that is plainly the verb's."""
    verbs = corpus.lemmas.take(side_by_side(lemmas, corpus) + verb_at)
    return int((verbs == corpus.vocabulary.find_lemma(lemmas[verb_at])).sum())


def _is_attested(as_verb: int, as_written: Ints) -> bool:
    return as_verb >= max(_LEAST_VERB_USES, _VERB_SHARE * len(as_written))


def _share_of_other_forms(positions: Ints, verb: str, corpus: Corpus) -> float:
    return _share(~_can_be(positions, corpus.vocabulary.find_lemma(verb), corpus))


def _can_be(positions: Ints, lemma: int, corpus: Corpus) -> Mask:
    fits: Mask = corpus.lemmas.take(positions) == lemma
    if len(spellings := corpus.vocabulary.others(lemma)):
        fits |= np.isin(corpus.spellings.take(positions), spellings)
    return fits


def _share_after_article(positions: Ints, corpus: Corpus) -> float:
    return _share(corpus.classes_at(positions - 1) & _BEFORE_A_NOUN.value > 0)


def _share(chosen: Mask) -> float:
    return int(chosen.sum()) / max(len(chosen), 1)


def _in_any_case(word: str) -> tuple[str, ...]:
    return word.lower(), word.capitalize(), word.upper(), word


def _lemma(spellings: tuple[str, ...], corpus: Corpus) -> str:
    """Return the lemma of the commonest spelling."""
    vocabulary = corpus.vocabulary
    spelling = vocabulary.commonest_spelling(spellings)
    if not spelling and not vocabulary.has_capitals:
        spelling = vocabulary.find_spelling(spellings[0].lower())
    if spelling:
        return vocabulary.lemmas[vocabulary.lemma_of.item(spelling)]
    if vocabulary.counts[vocabulary.find_lemma(spellings[0].lower())]:
        return spellings[0].lower()
    return corpus.language.readings(spellings[-1])[0]


def _lemmas_by_case(written: Sequence[str], corpus: Corpus) -> list[str]:
    """Return the lemmas where only a capital tells the noun *Stellen* from the verb. Mixed case is
    taken at its word; in any other, the capitals have to be guessed."""
    is_mixed = any(map(str.islower, written)) and any(word[0].isupper() for word in written)
    likely = [(word,) for word in written] if is_mixed else _likely_spellings(written, corpus)
    lemmas = [_lemma(spellings, corpus) for spellings in likely]
    if len(written) < 2:
        return lemmas
    if not is_mixed:
        # "Große Koalition" is a use of "große Koalition", but not the other way round.
        firsts = dict.fromkeys([lemmas[0], _lemma((written[0].lower(),), corpus)])
        if len(firsts) > 1:
            lemmas[0] = max(firsts, key=lambda first: len(side_by_side([first, lemmas[1]], corpus)))
    if _is_free_verb(last := likely[-1][0], corpus):
        lemmas[-1] = last  # whatever else it spells: "Antwort lauten"
    elif is_mixed and written[-2][0].isupper() and last.islower():
        lemmas[-1] = _lemma_after_noun(last, lemmas[-2:], corpus)
    return lemmas


def _likely_spellings(written: Sequence[str], corpus: Corpus) -> list[tuple[str, ...]]:
    """Return for each word the spellings that it may stand for. A phrase that ends like noun and
    infinitive is read that way, unless the corpus knows better: *zu kämpfen haben*."""
    language, lower = corpus.language, [word.lower() for word in written]
    likely = [_in_any_case(word) for word in written]
    is_led = len(lower) > 2 and lower[0] in language.prepositions | language.optional
    has_verb = is_led and language.is_infinitive(lower[-1])
    unsettled = len(written)
    if has_verb and lower[-2] not in (language.stop_words or ()):
        likely[-2:] = [(lower[-2].capitalize(),), (lower[-1],)]
        unsettled -= 1
    for at in range(1, unsettled):
        if lower[at] in (language.stop_words or ()):
            continue
        cases = lower[at], lower[at].capitalize()
        differ = _lemma(cases[:1], corpus) != _lemma(cases[1:], corpus)
        if differ or language.is_infinitive(lower[at]):
            small, capital = (_uses_after(lower[at - 1], each, corpus) for each in cases)
            if small != capital:
                likely[at] = (cases[0] if small > capital else cases[1],)
    return likely


def _uses_after(before: str, word: str, corpus: Corpus) -> int:
    """Count how often `word`, in just this spelling, follows the word `before` in any case."""
    vocabulary = corpus.vocabulary
    spelling = vocabulary.find_spelling(word)
    positions = corpus.positions(vocabulary.lemma_of.item(spelling))
    preceding = corpus.spellings.take(positions[corpus.spellings.take(positions) == spelling] - 1)
    wanted = {vocabulary.find_spelling(each) for each in _in_any_case(before)} - {NOTHING}
    return sum(int((preceding == each).sum()) for each in wanted)


def _lemma_after_noun(word: str, pair: Sequence[str], corpus: Corpus) -> str:
    """Return the verb behind a last word (*zur Verfügung stand*), unless the corpus has the noun
    with this form alone (*seit Jahren bekannt*). `pair` holds the lemmas of both."""
    noun, own = pair
    verb = next((each for each in readings_of(word, corpus) if _is_free_verb(each, corpus)), own)
    if verb == own:
        return own
    as_written = side_by_side(pair, corpus)
    is_attested = _is_attested(_sure_uses([noun, verb], 1, corpus), as_written)
    return verb if is_attested or not len(as_written) else own


def _is_free_verb(word: str, corpus: Corpus) -> bool:
    language, vocabulary = corpus.language, corpus.vocabulary
    if not (language.has_free_verbs and word.islower() and language.is_infinitive(word)):
        return False
    return bool(vocabulary.verbs[vocabulary.find_lemma(word)])

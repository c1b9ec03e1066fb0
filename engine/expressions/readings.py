"""Which lemma each word of a written expression stands for. Where a word may or may not be a verb,
its tags in the expression's uses decide, or else the tags of the words as they are written."""

from collections.abc import Sequence

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tagger import tags_of
from mwe_explorer.engine.corpus.tags import Tag, are_verbs
from mwe_explorer.engine.corpus.verb_forms import likeliest_readings
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass

# Chosen by reading the candidates whose first word they make a verb.
_NOUN_SHARE = 0.2
_VERB_SHARE = 0.15
_LEAST_VERB_USES = 2


def lemmas_of(written: Sequence[str], corpus: Corpus) -> list[str]:
    """Return the lemma of each word, whatever its letter case."""
    language = corpus.language
    if language.capitalises_nouns:
        return _lemmas_by_case(written, corpus)
    lemmas = [_lemma(_in_any_case(word), corpus) for word in written]
    for at in range(1, len(written)):
        if (word := written[at].lower()) != lemmas[at] and language.is_verb_form(word, lemmas[at]):
            lemmas[at] = reading_at(at, written, lemmas, corpus)  # "their lives"
    return lemmas


def readings_of(word: str, corpus: Corpus) -> tuple[str, ...]:
    """Return every lemma that `word` can be a form of, the likeliest first. Asking the corpus first
    spares loading the lemmatiser, and respects the lemmas that its files gave."""
    vocabulary = corpus.vocabulary
    if not (spelling := vocabulary.find_spelling(word)):
        return likeliest_readings(word, corpus.language)
    return tuple(vocabulary.lemmas[lemma] for lemma in corpus.lemmas_of(spelling))


def possible_lemmas(word: str, corpus: Corpus) -> tuple[str, ...]:
    """Return the same lemmas in any order, which spares asking the tagger."""
    is_known = corpus.vocabulary.find_spelling(word)
    return readings_of(word, corpus) if is_known else corpus.language.readings(word)


def reading_at(at: int, written: Sequence[str], lemmas: Sequence[str], corpus: Corpus) -> str:
    """Return the lemma of one word, given each word's usual one: *left* is *leave* in *left behind*
    and *left alone*, but not in *left wing*."""
    if not (rivals := _verb_and_other(written[at].lower(), lemmas[at], corpus)):
        return lemmas[at]
    verb, other = rivals
    uses = side_by_side([*lemmas[:at], other, *lemmas[at + 1 :]], corpus) + at
    if not len(uses):
        return verb if _is_verb_as_written(at, written, lemmas, corpus) else other
    is_noun = _follows_modifier(uses, corpus)
    has_complement = _has_complement(at, lemmas, corpus)
    if has_complement and _share(is_noun) <= _NOUN_SHARE:
        return verb
    as_verb = side_by_side([*lemmas[:at], verb, *lemmas[at + 1 :]], corpus) + at
    other_forms = np.setdiff1d(as_verb, uses, assume_unique=True)
    if has_complement and len(other_forms) >= len(uses):
        return verb  # "the building up of"
    return verb if _is_verb_in(uses, is_noun, other_forms, corpus) else other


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


def _verb_and_other(word: str, lemma: str, corpus: Corpus) -> tuple[str, str] | None:
    """Return the two readings of a word that may or may not be a verb. `lemma` is one of them."""
    language, readings = corpus.language, readings_of(word, corpus)
    if len(readings) < 2 or lemma not in readings or word in language.light_verbs:
        return None
    readings = (lemma, *readings)
    verb = next((each for each in readings if language.is_verb_form(word, each)), None)
    other = next((each for each in readings if not language.is_verb_form(word, each)), None)
    if verb is None or other is None or {verb, other} & (language.stop_words or set()):
        return None
    return verb, other


def _is_verb_in(uses: Ints, is_noun: Mask, others: Ints, corpus: Corpus) -> bool:
    """Tell whether a word is a verb at these positions. `others` are those of the verb's other
    forms among the same words."""
    tags = np.where(is_noun, Tag.NOUN.value, corpus.tags.take(uses))
    finite, verbs = int((tags == Tag.VERB.value).sum()), _share(are_verbs(tags))
    if 2 * finite > len(uses):
        return True
    # A participle may well be an adjective, so the verb must show other forms there too.
    other_forms = int(are_verbs(corpus.tags.take(others)).sum())
    if other_forms >= len(uses):
        return verbs > _VERB_SHARE
    conjugates = other_forms + finite >= max(_LEAST_VERB_USES, _VERB_SHARE * len(uses))
    return conjugates and verbs > 0.5 and _share(is_noun) <= _NOUN_SHARE


def _is_verb_as_written(
    at: int, written: Sequence[str], lemmas: Sequence[str], corpus: Corpus
) -> bool:
    language = corpus.language
    if at and lemmas[at - 1] in language.noun_starts:
        return False
    if _has_complement(at, lemmas, corpus):
        return True
    words = written if language.capitalises_nouns else [word.lower() for word in written]
    tag, following = [*tags_of(words, language), Tag.NONE][at : at + 2]
    return tag is Tag.VERB or (tag.is_verb and following is not Tag.NOUN)


def _has_complement(at: int, lemmas: Sequence[str], corpus: Corpus) -> bool:
    """Tell whether an object or a particle follows a first word. That outweighs the tagger, which
    may never have seen the word as a verb: *bit her lip*."""
    language = corpus.language
    return at == 0 and (lemmas[1] in language.noun_starts or lemmas[1] in language.verb_particles)


def _follows_modifier(positions: Ints, corpus: Corpus) -> Mask:
    tags = corpus.tags.take(before := positions - 1)
    is_modifier = (tags == Tag.DET.value) | (tags == Tag.ADJ.value)
    is_modifier |= corpus.classes_at(before) & WordClass.POSSESSIVE.value > 0
    follows: Mask = is_modifier & (corpus.breaks.take(before) < Break.CLAUSE.value)
    return follows


def _can_be(positions: Ints, lemma: int, corpus: Corpus) -> Mask:
    fits: Mask = corpus.lemmas.take(positions) == lemma
    if len(spellings := corpus.vocabulary.others(lemma)):
        fits |= np.isin(corpus.spellings.take(positions), spellings)
    return fits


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
    return likeliest_readings(spellings[-1], corpus.language)[0]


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
        lemmas[-1] = reading_at(1, written[-2:], lemmas[-2:], corpus)  # "zur Verfügung stand"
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
    wanted = {vocabulary.find_spelling(each) for each in _in_any_case(before)} - {NOTHING}
    return corpus.count_after(wanted, spelling)


def _is_free_verb(word: str, corpus: Corpus) -> bool:
    language, vocabulary = corpus.language, corpus.vocabulary
    if not (language.has_free_verbs and word.islower() and language.is_infinitive(word)):
        return False
    return bool(vocabulary.verbs[vocabulary.find_lemma(word)])

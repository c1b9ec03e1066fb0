"""An expression as it is written in a dictionary, read into the lemmas that must match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.expressions import notation
from mwe_explorer.engine.expressions.gaps import NO_GAP, Gap, gaps_in, opens_with_verb
from mwe_explorer.engine.expressions.notation import GAP, Form

_MOST_SLOTS_IN_A_ROW = 3


class PatternWord(NamedTuple):
    written: str
    lemma: str
    id: int
    """The lemma's id in the corpus, or NOTHING."""
    is_part: bool = False
    """Whether it is a content word, and so has a vector."""
    gap: Gap = NO_GAP
    """What may stand before it."""
    allowed: int = Break.HYPHEN.value
    """The strongest break that may stand before it; more if one is written: *St. John*."""
    is_exact: bool = False
    """Whether it matches only as it is written, in any letter case."""
    is_any_determiner: bool = False


@dataclass(frozen=True)
class Pattern:
    words: tuple[PatternWord, ...]
    has_free_verb: bool = False
    """Whether the last word may stand anywhere in the clause of the others."""
    opens_with_verb: bool = False
    alternatives: tuple["Pattern", ...] = ()
    """The other forms that its slashes and brackets allow."""

    @cached_property
    def key(self) -> str:
        """Equal for all ways of writing one expression; labels are joined by it."""
        if self.alternatives:
            return " | ".join(sorted({form.key for form in self.forms}))
        return " ".join(
            f"{GAP} " * word.gap.slots
            + (f'"{word.written.lower()}"' if word.is_exact else word.lemma)
            for word in self.words
        )

    @property
    def forms(self) -> tuple["Pattern", ...]:
        if not self.alternatives:
            return (self,)
        return (replace(self, alternatives=()), *self.alternatives)

    @property
    def core(self) -> tuple[PatternWord, ...]:
        """The words that keep their order."""
        return self.words[:-1] if self.has_free_verb else self.words

    @cached_property
    def parts(self) -> tuple[PatternWord, ...]:
        """The distinct content words."""
        return tuple({word.lemma: word for word in self.words if word.is_part}.values())

    def in_corpus(self, corpus: Corpus) -> "Pattern":
        """The same lemmas and gaps, with the ids of another corpus."""
        words = tuple(w._replace(id=corpus.vocabulary.find_lemma(w.lemma)) for w in self.words)
        others = tuple(form.in_corpus(corpus) for form in self.alternatives)
        return replace(self, words=words, alternatives=others)


def parse(expression: str, corpus: Corpus) -> Pattern:
    """Read `expression`, in any letter case, with `*` for a gap and `_` or `-` for a space."""
    if exact := notation.unquoted(expression):
        return _exactly(notation.words_of(exact, corpus.language.elisions), corpus)
    forms = [_read(form, corpus) for form in notation.forms_of(expression, corpus.language)]
    main, *others = sorted(forms, key=lambda form: not all(word.id for word in form.words))
    return replace(main, alternatives=tuple(others)) if others else main


def pattern_of(lemmas: Sequence[int], corpus: Corpus) -> Pattern:
    """The pattern that matches a run of the corpus's own lemmas."""
    vocabulary, optional = corpus.vocabulary, corpus.language.optional
    named = [(vocabulary.lemmas[lemma], lemma) for lemma in lemmas]
    words = [PatternWord(name, name, at, vocabulary.is_content(at)) for name, at in named]
    return _pattern([word for word in words if word.lemma not in optional], corpus)


def _exactly(form: Form, corpus: Corpus) -> Pattern:
    lemmas = _lemmas(form, corpus)
    return Pattern(
        tuple(
            _word(word.text, lemma, corpus, word.stars * bool(at), word.break_before)._replace(
                is_exact=True
            )
            for at, (word, lemma) in enumerate(zip(form, lemmas, strict=True))
        )
    )


def _read(form: Form, corpus: Corpus) -> Pattern:
    language, lemmas = corpus.language, _lemmas(form, corpus)
    open_slots = _open_slots(form, lemmas, corpus)
    words: list[PatternWord] = []
    slots = allowed = 0
    for at, (written, lemma) in enumerate(zip(form, lemmas, strict=True)):
        if words:
            slots += written.stars + open_slots.get(at, 0)
            allowed = max(allowed, written.break_before)
        is_optional = lemma in language.optional and not set(lemmas) <= language.optional
        if not is_optional and at not in open_slots:
            word = _word(written.text, language.cited(lemma, bool(words)), corpus, slots, allowed)
            words.append(word._replace(is_exact=language.is_contraction(written.text)))
            slots = allowed = 0
    return _pattern(words, corpus)


def _open_slots(form: Form, lemmas: list[str], corpus: Corpus) -> dict[int, int]:
    """Where a citation has a placeholder, or the "to" of an infinitive. Both are taken at their
    word if too little would be left without them: "something else", "to date".

    A placeholder of two words, such as *quelque chose*, counts 1 at its first and 0 at its second.
    """
    language = corpus.language
    texts = [word.text.lower() for word in form]
    slots = {at: 1 for at, text in enumerate(texts) if text in language.placeholders}
    for at, pair in enumerate(pairwise(texts)):
        if " ".join(pair) in language.placeholders:
            slots |= {at: 1, at + 1: 0}
    if lemmas[0] in language.infinitive_markers and opens_with_verb(lemmas[1:], corpus):
        slots[0] = 1
    left = sum(
        at not in slots and lemma not in language.optional for at, lemma in enumerate(lemmas)
    )
    return slots if left > 1 else {}


def _pattern(words: list[PatternWord], corpus: Corpus) -> Pattern:
    """The words, with the gaps that their language allows among them."""
    lemmas, slots = [word.lemma for word in words], [word.gap.slots for word in words]
    is_verbal = opens_with_verb(lemmas, corpus, has_object=any(slots[1:2]))
    for at, gap, is_any in gaps_in(lemmas, [w.is_part for w in words], is_verbal, corpus.language):
        own = words[at].gap if slots[at] else gap
        words[at] = words[at]._replace(gap=own, is_any_determiner=is_any)
    return Pattern(tuple(words), _ends_in_free_verb(words, corpus), is_verbal)


def _ends_in_free_verb(words: list[PatternWord], corpus: Corpus) -> bool:
    language, last = corpus.language, words[-1]
    if len(words) < 2 or not language.has_free_verbs or not language.is_infinitive(last.lemma):
        return False
    if words[-2].lemma in language.prepositions | language.conjunctions:
        return False
    # "in Frieden" ends like a verb; the corpus knows whether the word conjugates.
    if corpus.vocabulary.verbs[last.id]:
        return True
    return not (len(words) == 2 and not words[0].is_part) and not _is_capitalised(last, corpus)


def _is_capitalised(word: PatternWord, corpus: Corpus) -> bool:
    sample = corpus.spellings[corpus.positions(word.id)[:100]]
    return bool(2 * corpus.vocabulary.capitalised[sample].sum() > len(sample))


def _word(written: str, lemma: str, corpus: Corpus, slots: int, allowed: int) -> PatternWord:
    found = corpus.vocabulary.find_lemma(lemma)
    if found == NOTHING:
        is_part = lemma not in (corpus.language.stop_words or ())
    else:
        is_part = corpus.vocabulary.is_content(found)
    gap = Gap.of_slots(min(slots, _MOST_SLOTS_IN_A_ROW))
    allowed = min(max(allowed, Break.HYPHEN.value), Break.SENTENCE.value)
    return PatternWord(written, lemma, found, is_part, gap, allowed)


def _lemmas(form: Form, corpus: Corpus) -> list[str]:
    likely = _likely_spellings([word.text for word in form], corpus.language)
    lemmas = [_lemma(spellings, corpus) for spellings in likely]
    if len(form) > 1 and _is_cited_verb(last := likely[-1][0], corpus):
        lemmas[-1] = last
    return lemmas


def _is_cited_verb(word: str, corpus: Corpus) -> bool:
    """Whether a last word is an infinitive, whatever else it spells: *Antwort lauten*."""
    language, vocabulary = corpus.language, corpus.vocabulary
    if not (language.has_free_verbs and word.islower() and language.is_infinitive(word)):
        return False
    return bool(vocabulary.verbs[vocabulary.find_lemma(word)])


def _likely_spellings(written: list[str], language: Language) -> list[tuple[str, ...]]:
    """For each word, the spellings that it may stand for.

    Only a capital tells the German noun "Stellen" from the verb, so mixed case is taken at its
    word. In any other case, a phrase that ends like noun and infinitive is read that way.
    """
    forms: list[tuple[str, ...]] = [(w.lower(), w.capitalize(), w.upper(), w) for w in written]
    if not language.capitalises_nouns:
        return forms
    if any(map(str.islower, written)) and any(word[0].isupper() for word in written):
        return [(word,) for word in written]
    lower = [word.lower() for word in written]
    in_phrase = len(lower) > 2 and lower[0] in language.prepositions | language.optional
    if (
        in_phrase
        and language.is_infinitive(lower[-1])
        and lower[-2] not in (language.stop_words or ())
    ):
        forms[-2:] = [(lower[-2].capitalize(),), (lower[-1],)]
    return forms


def _lemma(spellings: tuple[str, ...], corpus: Corpus) -> str:
    """The lemma of the commonest spelling. Asking the corpus first spares loading the lemmatiser,
    and respects the lemmas that its files gave."""
    vocabulary = corpus.vocabulary
    known = map(vocabulary.find_spelling, dict.fromkeys(spellings))
    spelling = max(known, key=lambda each: vocabulary.spelling_counts[each])
    if not spelling and not vocabulary.has_capitals:
        spelling = vocabulary.find_spelling(spellings[0].lower())
    if spelling:
        return vocabulary.lemmas[vocabulary.lemma_of[spelling]]
    if vocabulary.counts[vocabulary.find_lemma(spellings[0].lower())]:
        return spellings[0].lower()
    return corpus.language.readings(spellings[-1])[0]

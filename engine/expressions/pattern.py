"""An expression as it is written in a dictionary, read into the lemmas that must match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.limits import MAX_EXPRESSION_CHARACTERS, MAX_EXPRESSION_WORDS

GAP = "*"
GAP_WIDTH = 3


@dataclass(frozen=True, slots=True)
class PatternWord:
    written: str
    lemma: str
    id: int
    """The lemma's id in the corpus, or NOTHING."""
    is_part: bool = False
    """Whether it is a content word, and so has a vector."""
    gap: int = 0
    """How many words may stand before it."""
    allowed: int = Break.HYPHEN.value
    """The strongest break that may stand before it; more if one is written: *St. John*."""


@dataclass(frozen=True)
class Pattern:
    words: tuple[PatternWord, ...]
    has_free_verb: bool = False
    """Whether the last word may stand anywhere in the clause of the others."""

    @cached_property
    def key(self) -> str:
        """Equal for all ways of writing one expression; labels are joined by it."""
        return " ".join(f"{GAP} " * (w.gap // GAP_WIDTH) + w.lemma for w in self.words)

    @property
    def core(self) -> tuple[PatternWord, ...]:
        """The words that keep their order."""
        return self.words[:-1] if self.has_free_verb else self.words

    @cached_property
    def parts(self) -> tuple[PatternWord, ...]:
        """The distinct content words."""
        return tuple({word.lemma: word for word in self.words if word.is_part}.values())


def parse(expression: str, corpus: Corpus) -> Pattern:
    """Read `expression`, in any letter case, with `*` for a gap and `_` or `-` for a space."""
    if len(expression) > MAX_EXPRESSION_CHARACTERS:
        raise ExplorerError(
            f"An expression may have {MAX_EXPRESSION_CHARACTERS} characters at most. Shorten it."
        )
    tokens = tokenise(expression.replace(GAP, " "))
    if not 0 < len(tokens.words) <= MAX_EXPRESSION_WORDS:
        raise ExplorerError(
            f"{expression!r} has {len(tokens.words)} words. "
            f"Give an expression of 1 to {MAX_EXPRESSION_WORDS} words, such as 'red tape'."
        )
    written = [normal_form(word) for word in tokens.words]
    lemmas = [_lemma(forms, corpus) for forms in _likely_forms(written, corpus.language)]
    between = [expression[a:b] for a, b in zip(tokens.ends, tokens.starts[1:], strict=False)]
    slots = _open_slots(written, lemmas, corpus)
    words: list[PatternWord] = []
    gap = allowed = 0
    for at, lemma in enumerate(lemmas):
        if words:
            gap += GAP_WIDTH * (between[at - 1].count(GAP) + (at in slots))
            allowed = max(allowed, min(int(tokens.breaks[at - 1]), Break.SENTENCE.value))
        is_optional = (
            lemma in corpus.language.optional and not set(lemmas) <= corpus.language.optional
        )
        if not is_optional and at not in slots:
            words.append(_word(written[at], lemma, corpus, min(gap, 3 * GAP_WIDTH), allowed))
            gap = allowed = 0
    return _pattern(words, corpus)


def _open_slots(written: list[str], lemmas: list[str], corpus: Corpus) -> set[int]:
    """Where a citation has a placeholder, or the "to" of an infinitive. Both are taken at their
    word if too little would be left without them: "something else", "to date"."""
    language, vocabulary = corpus.language, corpus.vocabulary
    slots = {at for at, word in enumerate(written) if word.lower() in language.placeholders}
    is_marked = lemmas[0] in language.infinitive_markers and len(lemmas) > 1
    if is_marked and vocabulary.verbs[vocabulary.find_lemma(lemmas[1])]:
        slots.add(0)
    left = sum(
        at not in slots and lemma not in language.optional for at, lemma in enumerate(lemmas)
    )
    return slots if left > 1 else set()


def pattern_of(lemmas: Sequence[int], corpus: Corpus) -> Pattern:
    """The pattern that matches a run of the corpus's own lemmas."""
    vocabulary, optional = corpus.vocabulary, corpus.language.optional
    named = [(vocabulary.lemmas[lemma], lemma) for lemma in lemmas]
    words = [PatternWord(name, name, at, vocabulary.is_content(at)) for name, at in named]
    return _pattern([word for word in words if word.lemma not in optional], corpus)


def _pattern(words: list[PatternWord], corpus: Corpus) -> Pattern:
    language, last = corpus.language, words[-1]
    if len(words) < 2 or not language.has_free_verbs or not language.is_infinitive(last.lemma):
        return Pattern(tuple(words))
    # "in Frieden" ends like a verb; the corpus knows whether the word conjugates.
    vocabulary = corpus.vocabulary
    only_a_noun = len(words) == 2 and not words[0].is_part and not vocabulary.verbs[last.id]
    is_noun = only_a_noun or (not vocabulary.verbs[last.id] and _is_capitalised(last, corpus))
    after_preposition = words[-2].lemma in language.prepositions
    return Pattern(tuple(words), not is_noun and not after_preposition)


def _is_capitalised(word: PatternWord, corpus: Corpus) -> bool:
    sample = corpus.spellings[corpus.positions(word.id)[:100]]
    return bool(2 * corpus.vocabulary.capitalised[sample].sum() > len(sample))


def _word(written: str, lemma: str, corpus: Corpus, gap: int, allowed: int) -> PatternWord:
    found = corpus.vocabulary.find_lemma(lemma)
    if found == NOTHING:
        is_part = lemma not in (corpus.language.stop_words or ())
    else:
        is_part = corpus.vocabulary.is_content(found)
    return PatternWord(written, lemma, found, is_part, gap, max(allowed, Break.HYPHEN.value))


def _likely_forms(written: list[str], language: Language) -> list[tuple[str, ...]]:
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


def _lemma(forms: tuple[str, ...], corpus: Corpus) -> str:
    """The lemma of the commonest form. Asking the corpus first spares loading the lemmatiser,
    and respects the lemmas that its files gave."""
    vocabulary = corpus.vocabulary
    spellings = map(vocabulary.find_spelling, dict.fromkeys(forms))
    spelling = max(spellings, key=lambda each: vocabulary.spelling_counts[each])
    if not spelling and not vocabulary.has_capitals:
        spelling = vocabulary.find_spelling(forms[0].lower())
    if spelling:
        return vocabulary.lemmas[vocabulary.lemma_of[spelling]]
    if vocabulary.counts[vocabulary.find_lemma(forms[0].lower())]:
        return forms[0].lower()
    return corpus.language.readings(forms[-1])[0]

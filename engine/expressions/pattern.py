"""An expression as it is written in a dictionary, read into the lemmas that must match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions import identity, notation
from mwe_explorer.engine.expressions.gaps import NO_GAP, Gap, gaps_in, opens_with_verb
from mwe_explorer.engine.expressions.notation import Form
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.expressions.readings import lemmas_of

_MOST_SLOTS_IN_A_ROW = 3
_WEAKEST_BREAK, _STRONGEST_BREAK = Break.HYPHEN.value, Break.SENTENCE.value


@dataclass(frozen=True)
class Pattern:
    words: tuple[PatternWord, ...]
    has_free_verb: bool = False
    """Whether the last word may stand anywhere in the clause of the others."""
    opens_with_verb: bool = False
    alternatives: tuple["Pattern", ...] = ()
    """The other forms that its slashes and brackets allow."""
    own_words: tuple[PatternWord, ...] = ()
    """The words that make its key, if it opens with an article that is no part of that."""

    @cached_property
    def key(self) -> str:
        """It is equal for all ways of writing one expression, as `identity` defines them."""
        return identity.key_of(form.own_words or form.words for form in self.forms)

    @property
    def forms(self) -> tuple["Pattern", ...]:
        if not self.alternatives:
            return (self,)
        return (replace(self, alternatives=()), *self.alternatives)

    @property
    def has_open_slot(self) -> bool:
        """Whether a `*` or a placeholder is written between its words."""
        return any(word.gap.slots for word in self.words)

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
    written = notation.forms_of(expression, corpus.language)
    forms = [pattern_of_form(form, corpus) for form in written]
    return any_of(sorted(forms, key=lambda form: not all(word.id for word in form.words)))


def pattern_of_form(form: Form, corpus: Corpus) -> Pattern:
    """Return the pattern of one choice among an expression's slashes and brackets."""
    return _pattern(_read(form, corpus), corpus)


def any_of(forms: Iterable[Pattern]) -> Pattern:
    """Return the first form, with the others as its alternatives."""
    main, *others = forms
    return replace(main, alternatives=tuple(others)) if others else main


def key_or_none(expression: str, corpus: Corpus) -> str | None:
    """Return the key that `parse` gives, or None for what is no expression. It spares working out
    the gaps, since a build asks this of every candidate."""
    try:
        if notation.unquoted(expression):
            return parse(expression, corpus).key
        forms = [_read(form, corpus) for form in notation.forms_of(expression, corpus.language)]
    except ExplorerError:
        return None
    return identity.key_of(
        identity.without_implied_article(words, corpus)
        or identity.with_verb_restored(words, corpus)
        for words in forms
    )


def pattern_of(lemmas: Sequence[int], corpus: Corpus) -> Pattern:
    """The pattern that matches a run of the corpus's own lemmas."""
    vocabulary, optional = corpus.vocabulary, corpus.language.optional
    named = [(vocabulary.lemmas[lemma], lemma) for lemma in lemmas]
    words = [PatternWord(name, name, at, vocabulary.is_content(at)) for name, at in named]
    return _pattern([word for word in words if word.lemma not in optional], corpus)


def as_candidate(pattern: Pattern, corpus: Corpus) -> Pattern:
    """Return the pattern that a candidate with the same key has: without an implied article, and
    with only the gaps that the language allows."""
    return any_of(
        _pattern([word._replace(gap=NO_GAP, is_any_determiner=False) for word in words], corpus)
        for words in (form.own_words or form.words for form in pattern.forms)
    )


def _exactly(form: Form, corpus: Corpus) -> Pattern:
    words: list[PatternWord] = []
    for written, lemma in zip(form, lemmas_of([word.text for word in form], corpus), strict=True):
        stars = written.stars if words else 0
        word = _word(written.text, lemma, corpus, stars, 0, written.break_before)
        words.append(word._replace(is_exact=True))
    return Pattern(tuple(words))


def _read(form: Form, corpus: Corpus) -> list[PatternWord]:
    """Return the words that must match. Each takes over the gaps and breaks of those left out."""
    language, lemmas = corpus.language, lemmas_of([word.text for word in form], corpus)
    open_slots = _open_slots(form, lemmas, corpus)
    words: list[PatternWord] = []
    stars = placeholders = allowed = 0
    for at, (written, lemma) in enumerate(zip(form, lemmas, strict=True)):
        if words:
            stars += written.stars
            placeholders += open_slots.get(at, 0)
            allowed = max(allowed, written.break_before)
        is_optional = lemma in language.optional and not set(lemmas) <= language.optional
        if not is_optional and at not in open_slots:
            cited = language.cited(lemma, is_inside=bool(words))
            words.append(_word(written.text, cited, corpus, stars, placeholders, allowed))
            stars = placeholders = allowed = 0
    return identity.with_name_marked(words, corpus)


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
    if not slots:
        return slots
    left = sum(
        at not in slots and lemma not in language.optional for at, lemma in enumerate(lemmas)
    )
    return slots if left > 1 else {}


def _pattern(words: list[PatternWord], corpus: Corpus) -> Pattern:
    """The words, with the gaps that their language allows among them."""
    words = identity.with_verb_restored(words, corpus)
    lemmas, slots = [word.lemma for word in words], [word.gap.slots for word in words]
    is_verbal = opens_with_verb(lemmas, corpus, has_object=any(slots[1:2]))
    for at, gap, is_any in gaps_in(lemmas, [w.is_part for w in words], is_verbal, corpus.language):
        own = words[at].gap if slots[at] else gap
        words[at] = words[at]._replace(gap=own, is_any_determiner=is_any)
    own_words = identity.without_implied_article(words, corpus)
    return Pattern(tuple(words), _ends_in_free_verb(words, corpus), is_verbal, own_words=own_words)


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


def _word(
    written: str, lemma: str, corpus: Corpus, stars: int, placeholders: int, allowed: int
) -> PatternWord:
    found = corpus.vocabulary.find_lemma(lemma)
    if found == NOTHING:
        is_part = lemma not in (corpus.language.stop_words or ())
    else:
        is_part = corpus.vocabulary.is_content(found)
    gap = NO_GAP
    if stars or placeholders:
        stars = min(stars, _MOST_SLOTS_IN_A_ROW)
        gap = Gap.of_slots(min(stars + placeholders, _MOST_SLOTS_IN_A_ROW))
    allowed = min(max(allowed, _WEAKEST_BREAK), _STRONGEST_BREAK)
    is_exact = corpus.language.is_contraction(written)
    return PatternWord(written, lemma, found, is_part, gap, allowed, stars, is_exact)

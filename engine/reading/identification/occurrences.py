"""Where the expressions of a list, a dictionary or a corpus stand in a text."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.expressions.gaps import OBJECT
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.reading.identification.text import MODEL_LANGUAGE, IndexedText
from mwe_explorer.engine.reading.identification.verb_idioms.uses import verb_idiom_uses


class Evidence(Enum):
    """What speaks for a group of words, before its context is looked at."""

    LISTED = "the user lists it"
    SURE_ENTRY = "a dictionary has it, and its words hardly meet by chance: *kick the bucket*"
    LIKELY_ENTRY = "a dictionary has it, but it is short: *on edge*, *make good*"
    DOUBTFUL_ENTRY = "a dictionary has it, but its words often meet: *look up the road*, *at all*"
    STRONG_CANDIDATE = "it is among the corpus's very best candidates, and has two content words"
    CANDIDATE = "it is among the corpus's good candidates"
    WEAK_CANDIDATE = "it is a candidate, but with poor odds or one content word: *had to*"
    NONE = "only the model proposes it"
    AGAINST = "a dictionary has it as a name, but it lacks its capitals: *a white house*"


_ALWAYS_CAPITALISED = 0.9
_SURE, _LIKELY, _DOUBTFUL = 4, 3, 2  # of `_strength`
_EVIDENCE = {
    _SURE: Evidence.SURE_ENTRY,
    _LIKELY: Evidence.LIKELY_ENTRY,
    _DOUBTFUL: Evidence.DOUBTFUL_ENTRY,
}


@dataclass(frozen=True, slots=True)
class Occurrence:
    words: tuple[int, ...]
    """Its own, in the order of the text."""
    expression: str
    evidence: Evidence
    entry: DictionaryEntry | None = None
    is_name: bool = False

    @property
    def is_guess(self) -> bool:
        return self.evidence in (Evidence.NONE, Evidence.WEAK_CANDIDATE)


def occurrences_of(
    patterns: Mapping[str, Pattern], evidence: Evidence, text: IndexedText
) -> Iterator[Occurrence]:
    for expression, uses in zip(patterns, text.uses(list(patterns.values())), strict=True):
        yield from (Occurrence(words, expression, evidence) for words in uses)


def entry_occurrences(dictionaries: Dictionaries, text: IndexedText) -> list[Occurrence]:
    """Where several entries match the same words, the one that is closest to them stays."""
    forms: dict[Hashable, tuple[DictionaryEntry, Pattern]] = {}
    entries = dictionaries.possible(*map(text.names_in, text.sentences()))
    for entry in entries:
        if dictionaries.verb_idioms(entry):  # which are found by their grammar, below
            continue
        for cited in dictionaries.patterns(entry.expression):
            for form in _loosened(cited, text.language):
                shape = tuple((word.lemma, word.gap.slots, word.is_exact) for word in form.words)
                wording = (shape, tuple(word.written.lower() for word in form.parts))
                forms.setdefault(wording, (entry, form))
    found = text.uses([form for _, form in forms.values()])
    matches = [
        (_strength(form, words, text), words, entry, form)
        for (entry, form), uses in zip(forms.values(), found, strict=True)
        for words in uses
        if dictionaries.fits(entry, form, _cited_words(form, words, text))
        and not _is_in_longer_unit(form, words, text)
    ]
    closest = _verb_idiom_occurrences(entries, dictionaries, text)
    for strength, words, entry, form in sorted(matches, key=lambda match: -match[0]):
        is_phrasal = entry.kind == "phrasal verb" or _is_phrasal(form, text.language)
        if is_phrasal:
            strength = min(strength + 1, _LIKELY) if len(words) > 2 else _DOUBTFUL
        elif entry.kind == "binomial" and strength == len(words) == _LIKELY:
            strength = _SURE  # small words, all as cited: "out and about"
        if evidence := _evidence(strength, form, words, text, dictionaries.corpus):
            closest.setdefault(words, Occurrence(words, entry.expression, evidence, entry))
    return list(closest.values())


def _verb_idiom_occurrences(
    entries: Sequence[DictionaryEntry], dictionaries: Dictionaries, text: IndexedText
) -> dict[tuple[int, ...], Occurrence]:
    """Return the verb idioms by their words. *Darse cuenta* is closer than *dar cuenta*."""
    cited = [(entry, idiom) for entry in entries for idiom in dictionaries.verb_idioms(entry)]
    if not cited:
        return {}
    cited.sort(key=lambda pair: (-len(pair[1].pronouns), -len(pair[1].fixed)))
    found = verb_idiom_uses([idiom for _, idiom in cited], text)
    closest: dict[tuple[int, ...], Occurrence] = {}
    for (entry, idiom), uses in zip(cited, found, strict=True):
        content = sum(word.is_part for word in idiom.fixed)
        content += idiom.verb not in text.language.light_verbs
        for words in uses:
            evidence = _EVIDENCE[min(max(len(words) + content, _DOUBTFUL), _SURE)]
            closest.setdefault(words, Occurrence(words, entry.expression, evidence, entry))
    return closest


def _is_in_longer_unit(form: Pattern, words: tuple[int, ...], text: IndexedText) -> bool:
    """Tell whether a phrase ends inside a compound or a name: *d'après-guerre*, *di Punta Rasa*.
    In English, the model judges that."""
    if not text.language.moving_pronouns:
        return False
    last, cited = words[-1], form.words[-1]
    if text.tokens.breaks[last] == Break.HYPHEN:
        return True
    has_own_capital = cited.written.islower() and text.tokens.words[last].istitle()
    return has_own_capital and not text.capitalised[words[0]] and text.capitalised[last + 1]


def _cited_words(form: Pattern, words: tuple[int, ...], text: IndexedText) -> list[str]:
    """Return a use's words, without the articles that German patterns leave out."""
    optional = text.language.optional if len(words) > len(form.words) else ()
    return [text.tokens.words[at] for at in words if text.lemmas[at] not in optional]


def _evidence(
    strength: int, form: Pattern, words: tuple[int, ...], text: IndexedText, corpus: Corpus
) -> Evidence | None:
    capitals = text.capitalised[list(words)]
    if form.parts and not capitals.any() and _is_name(form, corpus):
        return Evidence.AGAINST
    if len(words) == 2 and capitals[1] and form.words[1].written.islower():
        strength = min(strength, _LIKELY)  # "Green Light Motors"
    return _EVIDENCE.get(min(strength, _SURE))


def _is_name(form: Pattern, corpus: Corpus) -> bool:
    """The corpus must agree, since a user may well type *Red Tape*."""
    if corpus.language.capitalises_nouns or not all(word.written.istitle() for word in form.parts):
        return False
    capitals = corpus.vocabulary.capitalised[corpus.spellings[find_uses(form, corpus).last]]
    return bool(capitals.sum() > _ALWAYS_CAPITALISED * len(capitals))


def _is_phrasal(form: Pattern, language: Language) -> bool:
    if language.code != MODEL_LANGUAGE:  # "Kopf hoch" is none
        return False
    verb, *rest = form.words
    can_be_verb = form.opens_with_verb or (verb.is_part and verb.written.lower() == verb.lemma)
    return can_be_verb and bool(rest) and all(w.lemma in language.adpositions for w in rest)


def _loosened(form: Pattern, language: Language) -> Iterator[Pattern]:
    """Looser than in a corpus, since the filter will judge: *turn the light off*, and *no piece
    of cake* for *a piece of cake*."""
    first, *rest = form.words
    if _is_phrasal(form, language) and rest[0].lemma in language.particles and len(rest) == 1:
        gap = max(rest[0].gap, OBJECT, key=lambda gap: gap.width)
        form = replace(form, words=(first, rest[0]._replace(gap=gap)), opens_with_verb=True)
    yield form
    if first.lemma in language.articles and len(form.parts) > 1 and not form.has_free_verb:
        yield Pattern(tuple(rest))


def _strength(form: Pattern, words: tuple[int, ...], text: IndexedText) -> int:
    """How unlikely a match is to be chance: a point for each word that is as cited, one more if
    it is a content word and no light verb, and one less for a gap that the citation lacks."""
    language = text.language
    if form.has_free_verb or len(words) != len(form.words):
        return len(form.words) + len(form.parts)
    strength = -any(
        b - a > 1 and not word.gap.slots
        for word, (a, b) in zip(form.words[1:], pairwise(words), strict=True)
    )
    for word, at in zip(form.words, words, strict=True):
        written = normal_form(text.tokens.words[at]).lower()
        if written == word.written.lower() or _may_vary(word, written, form, language):
            strength += 1 + (word.is_part and word.lemma not in language.light_verbs)
    return strength


def _may_vary(word: PatternWord, written: str, form: Pattern, language: Language) -> bool:
    """Verbs and compounds inflect, and possessives change. But *cold foot* is not *cold feet*,
    *in stores* is not *in store*, and *get some pictures* is not *get the picture*."""
    if word.lemma in (language.any_possessive, language.any_reflexive):
        return True
    if word.lemma == "a" and written == "an" and language.code == MODEL_LANGUAGE:
        return True  # "point an accusing finger"
    if form.opens_with_verb:
        return word is form.words[0]
    return word.is_part and len(form.parts) > 1 and written != word.lemma

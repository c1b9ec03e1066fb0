"""Making a candidate whole: it gets the words that nearly always go with it (*get wind of*), and
the forms that differ from it in nothing that matters (*as the case may/might be*)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import ne
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, paired, row_hashes, stretches, unpaired
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag, are_verbs
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.clauses import clause_words
from mwe_explorer.engine.expressions.discovery.proposals import MAX_LENGTH, MIN_USES, symbols_of
from mwe_explorer.engine.expressions.discovery.signals import Phrases, ids_of
from mwe_explorer.engine.expressions.matching import Match, Uses, find_all
from mwe_explorer.engine.expressions.pattern import Pattern, any_of, pattern_of

NEARLY_ALWAYS = 0.85

# The other cut-offs were chosen by reading the first candidates of six languages.
_OFTEN, _VERY_OFTEN = 1 / 3, 0.45
_MOST_PREPOSITIONS, _ONE_OF_A_FEW = 3, 0.2
_ENOUGH_FOR_TWO = 10  # uses; with fewer, two neighbours can have them all by chance
_STILL_MATCHED = 0.7
_LEAST_SHARE, _LEAST_USES = 0.1, 2  # of an alternative
_LIKE_ENDINGS = 0.15
_LINKS = WordClass.ARTICLE | WordClass.POSSESSIVE | WordClass.CONJUNCTION
"""None of these completes an expression, so the word beyond them is looked at."""
_MOST_LINKS = 2
_BEFORE, _AFTER = -1, +1

Run = list[int]
Additions = Iterator[tuple[int, list[Run]]]
"""The place of a pattern among some, and the lemmas of each of its longer forms."""


@dataclass(frozen=True)
class _Pieces:
    """Some patterns with a sample of their uses. What the completions share is worked out once."""

    patterns: Sequence[Pattern]
    phrases: Phrases
    symbols: Ints

    @classmethod
    def of(cls, matches: Sequence[Match], corpus: Corpus) -> Self:
        patterns = [pattern for pattern, _ in matches]
        return cls(patterns, Phrases.of(matches, corpus), symbols_of(corpus))

    @cached_property
    def before(self) -> "_Neighbours":
        return _Neighbours.of(self.phrases, self.symbols, _BEFORE)

    @cached_property
    def after(self) -> "_Neighbours":
        return _Neighbours.of(self.phrases, self.symbols, _AFTER)

    @cached_property
    def is_verbal(self) -> Mask:
        """The tags know *set foot* for a verb idiom, where the words alone do not."""
        phrases = self.phrases
        is_verb = are_verbs(phrases.corpus.tags.take(phrases.sample.first))
        return (phrases.share(is_verb) > 0.5) & ~phrases.has_free_verb


def made_whole(matches: Sequence[Match], corpus: Corpus) -> dict[int, Pattern]:
    """Return the whole expression for each match that is only a piece or one form of it."""
    wholes: dict[int, Match] = {}
    unsettled = dict(enumerate(matches))
    while unsettled:
        unsettled = _longer(unsettled, corpus)
        wholes |= unsettled
    plain = {
        row: match
        for row, match in (dict(enumerate(matches)) | wholes).items()
        if not match[0].alternatives
    }
    patterns = {row: pattern for row, (pattern, _) in wholes.items()}
    return patterns | _with_optional_preposition(plain, corpus) | _with_alternatives(plain, corpus)


def _longer(matches: dict[int, Match], corpus: Corpus) -> dict[int, Match]:
    """Return those that take a further word, with the uses that they then have."""
    rows = [row for row, (pattern, _) in matches.items() if not pattern.alternatives]
    pieces = _Pieces.of([matches[row] for row in rows], corpus)
    longer: dict[int, Pattern] = {}
    for additions in _COMPLETIONS:
        for at, runs in additions(pieces):
            if rows[at] not in longer and len(runs[0]) <= MAX_LENGTH:
                longer[rows[at]] = any_of([pattern_of(run, corpus) for run in runs])
    found = zip(longer.items(), find_all(list(longer.values()), corpus), strict=True)
    return {
        row: (pattern, uses)
        for (row, pattern), uses in found
        if len(pattern.words) > len(matches[row][0].words)
        and len(uses) >= max(MIN_USES, _STILL_MATCHED * len(matches[row][1]))
    }


def _word_after(pieces: _Pieces) -> Additions:
    patterns = pieces.patterns
    for at, added in pieces.after.constant():
        run, width = _run(patterns[at]), len(patterns[at].core)
        is_its_own_verb = patterns[at].has_free_verb and added[-1] == run[-1]
        if not is_its_own_verb:
            yield at, [[*run[:width], *added, *run[width:]]]


def _word_before(pieces: _Pieces) -> Additions:
    """A verb is cited without what grammar puts before it, and without its subject's name."""
    patterns, corpus = pieces.patterns, pieces.phrases.corpus
    of_grammar = ids_of(corpus.language.infinitive_markers | corpus.language.auxiliaries, corpus)
    for at, added in pieces.before.constant():
        is_outside = added[0] in of_grammar or corpus.vocabulary.is_content(added[0])
        if not (pieces.is_verbal[at] and is_outside):
            yield at, [[*added, *_run(patterns[at])]]


def _words_inside(pieces: _Pieces) -> Additions:
    """A gap that mostly holds the same words is none: *poner el cascabel al gato*."""
    patterns, phrases = pieces.patterns, pieces.phrases
    corpus, sample = phrases.corpus, phrases.sample
    lengths = sample.last - sample.first + 1
    has_gap = (lengths > phrases.lengths.take(sample.groups)) & (lengths <= MAX_LENGTH)
    runs = pieces.symbols.take(stretches(corpus.lemmas, sample.first[:, None], MAX_LENGTH))
    runs *= np.arange(MAX_LENGTH) < lengths[:, None]
    _, firsts, ids = np.unique(row_hashes(runs), return_index=True, return_inverse=True)
    commonest, shares = phrases.commonest(
        ids, has_gap & (np.count_nonzero(runs, axis=1) == lengths)
    )
    for at in np.flatnonzero(shares >= _STILL_MATCHED).tolist():
        run = list(filter(None, runs[firsts[commonest[at]]].tolist()))
        added = set(run) - set(_run(patterns[at]))
        if patterns[at].opens_with_verb and any(map(corpus.vocabulary.is_content, added)):
            yield at, [run]


def _either_after(pieces: _Pieces) -> Additions:
    """A verb idiom may go on with one of two prepositions (*lay hold of/on*) or, after a
    preposition, with one of two nouns: *set one's mind at rest/ease*."""
    patterns, after, is_verbal = pieces.patterns, pieces.after, pieces.is_verbal
    for at, added in after.either(after.are_tagged(Tag.ADP)):
        if is_verbal[at] and patterns[at].words[-1].is_part:
            yield at, [_run(patterns[at]) + each for each in added]
    for at, added in after.either(after.are_tagged(Tag.NOUN)):
        if is_verbal[at] and _is_preposition(patterns[at], -1, pieces.phrases.corpus):
            yield at, [_run(patterns[at]) + each for each in added]


def _either_before(pieces: _Pieces) -> Additions:
    """A phrase may need one of two verbs (*lasciare/piantare in asso*) or, where its verb is free,
    one of two prepositions: *auf/unter den Nägeln brennen*."""
    patterns, before, corpus = pieces.patterns, pieces.before, pieces.phrases.corpus
    has_free_verbs = corpus.language.has_free_verbs
    tags = [Tag.ADP] if has_free_verbs else [tag for tag in Tag if tag.universal == Tag.VERB]
    for at, added in before.either(before.are_tagged(*tags)):
        is_governed = _is_preposition(patterns[at], 0, corpus)
        # With no article between, two prepositions are likelier opposites: "in/außer Kraft setzen".
        needs_one = patterns[at].has_free_verb and not is_governed and len(added[0]) > 1
        if needs_one if has_free_verbs else is_governed:
            yield at, [each + _run(patterns[at]) for each in added]


def _is_preposition(pattern: Pattern, place: int, corpus: Corpus) -> bool:
    return pattern.words[place].lemma in corpus.language.prepositions


def _free_verb(pieces: _Pieces) -> Additions:
    """Where verbs move, one may belong to a phrase from anywhere in its clause: *im Regen stehen
    lassen*. A copula does so only if the phrase has no verb yet: *auf dem Holzweg sein*."""
    patterns, phrases = pieces.patterns, pieces.phrases
    corpus, sample = phrases.corpus, phrases.sample
    if not corpus.language.has_free_verbs:
        return
    clause = clause_words(sample.first, sample.last, corpus)
    is_verb = are_verbs(corpus.tags.take(clause.positions))
    of_uses = paired(clause.phrases, corpus.lemmas.take(clause.positions))[is_verb]
    uses, verbs = unpaired(np.unique(of_uses))
    pairs, counts = np.unique(paired(sample.groups.take(uses), verbs), return_counts=True)
    owners, verbs = unpaired(pairs)
    is_usual = counts >= NEARLY_ALWAYS * phrases.sizes.take(owners)
    copulas = ids_of(corpus.language.auxiliaries - corpus.language.modals, corpus)
    for at, verb in zip(owners[is_usual].tolist(), verbs[is_usual].tolist(), strict=True):
        run = _run(patterns[at])
        is_copula = verb in copulas and not patterns[at].has_free_verb
        if verb not in run and (is_copula or corpus.vocabulary.is_content(verb)):
            yield at, [[*run, verb]]


_COMPLETIONS = (_words_inside, _word_after, _word_before, _free_verb, _either_after, _either_before)
"""The first that has something to add to a pattern does so."""


@dataclass(frozen=True)
class _Neighbours:
    """What stands on one side of each sampled use: a word, and the links that lead up to it."""

    phrases: Phrases
    runs: Ints
    """The distinct ones, in the order of the text and filled up with NOTHING."""
    ids: Ints
    """Each use's row of `runs`."""
    positions: Ints
    is_there: Mask

    @classmethod
    def of(cls, phrases: Phrases, symbols: Ints, way: int) -> Self:
        corpus = phrases.corpus
        there = phrases.sample.last if way == _AFTER else phrases.sample.first
        is_there, goes_on = np.ones((2, len(there)), bool)
        positions, columns = there, []
        for _ in range(_MOST_LINKS + 1):
            is_joined = corpus.breaks.take(there - (way == _BEFORE)) <= Break.HYPHEN.value
            there = there + way
            words = symbols.take(corpus.lemmas.take(there))
            is_there &= ~goes_on | (is_joined & (words != NOTHING))
            columns.append(words * goes_on)
            positions = np.where(goes_on, there, positions)
            goes_on &= corpus.classes_at(there) & _LINKS.value > 0
        runs = np.column_stack(columns[::way])
        _, firsts, ids = np.unique(row_hashes(runs), return_index=True, return_inverse=True)
        return cls(phrases, runs[firsts], ids, positions, is_there & ~goes_on)

    def run(self, row: int) -> Run:
        return list(filter(None, self.runs[row].tolist()))

    def are_tagged(self, *tags: Tag) -> Mask:
        return self.is_there & np.isin(self.phrases.corpus.tags.take(self.positions), tags)

    def constant(self) -> Iterator[tuple[int, Run]]:
        """Yield the phrases that nearly always have the same neighbour, and that."""
        commonest, shares = self.phrases.commonest(self.ids, self.is_there)
        for at in np.flatnonzero(shares >= NEARLY_ALWAYS).tolist():
            yield at, self.run(commonest[at])

    def commonest(self, is_counted: Mask, most: int) -> tuple[Ints, Floats]:
        """Return each phrase's commonest neighbours and their shares, both as (phrases, most)."""
        found = []
        for _ in range(most):
            found.append(self.phrases.commonest(self.ids, is_counted))
            is_counted = is_counted & (self.ids != found[-1][0].take(self.phrases.sample.groups))
        rows, shares = zip(*found, strict=True)
        return np.column_stack(rows), np.column_stack(shares)

    def either(self, is_counted: Mask) -> Iterator[tuple[int, list[Run]]]:
        """Yield the phrases that nearly always have one of two like neighbours, and those."""
        rows, shares = self.commonest(is_counted, 2)
        has_two = (shares.sum(axis=1) >= NEARLY_ALWAYS) & (2 * shares[:, 1] >= shares[:, 0])
        for at in np.flatnonzero(has_two & (self.phrases.sizes >= _ENOUGH_FOR_TWO)).tolist():
            one, other = map(self.run, rows[at].tolist())
            if len(one) == len(other) and sum(map(ne, one, other)) == 1:
                yield at, [one, other]


def _with_optional_preposition(matches: dict[int, Match], corpus: Corpus) -> dict[int, Pattern]:
    """Return those that end in a content word, and often go on with a preposition of their own:
    *fall in love (with)*, *set foot (in/on)*, *in front (of)*."""
    rows = [
        row
        for row, (pattern, _) in matches.items()
        if pattern.words[-1].is_part and not pattern.has_free_verb
    ]
    pieces = _Pieces.of([matches[row] for row in rows], corpus)
    patterns, phrases = pieces.patterns, pieces.phrases
    after, language = pieces.after, corpus.language
    # "delle" is often tagged as a pronoun, and "de modo que" is "de modo" with its clause.
    links = ids_of(language.noun_links | language.subordinators, corpus)
    is_link = after.is_there & np.isin(corpus.lemmas.take(after.positions), links)
    is_next = after.positions == phrases.sample.last + 1
    is_governed = is_next & (after.are_tagged(Tag.ADP) | is_link)
    is_verbal = pieces.is_verbal
    is_adverbial = [
        _is_preposition(each, 0, corpus) or each.words[0].lemma == each.words[-1].lemma
        for each in patterns
    ]
    least = np.select([is_verbal, np.array(is_adverbial, bool)], [_OFTEN, _VERY_OFTEN], np.inf)
    least = np.maximum(least, (MIN_USES - 1) / phrases.sizes.clip(1))
    endings, shares = after.commonest(is_governed, _MOST_PREPOSITIONS)
    # A verb idiom with many uses may share them among a few prepositions, none of them usual.
    is_shared = is_verbal & (shares[:, 0] < least) & (phrases.sizes >= 2 * _ENOUGH_FOR_TWO)
    is_taken = shares >= np.where(is_shared, _ONE_OF_A_FEW, least)[:, None]
    is_taken[~is_shared, 1:] = False
    wholes = {}
    for at in np.flatnonzero((shares * is_taken).sum(axis=1) >= least).tolist():
        runs = (_run(patterns[at]) + after.run(each) for each in endings[at, is_taken[at]])
        wholes[rows[at]] = any_of([patterns[at], *(pattern_of(run, corpus) for run in runs)])
    return wholes


def _with_alternatives(matches: dict[int, Match], corpus: Corpus) -> dict[int, Pattern]:
    """Return those that the corpus also has with an interchangeable word."""
    sets = [ids_of(sorted(words), corpus) for words in corpus.language.interchangeable]
    fellows = {lemma: lemmas for lemmas in sets for lemma in lemmas}
    tried = [
        (row, form)
        for row, (pattern, _) in matches.items()
        for form in _other_forms(pattern, fellows, corpus)
    ]
    forms: dict[int, list[Match]] = {}
    for (row, form), uses in zip(tried, find_all([each for _, each in tried], corpus), strict=True):
        if _is_alternative((form, uses), matches[row], corpus):
            forms.setdefault(row, [matches[row]]).append((form, uses))
    return {row: any_of([form for form, _ in found]) for row, found in forms.items()}


def _other_forms(pattern: Pattern, fellows: dict[int, Run], corpus: Corpus) -> list[Pattern]:
    run = _run(pattern)
    places = [at for at, lemma in enumerate(run) if lemma in fellows]
    if not places:
        return []
    at = places[0]
    others = (lemma for lemma in fellows[run[at]] if lemma != run[at])
    return [pattern_of([*run[:at], other, *run[at + 1 :]], corpus) for other in others]


def _is_alternative(one: Match, other: Match, corpus: Corpus) -> bool:
    """Both must be in real use, and end a clause about as often, unlike *come on/upon*."""
    fewer, more = sorted([len(one[1]), len(other[1])])
    if fewer < max(_LEAST_USES, _LEAST_SHARE * (fewer + more)):
        return False
    if one[0].words[-1].lemma == other[0].words[-1].lemma:
        return True
    return abs(_ends_clause(one[1], corpus) - _ends_clause(other[1], corpus)) <= _LIKE_ENDINGS


def _ends_clause(uses: Uses, corpus: Corpus) -> float:
    return float(np.mean(corpus.breaks.take(uses.last) >= Break.CLAUSE.value))


def _run(pattern: Pattern) -> Run:
    return [word.id for word in pattern.words]

"""Where a workspace's expressions stand in a text that is not part of its corpus."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Mask
from mwe_explorer.engine.corpus.corpus import PADDING, Corpus, corpus_of
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import Tokens, tokenise
from mwe_explorer.engine.expressions.matching import Uses, find_uses
from mwe_explorer.engine.expressions.pattern import Pattern, pattern_of
from mwe_explorer.engine.workspace.scoring import Scorer

Span = tuple[int, int]

_LONE_RETURN = re.compile(r"\r(?!\n)")
_ALWAYS_CAPITALISED = 0.9


@dataclass(frozen=True, slots=True)
class Occurrence:
    expression: str
    candidate: int | None
    """Its row among the candidates, or None if it comes from the user's lists."""
    spans: tuple[Span, ...]
    """In code points and in order: one stretch, or more where a German verb stands apart."""
    words: frozenset[int]


@dataclass(frozen=True)
class _Text:
    tokens: Tokens
    corpus: Corpus
    lemma_ids: dict[str, int]

    def uses(self, pattern: Pattern) -> Uses:
        """The workspace has settled what the pattern's words are; only their ids differ here."""
        return find_uses(pattern.in_corpus(self.corpus), self.corpus)

    def occurrences(
        self, expression: str, candidate: int | None, uses: Uses
    ) -> Iterator[Occurrence]:
        starts, ends = self.tokens.starts, self.tokens.ends
        for words in (uses.positions - PADDING).tolist():
            moved = words[uses.core_width :]
            runs = sorted({(words[0], words[uses.core_width - 1]), *zip(moved, moved, strict=True)})
            spans = tuple((int(starts[first]), int(ends[last])) for first, last in _joined(runs))
            yield Occurrence(expression, candidate, spans, frozenset(words))


def search(text: str, listed: Iterable[str], scorer: Scorer) -> list[Occurrence]:
    """Every use of the `listed` expressions, and of the candidates that they leave room for."""
    tokens = tokenise(_LONE_RETURN.sub("\n", text))
    if not tokens.words:
        return []
    corpus = corpus_of(tokens, scorer.stored.corpus.language)
    indexed = _Text(tokens, corpus, {name: at for at, name in enumerate(corpus.vocabulary.lemmas)})
    by_key: dict[str, str] = {}
    for expression in listed:
        by_key.setdefault(scorer.pattern(expression).key, expression)
    found = [
        occurrence
        for expression in by_key.values()
        for pattern in [scorer.pattern(expression)]
        if all(word.lemma in indexed.lemma_ids for word in pattern.core)
        for occurrence in indexed.occurrences(expression, None, indexed.uses(pattern))
    ]
    taken = {word for occurrence in found for word in occurrence.words}
    for occurrence in _candidate_occurrences(indexed, scorer):
        if taken.isdisjoint(occurrence.words):
            taken |= occurrence.words
            found.append(occurrence)
    return sorted(found, key=lambda occurrence: (occurrence.spans[0][0], -occurrence.spans[-1][1]))


def _candidate_occurrences(text: _Text, scorer: Scorer) -> Iterator[Occurrence]:
    """In the order in which they claim their words: the longest, then the most tightly bound."""
    candidates, home = scorer.stored.candidates, scorer.stored.corpus
    possible = dict(_possible(candidates.keys, text))
    strength = np.nan_to_num(candidates.npmi)
    for row in sorted(possible, key=lambda row: (-len(possible[row]), -strength[row])):
        pattern = pattern_of([home.vocabulary.find_lemma(name) for name in possible[row]], home)
        uses = text.uses(pattern)
        if len(uses) and candidates.names[row]:
            # A white house is not the White House, but "cold war" may well be the Cold War.
            as_name = _capitalised(pattern, uses, text.corpus)
            if not as_name.all() and _is_always_capitalised(pattern, home):
                uses = uses[as_name]
        yield from text.occurrences(candidates.expressions[row], row, uses)


def _possible(keys: Iterable[str], text: _Text) -> Iterator[tuple[int, list[str]]]:
    """The rows and lemmas of the keys whose words share a clause: no others can match."""
    clauses, language = _clauses(text.corpus), text.corpus.language
    for row, key in enumerate(keys):
        lemmas = key.split(" ")
        if lemmas[0] not in clauses:
            continue
        # A verb that splits, as "abgeben" does in "gab ... ab", need not be there as a lemma.
        needed = lemmas[:-1] if language.separations(lemmas[-1]) else lemmas
        places = [clauses[lemma] for lemma in needed if lemma in clauses]
        if len(places) == len(needed) > 0 and set.intersection(*sorted(places, key=len)):
            yield row, lemmas


def _clauses(corpus: Corpus) -> dict[str, set[int]]:
    """For each lemma, the clauses with a word that can be read as it."""
    clause_of = np.r_[0, np.cumsum(corpus.breaks >= Break.CLAUSE)]
    return {
        lemma: set(clause_of[corpus.possible_positions(at)].tolist())
        for at, lemma in enumerate(corpus.vocabulary.lemmas)
    }


def _capitalised(pattern: Pattern, uses: Uses, corpus: Corpus) -> Mask:
    parts = [at for at, word in enumerate(pattern.core) if word.is_part]
    capitals = corpus.vocabulary.capitalised[corpus.spellings[uses.positions[:, parts]]]
    return np.asarray(capitals.all(axis=1))


def _is_always_capitalised(pattern: Pattern, corpus: Corpus) -> bool:
    capitalised = _capitalised(pattern, find_uses(pattern, corpus), corpus)
    return bool(capitalised.sum() >= _ALWAYS_CAPITALISED * len(capitalised))


def _joined(runs: list[Span]) -> list[Span]:
    """Runs of words in order, with those that touch made one."""
    joined = runs[:1]
    for first, last in runs[1:]:
        if first == joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], last)
        else:
            joined.append((first, last))
    return joined

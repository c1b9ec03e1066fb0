"""Which proposals are worth measuring, by the odds that a model of cheap signals gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.association import log_likelihood, npmi
from mwe_explorer.engine.expressions.discovery.proposals import FIRST, LAST, Proposals
from mwe_explorer.engine.expressions.discovery.run_counts import RunCounts
from mwe_explorer.engine.expressions.discovery.signals import ids_of
from mwe_explorer.engine.expressions.kinds import names_among

_HOPELESS = -6.5  # log odds; even a small corpus's quota is better left unfilled
_ENOUGH_TO_SHOW = 12  # uses; with fewer, a candidate has little evidence and must be likelier
_MOST_REPETITION = 0.3
_LARGEST_QUOTA = 150_000  # reached at 120M words
_NAMES_SHARE = 0.15
_COLLOCATIONS_SHARE = 0.07
_STRONG_NPMI = 0.33


@dataclass(frozen=True)
class Proposed:
    """What is kept of proposals once their occurrences are let go."""

    lemmas: Ints
    counts: Ints
    stem_shares: Floats
    """(n, 2): without the first word and without the last. NaN until `with_stem_shares`."""
    is_name: Mask
    log_odds: Floats

    @classmethod
    def of(cls, proposals: Proposals, log_odds: Floats) -> Self:
        """Keep the proposals that are neither hopeless nor boilerplate."""
        every = proposals.phrases
        keep = (log_odds > _HOPELESS) | (_strength(every.lemmas, every.counts, every.corpus) > 0)
        keep |= _has_name_particle(every.lemmas, every.corpus)
        keep[keep] = every.where(keep).repetition <= _MOST_REPETITION
        phrases = every.where(keep)
        is_known = proposals.edges[keep, None] == np.array([FIRST, LAST])
        shares = np.where(is_known, proposals.stem_shares[keep, None], np.nan)
        return cls(phrases.lemmas, phrases.counts, shares, names_among(phrases), log_odds[keep])

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in pieces]) for f in fields(cls)))

    def take(self, rows: Ints | Mask) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def runs(self) -> list[list[int]]:
        return [list(filter(None, run)) for run in self.lemmas.tolist()]


def quota(words: int) -> int:
    """How many candidates a corpus gets, names aside: 8,000 for 2M words, 25,000 for 13M."""
    return min(int(1.35 * words**0.6) + 200, _LARGEST_QUOTA)


def chosen_among(proposed: Proposed, corpus: Corpus) -> Ints:
    """The rows of the likeliest idioms and names, and of the strongest collocations."""
    promise = proposed.log_odds + np.log(np.minimum(proposed.counts, _ENOUGH_TO_SHOW))
    order = np.lexsort((row_hashes(proposed.lemmas), -promise))
    names, most = proposed.is_name[order], quota(corpus.size)
    hopeful = int(np.sum(proposed.log_odds[order[~names]] > _HOPELESS))
    idioms, others = np.split(order[~names], [min(most, hopeful)])
    strength = _strength(proposed.lemmas[others], proposed.counts[others], corpus)
    collocations = others[np.argsort(-strength, kind="stable")[: np.count_nonzero(strength)]]
    rows = np.r_[
        idioms,
        _best_names(order[names], proposed.lemmas, corpus)[: int(_NAMES_SHARE * most)],
        collocations[: int(_COLLOCATIONS_SHARE * most)],
    ]
    rows = rows[np.argsort(-proposed.counts[rows], kind="stable")]
    _, firsts = np.unique(
        row_hashes(_with_any_article(proposed.lemmas[rows], corpus)), return_index=True
    )
    chosen: Ints = rows[firsts]
    return chosen


def _best_names(rows: Ints, lemmas: Ints, corpus: Corpus) -> Ints:
    """Return the names that open with a content word, unlike *in Dresden*. Those with a particle
    come first, or a piece of them would stand alone."""
    rows = rows[lemmas[rows, 0] < corpus.vocabulary.content_end]
    best: Ints = rows[np.argsort(~_has_name_particle(lemmas[rows], corpus), kind="stable")]
    return best


def _has_name_particle(lemmas: Ints, corpus: Corpus) -> Mask:
    """Tell which are like *Leonardo da Vinci*. A particle that is also a preposition is no sign."""
    particles = ids_of(corpus.language.name_particles - corpus.language.prepositions, corpus)
    found: Mask = np.isin(lemmas[:, 1], particles) & (lemmas[:, 2] > 0) & (lemmas[:, 3] == 0)
    return found


def _strength(lemmas: Ints, counts: Ints, corpus: Corpus) -> Floats:
    """Return the log-likelihood of two content words that attract each other; 0 for other runs.

    *Apple pie* is no idiom, but belongs among the candidates as the other end of the scale.
    """
    pair = lemmas[:, :2]
    first, last = corpus.vocabulary.frequencies[pair].T
    is_pair = (pair.max(axis=1) < corpus.vocabulary.content_end) & (lemmas[:, 2] == 0)
    is_strong = is_pair & (npmi(counts, first, last, corpus.size) >= _STRONG_NPMI)
    return np.where(is_strong, log_likelihood(counts, first, last, corpus.size), 0)


def _with_any_article(lemmas: Ints, corpus: Corpus) -> Ints:
    """Return the runs with one mark for every article after a verb. Matching lets any determiner
    stand there, so *play a role* and *play the role* would have the same uses."""
    if not corpus.language.light_verbs:
        return lemmas
    is_verbal = corpus.vocabulary.verbs[lemmas[:, :1]]
    is_article = corpus.lemma_classes[lemmas] & WordClass.ARTICLE.value > 0
    return np.where(is_verbal & is_article, -1, lemmas)


def with_stem_shares(chosen: Proposed, runs: RunCounts, corpus: Corpus) -> Floats:
    """Return both stem shares, of which each proposal knows one."""
    looked_up = chosen.counts[:, None] / runs.of_stems(chosen.lemmas, corpus)
    return np.where(np.isnan(chosen.stem_shares), looked_up, chosen.stem_shares)

"""Which lines of a concordance are shown, and in what order."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.collocates import extent, filled_with, gap_words, neighbourhood
from mwe_explorer.engine.expressions.concordance import CONTEXT_WORDS, Concordance
from mwe_explorer.engine.expressions.matching import Uses, find_uses
from mwe_explorer.engine.expressions.pattern import parse

WORD_SORTS = ("L1", "L2", "L3", "R1", "R2", "R3")
MATCH, RANDOM = "match", "random"

_PLACE = re.compile(r"(l|r|left|right)[-_ ]?([1-9])|([1-9])(l|r)")
_SIDES = {"left": ("l1", "l2", "l3"), "right": ("r1", "r2", "r3")}
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_MATCH = 8
"""Words of a match that its sort looks at."""


@dataclass(frozen=True)
class Arrangement:
    """Lines are filtered, then sampled, then sorted. The default shows all, in corpus order."""

    sort: tuple[str, ...] = ()
    """Of `WORD_SORTS`, `left`, `right`, `match`, `random` and the fields. Ties go to the next."""
    context: str | None = None
    """A word or phrase, in any form, within `left` and `right` words; with both, in a gap too."""
    without: str | None = None
    left: int = CONTEXT_WORDS
    right: int = CONTEXT_WORDS
    filler: str | None = None
    """The very words in the gap `slot`, or in any gap."""
    slot: str | None = None
    sample: int | None = None
    seed: int = 0


def arranged(concordance: Concordance, how: Arrangement) -> Concordance:
    uses, corpus = concordance.uses, concordance.corpus
    if how.seed < 0 or (how.sample or 0) < 0:
        raise ExplorerError("A sample's size and its seed cannot be negative. Give 0 or more.")
    if how.filler is not None:
        uses = uses[filled_with(uses, corpus, how.filler, how.slot)]
    if how.context:
        uses = uses[_has_near(uses, corpus, how.context, how.left, how.right)]
    if how.without:
        uses = uses[~_has_near(uses, corpus, how.without, how.left, how.right)]
    random = np.random.default_rng(how.seed)
    if how.sample is not None and how.sample < len(uses):
        uses = uses[np.sort(random.choice(len(uses), how.sample, replace=False))]
    concordance = replace(concordance, uses=uses)
    names = [each for name in how.sort for each in _SIDES.get(name.lower(), [name])]
    keys = [key for name in names for key in _sort_keys(name, concordance, random)]
    return replace(concordance, uses=uses[np.lexsort(keys[::-1])]) if keys else concordance


def _has_near(uses: Uses, corpus: Corpus, phrase: str, left: int, right: int) -> Mask:
    """Whether `phrase` starts in each use's neighbourhood, or ends there."""
    pattern = parse(phrase, corpus)
    positions, inside = neighbourhood(uses, corpus, left, right)
    if left and right:
        inner, in_gap = gap_words(uses)
        positions, inside = np.hstack([positions, inner]), np.hstack([inside, in_gap])
    if len(pattern.words) == 1:
        # The likeliest reading alone, which is how collocates are counted.
        lemma = corpus.vocabulary.find_lemma(phrase.lower())
        lemma = lemma if corpus.vocabulary.counts[lemma] else pattern.words[0].id
        is_hit = corpus.lemmas.take(positions, mode="clip") == lemma
    else:
        found = find_uses(pattern, corpus)
        is_hit = np.isin(positions, np.r_[found.first, found.last])
    near: Mask = np.logical_or.reduce(is_hit & inside, axis=1)
    return near


def _sort_keys(name: str, concordance: Concordance, random: np.random.Generator) -> list[Ints]:
    uses, corpus = concordance.uses, concordance.corpus
    if name.lower() == RANDOM:
        return [random.permutation(len(uses))]
    first, last = extent(uses)
    if name.lower() == MATCH:
        span = first + np.arange(min((last - first).max(initial=0) + 1, _LONGEST_MATCH))[:, None]
        return list(_alphabetical(corpus.spellings.take(span) * (span <= last), corpus))
    if place := _PLACE.fullmatch(name.lower()):
        distance, is_left = int(place[2] or place[3]), (place[1] or place[4]).startswith("l")
        positions = first - distance if is_left else last + distance
        context = corpus.context_starts.searchsorted(first, "right")
        edge = corpus.context_starts.take(context - is_left)
        inside = positions >= edge if is_left else positions < edge
        return [_alphabetical(corpus.spellings.take(positions) * inside, corpus)]
    try:
        field = concordance.fields[name]
    except ExplorerError as error:
        others = ", ".join([*WORD_SORTS, MATCH, RANDOM])
        raise ExplorerError(f"Sort by {others} or a field. {error}") from None
    return [field.codes.take(corpus.documents_of(first))]


def _alphabetical(spellings: Ints, corpus: Corpus) -> Ints:
    """Each spelling's rank among those given, whatever its case; no word at all comes first.

    Ranks are of the smallest type that holds them, since numpy sorts two-byte keys by radix.
    """
    present = np.zeros(len(corpus.vocabulary.spellings), bool)
    present[spellings] = True
    text = "\n".join(corpus.vocabulary.spellings.where(present))
    folded = re.sub(r"\t.*", "", text).casefold()  # less any lemma that the file gave
    words = folded.split("\n")
    if not folded.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", folded)).split("\n")
        words = [f"{plain} {word}" for plain, word in zip(bare, words, strict=True)]
    rank_of = {word: rank for rank, word in enumerate(dict.fromkeys(sorted(words)))}
    ranks = np.zeros(len(present), np.min_scalar_type(len(words)))
    ranks[present] = [rank_of[word] for word in words] if present.any() else []
    return ranks.take(spellings)

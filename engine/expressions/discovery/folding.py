"""One row for one idiom: dropping the candidates that are a piece, a variant or a mere context
of another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.languages import Language

_SAME_USES = 0.7
_A_FEW = 0.12
_OWN_USES = 15
_USUAL_VERB = 0.15
_WITH_ITS_VERBS = 0.6
_UNLIKELY, _CLEARLY = -3.0, 2.0  # log odds

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Candidate:
    row: int
    key: Key
    uses: int
    log_odds: float
    is_verbal: bool


def folded(
    keys: Sequence[str], counts: Ints, log_odds: Floats, is_verbal: Mask, language: Language
) -> Mask:
    """Which candidates need no row of their own."""
    words = [tuple(key.split(" ")) for key in keys]
    columns = range(len(keys)), words, counts.tolist(), log_odds.tolist(), is_verbal.tolist()
    by_key = {each.key: each for each in map(_Candidate, *columns)}
    losers = list(_cores_of_verb_idioms(by_key, language))
    for longer in by_key.values():
        for piece in filter(None, map(by_key.get, _pieces(longer.key))):
            if longer.uses >= _SAME_USES * piece.uses:
                losers += _loser(longer, piece, language)
            elif _is_mere_context(longer, piece, language):
                losers.append(longer)
        for plain in filter(None, map(by_key.get, _plainer(longer, language))):
            if longer.uses >= _SAME_USES * plain.uses:
                losers.append(plain)
            elif longer.log_odds < plain.log_odds:
                losers.append(longer)
    return np.isin(np.arange(len(keys)), [each.row for each in losers])


def _loser(longer: _Candidate, piece: _Candidate, language: Language) -> list[_Candidate]:
    """Return which of two candidates with much the same uses is to go, if either is."""
    last, apart = longer.key[-1], piece.uses - longer.uses
    if language.has_free_verbs and longer.is_verbal and not piece.is_verbal:
        verb_belongs = last not in language.auxiliaries or longer.log_odds > piece.log_odds
        return [piece if verb_belongs else longer]
    if piece.key[0] in language.name_particles - language.prepositions:
        return [piece]
    # "pave the way" is whole without its "for", as "put an end" is not without its "to".
    is_governed = last in language.prepositions and last not in language.noun_links
    is_whole = longer.key[:-1] == piece.key and piece.key[-2] in language.definite_articles
    if longer.is_verbal and is_governed and is_whole:
        return [longer]
    if apart <= _A_FEW * piece.uses:
        return [piece if longer.log_odds > piece.log_odds - _CLEARLY else longer]
    if apart >= _OWN_USES and min(longer.log_odds, piece.log_odds) > _UNLIKELY:
        return []  # "as well" lives beside "as well as"
    return [piece if longer.log_odds > piece.log_odds else longer]


def _is_mere_context(longer: _Candidate, piece: _Candidate, language: Language) -> bool:
    """Tell whether the longer only adds what stands beside the piece, as *red tape was* does.
    *Put up with* does not: it may be less likely than *put up*, and still an idiom."""
    if piece.log_odds < max(longer.log_odds, _UNLIKELY + 1):
        return False
    if longer.log_odds < _UNLIKELY:
        return True
    added, stop_words = set(longer.key) - set(piece.key), language.stop_words or frozenset()
    adds_little = added <= stop_words and added.isdisjoint(language.adpositions)
    return adds_little and longer.log_odds < piece.log_odds - 1


def _cores_of_verb_idioms(
    by_key: dict[Key, _Candidate], language: Language
) -> Iterator[_Candidate]:
    """Yield the phrases that mostly come with one of a few verbs, though with no one of them
    mostly: *unter die Räder*, with *kommen* or *geraten*."""
    with_verbs: Counter[Key] = Counter()
    for each in by_key.values() if language.has_free_verbs else ():
        core = by_key.get(each.key[:-1])
        is_full_verb = each.is_verbal and each.key[-1] not in language.auxiliaries
        if core and is_full_verb and each.uses >= _USUAL_VERB * core.uses:
            with_verbs[core.key] += each.uses
    return (
        by_key[key]
        for key, uses in with_verbs.items()
        if uses >= _WITH_ITS_VERBS * by_key[key].uses
    )


def _pieces(key: Key) -> Iterator[Key]:
    """Yield every shorter run of two or more of its words."""
    for start in range(len(key) - 1):
        for end in range(start + 2, len(key) + 1):
            if end - start < len(key):
                yield key[start:end]


def _plainer(candidate: _Candidate, language: Language) -> Iterator[Key]:
    """A verb idiom without a word that matching lets into it anyway: *play a (key) role*."""
    key = candidate.key
    for at in range(1, len(key) - 1) if candidate.is_verbal else ():
        if key[at] in language.articles or key[at] in language.adpositions:
            continue
        if key[at] == language.any_possessive:
            yield from ((*key[:at], article, *key[at + 1 :]) for article in language.articles)
        else:
            yield key[:at] + key[at + 1 :]

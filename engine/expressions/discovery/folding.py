"""One row for one idiom: dropping the candidates that are a piece, a variant or a mere context
of another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.whole_forms import forms_in, pieces_of

# All were chosen by reading the first candidates of six languages.
_SAME_USES, _NEARLY_ALL = 0.7, 0.85
_A_FEW = 0.12
_OWN_USES = 15
_USUAL_CONTEXT = 0.15
_WITH_ITS_VERBS = 0.6
_UNLIKELY, _CLEARLY = -3.0, 2.0  # log odds

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Candidate:
    """One form of a row. It has the uses of all the row's forms."""

    row: int
    key: Key
    uses: int
    log_odds: float
    is_verbal: bool


def folded(
    keys: Sequence[str], counts: Ints, log_odds: Floats, is_verbal: Mask, language: Language
) -> Mask:
    """Which candidates need no row of their own."""
    by_key: dict[Key, _Candidate] = {}
    losers = []
    rows = zip(
        range(len(keys)), keys, counts.tolist(), log_odds.tolist(), is_verbal.tolist(), strict=True
    )
    # Of two rows that share a form, the one with more uses or more forms keeps it.
    for row, key, *figures in sorted(rows, key=lambda each: (-each[2], -len(each[1]))):
        forms = [_Candidate(row, tuple(form.split(" ")), *figures) for form in forms_in(key)]
        if any(form.key in by_key for form in forms):
            losers.append(forms[0])
        else:
            by_key.update((form.key, form) for form in forms)
    nested = [
        (longer, piece)
        for longer in by_key.values()
        for piece in filter(None, map(by_key.get, pieces_of(longer.key)))
        if piece.row != longer.row
    ]
    for longer, piece in nested:
        if _adds_implied_reflexive(longer, piece, language):
            losers.append(longer)
        elif longer.uses >= _SAME_USES * piece.uses:
            losers += _loser(longer, piece, language)
        elif _is_mere_context(longer, piece, language):
            losers.append(longer)
    for longer in by_key.values():
        for plain in filter(None, map(by_key.get, _plainer(longer, language))):
            if longer.uses >= _SAME_USES * plain.uses:
                losers.append(plain)
            elif longer.log_odds < plain.log_odds:
                losers.append(longer)
            elif 2 * longer.uses >= plain.uses:
                losers.append(plain)
    lost = {each.row for each in losers}
    losers += _shared_pieces([pair for pair in nested if pair[0].row not in lost], language)
    return np.isin(np.arange(len(keys)), [each.row for each in losers])


def _adds_implied_reflexive(longer: _Candidate, piece: _Candidate, language: Language) -> bool:
    """*Se daba cuenta* is a use of *darse cuenta*, whose key has no reflexive."""
    is_implied = bool(language.clitics) and not language.joins_reflexives
    return is_implied and piece.is_verbal and longer.key == (language.any_reflexive, *piece.key)


def _loser(longer: _Candidate, piece: _Candidate, language: Language) -> list[_Candidate]:
    """Return which of two candidates with much the same uses is to go, if either is."""
    last, apart = longer.key[-1], piece.uses - longer.uses
    if language.has_free_verbs and longer.is_verbal and not piece.is_verbal:
        is_copula = last not in language.modals and longer.log_odds > piece.log_odds
        return [piece if is_copula or last not in language.auxiliaries else longer]
    if piece.key[0] in language.name_particles - language.prepositions:
        return [piece]
    added = set(longer.key) - set(piece.key)
    if added and added <= language.auxiliaries | language.subjects | language.conjunctions:
        stands_alone = _has_parts(piece, language) or piece.log_odds > longer.log_odds
        return [longer if stands_alone else piece]  # "and so on" is whole
    if longer.uses >= _NEARLY_ALL * piece.uses >= _OWN_USES:
        return [piece]
    takes_complement = longer.key[:-1] == piece.key and last in (language.stop_words or ())
    if apart <= _A_FEW * piece.uses or longer.is_verbal or not takes_complement:
        return [piece if longer.log_odds > piece.log_odds - _CLEARLY else longer]
    if apart >= _OWN_USES and min(longer.log_odds, piece.log_odds) > _UNLIKELY:
        return []  # "as well" lives beside "as well as"
    return [piece if longer.log_odds > piece.log_odds else longer]


def _is_mere_context(longer: _Candidate, piece: _Candidate, language: Language) -> bool:
    """Tell whether the longer only adds what stands beside the piece, as *red tape was* does.
    *Put up with* does not: it may be less likely than *put up*, and still an idiom."""
    added, stop_words = set(longer.key) - set(piece.key), language.stop_words or frozenset()
    adds_little = added <= stop_words and added.isdisjoint(language.adpositions)
    has_parts = _has_parts(piece, language)
    adds_grammar = added and added <= language.auxiliaries | language.subjects
    if has_parts and adds_grammar and not language.has_free_verbs:
        return True
    if piece.log_odds < max(longer.log_odds, _UNLIKELY + 1):
        return False
    if longer.log_odds < _UNLIKELY:
        return adds_little or longer.uses < max(_USUAL_CONTEXT * piece.uses, 2 * MIN_USES)
    is_governing = piece.is_verbal and piece.key[-1] not in stop_words
    if is_governing and longer.key[:-1] == piece.key and longer.key[-1] in language.prepositions:
        return True  # "take place in"
    is_less_likely = longer.log_odds < piece.log_odds - 1
    return adds_little and is_less_likely and (has_parts or longer.log_odds < _UNLIKELY + 1)


def _shared_pieces(
    nested: list[tuple[_Candidate, _Candidate]], language: Language
) -> Iterator[_Candidate]:
    """Yield what mostly stands inside one of two others (*à peu* in *peu à peu* and *à peu près*),
    or with one of a few verbs: *unter die Räder* with *kommen* or *geraten*."""
    inside: dict[_Candidate, list[int]] = defaultdict(list)
    with_verbs: Counter[_Candidate] = Counter()
    for longer, piece in {(each.row, piece): (each, piece) for each, piece in nested}.values():
        if longer.uses < _USUAL_CONTEXT * piece.uses:
            continue
        adds_last = longer.key[:-1] == piece.key
        if language.has_free_verbs and adds_last and longer.is_verbal:
            with_verbs[piece] += longer.uses * (longer.key[-1] not in language.auxiliaries)
        elif longer.log_odds > _UNLIKELY and not (adds_last and _is_link(longer.key[-1], language)):
            inside[piece].append(longer.uses * list(pieces_of(longer.key)).count(piece.key))
    for piece, counts in inside.items():
        if sum(sorted(counts)[-2:]) >= _SAME_USES * piece.uses:
            yield piece
    yield from (piece for piece, uses in with_verbs.items() if uses >= _WITH_ITS_VERBS * piece.uses)


def _has_parts(candidate: _Candidate, language: Language) -> bool:
    return len(set(candidate.key).difference(language.stop_words or ())) > 1


def _is_link(lemma: str, language: Language) -> bool:
    links = language.adpositions, language.conjunctions, language.subordinators, language.equatives
    return any(lemma in words for words in links)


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

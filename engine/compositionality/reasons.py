"""What a score of `learned` rests on, as counts that anybody can check in the concordance."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.compositionality.control import ControlCurve
from mwe_explorer.engine.compositionality.learned import cosine_terms, margins_of
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.ranker import ranker
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.expressions.discovery.signals import Signals
from mwe_explorer.engine.expressions.kinds import KINDS, NO_KIND
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.layers import input_table
from mwe_explorer.engine.plurals import counted

_NOTABLE_SHARE = 0.3
_COMMON_USES = 15


@dataclass(frozen=True)
class Signal:
    name: str
    finding: str
    effect: float
    """On the log odds of being an idiom, against a candidate that is average in this respect."""


def reasons_for(
    pattern: Pattern,
    uses: Uses,
    measures: Measures,
    signals: Signals,
    corpus: Corpus,
    controls: ControlCurve | None,
) -> list[Signal]:
    """Explain the one expression of `measures`: the weightiest finding first.

    The effects add up to its margin, so their sum is positive if it is flagged by default. An
    effect that no one count accounts for is part of the `prior`.
    """
    margin = margins_of(measures, controls, ranker()).item()
    if measures.names[0]:
        capitalised = corpus.vocabulary.capitalised[corpus.spellings[uses.last]].sum()
        finding = f"a name: it has capitals in {_of_uses(capitalised, uses)}"
        return [Signal("capitals", finding, round(margin, 3))]
    of_cosine = (cosine_terms(measures, controls) @ ranker().cosine_weights).item()
    found = [
        Signal("company", _cosine(measures, controls), round(of_cosine, 3)),
        Signal("attraction", _rarest_word(pattern, uses, corpus), _effect("attraction", signals)),
        Signal("gaps", _gaps(pattern, uses), _effect("gaps", signals)),
    ]
    one_sided = {side: _beside(side, uses, corpus) for side in ("before", "after")}
    one_sided["frequency"] = _frequency(uses, measures)
    for name, (finding, suggests_an_idiom) in one_sided.items():
        effect = _effect(name, signals)
        if suggests_an_idiom == (effect > 0):
            found.append(Signal(name, finding, effect))
    kind = "phrase" if measures.kinds[0] == NO_KIND else KINDS[measures.kinds[0]]
    rest = margin - sum(signal.effect for signal in found)
    found.append(Signal("prior", f"its make-up as a {kind}, and other signs", round(rest, 3)))
    return sorted(found, key=lambda signal: -abs(signal.effect))


def _effect(name: str, signals: Signals) -> float:
    """Say what the network's odds would lose if a group of signals were average."""
    without = signals | {name: [np.array([np.nan])] * len(signals[name])}
    as_it_is, if_average = (ranker().set_phrase_odds(input_table(s)) for s in (signals, without))
    return round((as_it_is - if_average).item(), 3)


def _cosine(measures: Measures, controls: ControlCurve | None) -> str:
    cosine = float(measures.composed[0])
    if np.isnan(cosine):
        return "it has no cosine to go by"
    if controls and (control := controls.at(int(measures.unrepeated[0]))):
        span = f"{control.low:z.2f} to {control.high:z.2f}"
        return f"cosine {cosine:z.2f}; free phrases this common have {span}"
    return f"cosine {cosine:z.2f}; too few free phrases are this common"


def _rarest_word(pattern: Pattern, uses: Uses, corpus: Corpus) -> str:
    frequencies = corpus.vocabulary.frequencies
    rarest = min(pattern.parts or pattern.words, key=lambda word: frequencies[word.id])
    # A use may hold the word in another reading, which the word's own count leaves out.
    total = max(int(frequencies[rarest.id]), len(uses))
    return f"it has {len(uses):,} of the {counted(total, 'use')} of “{corpus.headword(rarest.id)}”"


def _frequency(uses: Uses, measures: Measures) -> tuple[str, bool]:
    """Give its counts, and whether it is common."""
    unrepeated = int(measures.unrepeated[0])
    repeats = len(uses) - unrepeated
    is_common = unrepeated >= _COMMON_USES
    counts = f"{counted(len(uses), 'use')} in {counted(int(measures.documents[0]), 'document')}"
    repeated = f", {repeats:,} repeated" if repeats else ""
    return f"it is {'common' if is_common else 'rare'}: {counts}{repeated}", is_common


def _gaps(pattern: Pattern, uses: Uses) -> str:
    unbroken = int(np.sum(uses.last - uses.first < len(pattern.core)))
    where = "its phrase has no gap" if pattern.has_free_verb else "no word comes between"
    if 2 * unbroken >= len(uses):
        return f"{where} in {_of_uses(unbroken, uses)}"
    return f"other words come between in {_of_uses(len(uses) - unbroken, uses)}"


def _beside(side: str, uses: Uses, corpus: Corpus) -> tuple[str, bool]:
    """Name what mostly stands on one side: a word, the clause's edge, or nothing in particular.
    With that comes whether it suggests that the expression is whole on that side."""
    is_after = side == "after"
    positions = uses.last + 1 if is_after else uses.first - 1
    is_joined = corpus.breaks[positions - is_after] < Break.CLAUSE.value
    lemmas, counts = np.unique(corpus.lemmas[positions[is_joined]], return_counts=True)
    at_edge, most = int(np.sum(~is_joined)), int(counts.max(initial=0))
    whole = "it ends freely" if is_after else "it starts freely"
    if max(at_edge, most) < _NOTABLE_SHARE * len(uses):
        return f"{whole}: {len(lemmas):,} different words come {side} it", True
    if at_edge >= most:
        return f"{whole}: at a pause in {_of_uses(at_edge, uses)}", True
    word = corpus.headword(int(lemmas[counts.argmax()]))
    return f"it may be a piece: “{word}” comes {side} it in {most:,} of {len(uses):,}", False


def _of_uses(count: int, uses: Uses) -> str:
    return f"{count:,} of {counted(len(uses), 'use')}"

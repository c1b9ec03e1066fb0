"""What a workspace has to look for in a text: the user's lists, dictionaries and candidates."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.entries.gloss import Glosses
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.whole_forms import forms_in
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.labels.use_judge import UseJudge
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.reading.findings import Use
from mwe_explorer.engine.reading.identification.model import judge
from mwe_explorer.engine.reading.identification.occurrences import (
    Evidence,
    Occurrence,
    entry_occurrences,
    occurrences_of,
)
from mwe_explorer.engine.reading.identification.selection import select
from mwe_explorer.engine.reading.identification.text import MODEL_LANGUAGE, IndexedText

# Chosen by reading the demo's and the Bundestag's candidates at each level.
_POOR_ODDS = -4.0
_GOOD_ODDS = -2.5
_STRONG_ODDS = -1.0
_FEW = 100
_EARLY = 1000
"""This many of the best candidates are looked for whatever their odds, which a small corpus
keeps low. Only those with over two words and poor odds are left out."""


@dataclass(frozen=True)
class Resources:
    """What a workspace knows, which a text is read with."""

    scorer: Scorer
    dictionaries: Dictionaries
    own_list: Sequence[str]
    gold: Gold
    glosses: Glosses
    judge: UseJudge
    encoder: Encoder | None


def identify(
    text: str, expressions: Iterable[str], resources: Resources
) -> Iterator[tuple[Occurrence, Use]]:
    """Give each use in the order of the text, as yet without a label."""
    language = resources.scorer.corpus.language
    given = list(expressions)
    corrected = resources.glosses.corrected()
    keys = resources.scorer.candidates.keys
    good = [row for row in _good_candidates(resources.scorer) if keys[row] not in corrected]
    for piece in IndexedText.of(text, language).pieces():
        listed = occurrences_of(_listed(given, piece, resources), Evidence.LISTED, piece)
        entries = entry_occurrences(resources.dictionaries, piece)
        candidates = list(_candidate_occurrences(good, piece, resources.scorer))
        judgements = judge(piece, entries, candidates, resources.encoder)
        for each in select([*listed, *entries, *candidates], judgements, piece):
            parts = tuple(piece.span(word, word) for word in each.words)
            yield each, Use(parts, piece.runs(each.words), piece.sentence_around(each.words[0]))


def _listed(
    expressions: Iterable[str], text: IndexedText, resources: Resources
) -> Mapping[str, Pattern]:
    """Return what the user has listed, labelled or corrected, each in its first spelling.

    The free phrases of the demo's gold are left out, since the user did not ask for them.
    """
    gold, scorer = resources.gold, resources.scorer
    entries, could_occur = gold.by_key, _key_test(text)
    # A long gold list is sifted by its keys, since parsing all of it would take seconds.
    items = [entries[key] for key in entries if could_occur(key)]
    judged = [
        item.judgement.expression
        for item in items
        if item.judgement.idiomatic or item.origin != "list" or not gold.is_shipped
    ]
    taught = [use.expression for use in resources.judge.labels.labelled()]
    corrected = resources.glosses.corrected()
    drafted = [draft.expression for draft in corrected.values()]
    by_own_key: dict[str, str] = {}
    for expression in (*expressions, *resources.own_list):
        by_own_key.setdefault(scorer.own_key(expression), expression)
    for expression in map(scorer.whole, (*judged, *taught, *drafted)):
        by_own_key.setdefault(scorer.own_key(expression), expression)
    searched: dict[str, tuple[str, Pattern]] = {}
    for expression in by_own_key.values():
        draft = corrected.get(scorer.key(expression))
        pattern = scorer.pattern(draft.headword if draft else expression)
        searched.setdefault(pattern.key, (expression, pattern))
    return dict(searched.values())


def _key_test(text: IndexedText) -> Callable[[str], bool]:
    """Make a quick test that rules out a key if the text lacks one of its content words."""
    language = text.language
    present = {*text.corpus.vocabulary.lemmas, *(language.stop_words or ()), *language.optional}

    @cache
    def is_there(lemma: str) -> bool:
        # A verb that splits, as "abgeben" does in "gab ... ab", need not be there as a lemma.
        return lemma in present or not lemma.isalpha() or bool(language.separations(lemma))

    return lambda key: any(all(map(is_there, form.split())) for form in forms_in(key))


def _good_candidates(scorer: Scorer) -> list[int]:
    """Their rows, the best first."""
    candidates = scorer.candidates
    order = np.argsort(-candidates.log_odds)
    odds, is_early = candidates.log_odds[order], np.arange(len(order)) < _EARLY
    is_poor = (odds < _POOR_ODDS) & (candidates.lengths[order] > 2)
    is_good = (odds > _GOOD_ODDS) | (is_early & ~is_poor)
    if scorer.corpus.language.code != MODEL_LANGUAGE:  # which finds names by itself
        is_good |= candidates.names[order]
    rows: list[int] = order[is_good].tolist()
    return rows


def _candidate_occurrences(
    rows: list[int], text: IndexedText, scorer: Scorer
) -> Iterator[Occurrence]:
    candidates, could_occur = scorer.candidates, _key_test(text)
    row_of = {candidates.expressions[r]: r for r in rows if could_occur(candidates.keys[r])}
    patterns = {expression: scorer.pattern(expression) for expression in row_of}
    for each in occurrences_of(patterns, Evidence.CANDIDATE, text):
        row, has_content = row_of[each.expression], len(patterns[each.expression].parts) > 1
        if candidates.names[row]:
            if text.capitalised[[each.words[0], each.words[-1]]].all():  # not "a white house"
                yield replace(each, is_name=True)
        elif has_content and candidates.log_odds[row] > _STRONG_ODDS:
            yield replace(each, evidence=Evidence.STRONG_CANDIDATE)
        # With no filter to judge them, many phrases of small words would mark half the text.
        elif has_content or text.language.code == MODEL_LANGUAGE or len(candidates) < _FEW:
            yield each

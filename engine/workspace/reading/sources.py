"""What a workspace has to look for in a text: the user's lists, dictionaries and candidates."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.identification.model import judge
from mwe_explorer.engine.identification.occurrences import (
    Evidence,
    Occurrence,
    entry_occurrences,
    occurrences_of,
)
from mwe_explorer.engine.identification.selection import select
from mwe_explorer.engine.identification.text import IndexedText
from mwe_explorer.engine.workspace.reading.findings import Use

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace

_GOOD_SHARE = 0.1


def identify(
    text: str, expressions: Iterable[str], workspace: "Workspace"
) -> Iterator[tuple[Occurrence, Use]]:
    """Each use in the order of the text, as yet without a label."""
    language = workspace.stored.corpus.language
    given, candidates = list(expressions), _good_candidates(workspace)
    for piece in IndexedText.of(text, language).pieces():
        entries = entry_occurrences(workspace.dictionary, piece)
        known = [
            *occurrences_of(_listed(given, piece, workspace), Evidence.LISTED, piece),
            *entries,
            *_candidate_occurrences(candidates, piece, workspace),
        ]
        places = [entry.words for entry in entries]
        judgements = judge(piece, places, workspace.encoder) if language.code == "en" else None
        for each in select(known, judgements, piece):
            parts = tuple(piece.span(word, word) for word in each.words)
            yield each, Use(parts, piece.runs(each.words), piece.sentence_around(each.words[0]))


def _listed(
    expressions: Iterable[str], text: IndexedText, workspace: "Workspace"
) -> Mapping[str, Pattern]:
    """Each in its first spelling. The demo's compositional gold is nobody's list."""
    gold, scorer = workspace.gold, workspace.scorer
    entries, could_occur = gold.entries, _key_test(text)
    # A long gold list is sifted by its keys, since parsing all of it would take seconds.
    items = [entries[key] for key in entries if could_occur(key)]
    judged = [
        item.judgement.expression
        for item in items
        if item.judgement.idiomatic or item.origin != "list" or not gold.is_shipped
    ]
    taught = [use.expression for use in workspace.uses.labels.labelled()]
    by_key: dict[str, str] = {}
    for expression in (*expressions, *workspace.listed(), *judged, *taught):
        by_key.setdefault(scorer.key(expression), expression)
    return {expression: scorer.pattern(expression) for expression in by_key.values()}


def _key_test(text: IndexedText) -> Callable[[str], bool]:
    """False for a key with a content word that the text lacks."""
    language = text.language
    present = {*text.corpus.vocabulary.lemmas, *(language.stop_words or ()), *language.optional}

    @cache
    def is_there(lemma: str) -> bool:
        # A verb that splits, as "abgeben" does in "gab ... ab", need not be there as a lemma.
        return lemma in present or not lemma.isalpha() or bool(language.separations(lemma))

    return lambda key: any(all(map(is_there, form.split())) for form in key.split(" | "))


def _good_candidates(workspace: "Workspace") -> list[int]:
    """Their rows, the best first."""
    scores = workspace.scorer.candidate_scores("association")
    rows: list[int] = np.argsort(scores)[: int(_GOOD_SHARE * len(scores))].tolist()
    return rows


def _candidate_occurrences(
    rows: list[int], text: IndexedText, workspace: "Workspace"
) -> Iterator[Occurrence]:
    candidates, could_occur = workspace.stored.candidates, _key_test(text)
    rows = [row for row in rows if could_occur(candidates.keys[row])]
    is_name = {candidates.expressions[row]: candidates.names[row] for row in rows}
    patterns = {expression: workspace.scorer.pattern(expression) for expression in is_name}
    for each in occurrences_of(patterns, Evidence.CANDIDATE, text):
        if not is_name[each.expression]:
            yield each
        elif text.capitalised[[each.words[0], each.words[-1]]].all():  # not "a white house"
            yield replace(each, is_name=True)

"""Keeping what a user said of two spellings that formats 1 and 2 took for two expressions.

A later edit replaces an earlier one of the same expression. But whoever labelled both *cut off* and
*cutting off* did not mean to replace anything. So, once, further edits bring the earlier ones back.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import TypeVar

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.entries.drafts import Draft
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.storage.edits import Edit, EntryEdit, LabelEdit
from mwe_explorer.engine.storage.store import Store

_NOBODY = ""
"""The labeller of an edit that is nobody's to undo."""
_Edit = TypeVar("_Edit", bound=LabelEdit | EntryEdit)


def keep_merged_spellings(store: Store, log: EditLog, scorer: Scorer) -> None:
    if not store.has_unmerged_edits():
        return
    edits = list(log.edits.values())
    labels = [each for each in edits if isinstance(each, LabelEdit) and not each.is_skip]
    restoring: list[Edit] = []
    for labeller in dict.fromkeys(label.labeller for label in labels):
        own = (label for label in labels if label.labeller == labeller)
        for merged in _merged(own, scorer):
            restoring += _labels_restored(merged)
    for drafts in _merged((each for each in edits if isinstance(each, EntryEdit)), scorer):
        restoring.append(_entries_joined(drafts))
    store.merge_edits(restoring)
    log.refresh()


def _merged(edits: Iterable[_Edit], scorer: Scorer) -> Iterator[list[list[_Edit]]]:
    """Give each expression that used to be several: the edits of each, the last edited last."""
    by_key: dict[str, dict[tuple[str, ...], list[_Edit]]] = {}
    for edit in edits:
        former = by_key.setdefault(scorer.key(edit.expression), {})
        former_key = _former_key(edit.expression, scorer.corpus)
        former[former_key] = [*former.pop(former_key, []), edit]
    return (list(each.values()) for each in by_key.values() if len(each) > 1)


def _former_key(expression: str, corpus: Corpus) -> tuple[str, ...]:
    """Those formats went by the usual lemma of each word, whatever stood beside it."""
    language, vocabulary = corpus.language, corpus.vocabulary
    lemmas: list[str] = []
    for word in re.split(r"[\s_-]+", expression.strip()):
        spellings = map(vocabulary.find_spelling, (word.lower(), word.capitalize(), word))
        if spelling := max(spellings, key=lambda each: vocabulary.spelling_counts[each]):
            lemma = vocabulary.lemmas[vocabulary.lemma_of[spelling]]
        else:
            lemma = language.readings(word.lower())[0]
        is_infinitive_marker = not lemmas and lemma in language.infinitive_markers
        if lemma not in language.optional and not is_infinitive_marker:
            lemmas.append(language.cited(lemma, bool(lemmas)))
    return tuple(lemmas)


def _labels_restored(merged: Sequence[Sequence[LabelEdit]]) -> Iterator[LabelEdit]:
    """A label that disagrees with the labeller's last one becomes a vote of its own."""
    standing = [edits[-1] for edits in merged if edits[-1].idiomatic is not None]
    if not standing:
        return
    *earlier, last = standing
    for label in earlier:
        if label.idiomatic != last.idiomatic:
            note(
                f"{label.expression!r} and {last.expression!r} are now one expression, on which "
                f"the labels of {label.labeller} disagree. Both count, until you settle it."
            )
            yield replace(label, labeller=f"{label.labeller} ({label.expression})")
    yield last


def _entries_joined(merged: Sequence[Sequence[EntryEdit]]) -> EntryEdit:
    """The last headword stays, and the others join the notes."""
    drafts = [reduce(Draft.after, edits, Draft(edits[0].expression)) for edits in merged]
    *other_headwords, headword = _distinct(draft.headword for draft in drafts) or [""]
    notes = _distinct(draft.note for draft in drafts)
    notes += [f"Also cited as {other}." for other in other_headwords]
    return EntryEdit(
        drafts[-1].expression,
        _NOBODY,
        headword=headword,
        meaning="; ".join(_distinct(draft.meaning for draft in drafts)),
        note=" ".join(notes),
    )


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))

"""Why an expression has no uses, and what would match."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.matching import find_all, find_uses
from mwe_explorer.engine.expressions.notation import GAP
from mwe_explorer.engine.expressions.pattern import Pattern, parse
from mwe_explorer.engine.expressions.pattern_word import PatternWord

_NEAR = 5
_LONGEST_TO_LOOSEN = 6
_SPELLINGS_SEARCHED = 30_000


@dataclass(frozen=True)
class Suggestion:
    expression: str
    frequency: int


def why_no_uses(pattern: Pattern, corpus: Corpus) -> str:
    if unknown := _unknown(pattern, corpus):
        return f"no uses: the corpus lacks {' and '.join(repr(word.written) for word in unknown)}"
    if len(pattern.words) < 2:
        return "no uses"
    words = pattern.parts if len(pattern.parts) > 1 else pattern.words
    rare, common = sorted(words, key=lambda word: corpus.vocabulary.counts[word.id])[:2]
    ones, others = corpus.possible_positions(rare.id), corpus.possible_positions(common.id)
    around = others.searchsorted(ones + _NEAR, "right") - others.searchsorted(ones - _NEAR)
    near = int((around > (rare.id == common.id)).sum())
    where = f"occurs within {_NEAR} words of {common.written!r}"
    if not near:
        return f"no uses: {rare.written!r} never {where}"
    return f"no uses: {rare.written!r} {where} " + ("once" if near == 1 else f"{near:,} times")


def patterns_that_match(pattern: Pattern, corpus: Corpus) -> list[Suggestion]:
    """Respellings and looser forms of `pattern` that have uses, one for each distinct count."""
    found: dict[int, Suggestion] = {}
    for expression in dict.fromkeys(_rewritings(pattern, corpus)):
        if count := len(find_uses(parse(expression, corpus), corpus)):
            found.setdefault(count, Suggestion(expression, count))
    return list(found.values())


def looser(pattern: Pattern, uses: int, corpus: Corpus) -> Suggestion | None:
    """The same words with a gap, if that has many more uses: *take * seriously*."""
    written = [word.written for word in pattern.words]
    is_open = pattern.opens_with_verb or len(pattern.parts) > 1
    if not is_open or pattern.alternatives or len(written) > _LONGEST_TO_LOOSEN:
        return None
    gapped = [" ".join([*written[:at], GAP, *written[at:]]) for at in range(1, len(pattern.core))]
    counts = map(len, find_all([parse(each, corpus) for each in gapped], corpus))
    count, expression = max(zip(counts, gapped, strict=True), default=(0, ""))
    return Suggestion(expression, count) if count >= 1.5 * uses + 3 else None


def _unknown(pattern: Pattern, corpus: Corpus) -> list[PatternWord]:
    unknown = [word for word in pattern.words if not corpus.vocabulary.frequencies[word.id]]
    # A separable verb may only ever occur in two pieces.
    splits = corpus.language.separations(pattern.words[-1].lemma) if pattern.has_free_verb else []
    if any(all(map(corpus.vocabulary.find_lemma, split)) for split in splits):
        return [word for word in unknown if word is not pattern.words[-1]]
    return unknown


def _rewritings(pattern: Pattern, corpus: Corpus) -> Iterator[str]:
    written = [word.written for word in pattern.words]
    if len(" * ".join(written)) > 150:
        return
    for word in _unknown(pattern, corpus)[:1]:
        lemmas = islice(corpus.vocabulary.lemmas, _SPELLINGS_SEARCHED)
        alike = [lemma for lemma in lemmas if lemma[:1] == word.lemma[:1] and lemma.isalpha()]
        for close in get_close_matches(word.lemma, alike, cutoff=0.75):
            yield " ".join(close if each == word.written else each for each in written)
    for at in range(1, len(written)):
        yield " ".join([*written[:at], GAP, *written[at:]])
    if len(parts := [part.written for part in pattern.parts]) > 1:
        yield f" {GAP} ".join(parts)
        yield f" {GAP} ".join(reversed(parts))
    if len(written) == 2:
        yield "".join(written)

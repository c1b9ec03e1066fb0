"""Good dictionary examples, after GDEX (Kilgarriff, Husák, McAdam, Rundell and Rychlý 2008).

A sentence's score is a product of factors from 0 to 1, one for each fault. The factors were set
by judgement, not fitted, and checked by reading the examples of 40 German idioms.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.corpus import PADDING, Corpus, corpus_of
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.matching import Uses, find_uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.formats.lexicon import Example

Idiomaticity = Callable[[Concordance], Sequence[float] | None]
"""For each use, the probability that it is idiomatic."""

_MOST_USES, _SHORTLIST = 1000, 30
_REACH = np.arange(40)
_BY_LENGTH = (3, 6, 10, 20, 28, 45), (0.02, 0.3, 1, 1, 0.5, 0.05)
_RARE_SHARE = 3e-6
_FRAGMENT = 0.01
_SAME_WORDS = 0.5
_OPENING = re.compile(r"""(?<!\S)["'“„‘‚«»‹›(\[¿¡]+\Z""")
_CLOSING = re.compile(r"""["'”“’‘»«›‹)\]]*(\s?[.!?…।؟۔։]+["'”“’‘»«›‹)\]]*)?""")
_BLEMISHES = (
    (re.compile(r"[\[\]{}<>|\\_*#@=^~§�\x00-\x1f]|://|www\.|\.\.|…|\. \."), 0.1),
    (re.compile(r"[^\W\d]- (?!\w{1,4} )"), 0.2),  # a word that was broken at the end of a line
    (re.compile(r"[()/]"), 0.4),
    (re.compile(r"[;:–—]| - |--"), 0.6),
    (re.compile(r'["“”„«»]'), 0.8),
    (re.compile(r"\d+"), 0.8),
    (re.compile(r","), 0.93),
)
_QUOTES = re.compile(r'["“”„«»]')
_VOWEL = re.compile(r"[^b-df-hj-np-tv-xz]")
_WORDS = re.compile(r"[^\W\d_]+")
_ANAPHORS = {
    "en": "he she they him her them his their this these those such latter former however "
    "therefore thus also too hence moreover nevertheless then there here",
    "de": "er ihn ihm dies diese dieser dieses diesen diesem solche dabei dafür dagegen daher "
    "damit daran darauf daraus darin darüber darum davon dazu deshalb deswegen also dort hier "
    "jedoch trotzdem außerdem nämlich allerdings insofern",
}
"""Words that point to an earlier sentence."""
_OPENING_ANAPHORS = {"en": "it that so yet because", "de": "das dann da denn doch so auch weil"}


@dataclass(frozen=True)
class _Sentence:
    row: int
    """Of the concordance."""
    first: int
    last: int
    text: str
    start: int
    """The text's first byte in the corpus."""
    score: float
    is_whole: bool
    is_idiomatic: bool = True


def good_examples(
    uses: Concordance, idiomaticity: Idiomaticity, unwanted: Iterable[str] = ()
) -> Iterator[Example]:
    """Yield the best examples first, and no two alike. Fragments and literal uses are offered only
    if there is no other."""
    skipped = set(unwanted)
    found = _shortlist(uses, skipped)
    if not found:
        return
    odds = idiomaticity(replace(uses, uses=uses.uses[np.array([each.row for each in found])]))
    if odds is not None:
        pairs = zip(found, odds, strict=True)
        found = [replace(s, score=s.score * p**2, is_idiomatic=p >= 0.5) for s, p in pairs if p]
    found = [each for each in found if each.is_whole] or found
    found = [each for each in found if each.is_idiomatic] or found
    for sentence in _varied(found, uses):
        yield _example(sentence, uses)


def matched_anew(example: Example, pattern: Pattern, language: Language) -> Example | None:
    """Return the example with the words of `pattern` marked, or None if it lacks them."""
    tokens = tokenise(example.text, language.elisions)
    sentence = corpus_of(tokens, language)
    if not len(uses := find_uses(pattern.in_corpus(sentence), sentence)):
        return None
    words = (position - PADDING for position in _own_words(uses, 0, sentence))
    spans = ((tokens.starts.item(word), tokens.ends.item(word)) for word in words)
    return replace(example, parts=_joined(spans))


def _shortlist(uses: Concordance, skipped: set[str]) -> list[_Sentence]:
    """Return the sentences that promise most, in corpus order. Only they have their text read."""
    corpus, rows = uses.corpus, np.arange(0, len(uses), 1 + len(uses) // _MOST_USES)
    if not len(rows):
        return []
    own = uses.uses.positions[rows]
    first, last = _bounds(own.min(axis=1), own.max(axis=1), corpus)
    scores = _promise(own, first, last, corpus)
    found: dict[str, _Sentence] = {}
    whole = 0
    for at in np.argsort(-scores, kind="stable").tolist():
        sentence = _read(int(rows[at]), int(first[at]), int(last[at]), float(scores[at]), uses)
        if sentence.text not in skipped and sentence.text not in found:
            found[sentence.text] = sentence
            whole += sentence.is_whole
        if whole == _SHORTLIST or len(found) == 4 * _SHORTLIST:
            break
    return sorted(found.values(), key=lambda sentence: sentence.row)


def _bounds(first: Ints, last: Ints, corpus: Corpus) -> tuple[Ints, Ints]:
    """The first and last word of each sentence, or as far as `_REACH` goes."""
    before = corpus.breaks[first[:, None] - 1 - _REACH] >= Break.SENTENCE.value
    after = corpus.breaks[last[:, None] + _REACH] >= Break.SENTENCE.value
    before[:, -1] = after[:, -1] = True
    return first - before.argmax(axis=1), last + after.argmax(axis=1)


def _promise(own: Ints, first: Ints, last: Ints, corpus: Corpus) -> Floats:
    """Score sentences by their arrays alone. A good one has a moderate length, common words, no
    names, and the expression's words close together."""
    lengths, vocabulary = last - first + 1, corpus.vocabulary
    words = np.minimum(first[:, None] + np.arange(lengths.max()), last[:, None])
    is_other = np.arange(words.shape[1]) < lengths[:, None]
    is_other[np.arange(len(own))[:, None], own - first[:, None]] = False
    is_rare = vocabulary.counts[corpus.lemmas[words]] < max(2, _RARE_SHARE * corpus.size)
    faults = (is_rare & is_other).sum(axis=1) + 0.15 * (np.ptp(own, axis=1) + 1 - own.shape[1])
    if not corpus.language.capitalises_nouns:
        faults += 0.5 * (vocabulary.capitalised[corpus.spellings[words]] & is_other)[:, 1:].sum(1)
    scores: Floats = np.interp(lengths, *_BY_LENGTH) * 0.75 ** np.maximum(faults, 0)
    return scores


def _read(row: int, first: int, last: int, score: float, uses: Concordance) -> _Sentence:
    corpus, wording = uses.corpus, uses.wording
    start, end = wording.start_of(first), uses.end_of(last)
    opening = _OPENING.search(wording.between(max(start - 12, 0), start))
    closing = _CLOSING.match(wording.between(end, end + 16))
    start -= len(opening[0].encode()) if opening else 0
    text = _tidied(wording.between(start, end) + (closing[0] if closing else ""))
    is_whole = (
        bool(closing and closing[1])
        and _ends_sentence(first - 1, corpus)
        and _ends_sentence(last, corpus)
        and text.count("(") == text.count(")")
        and len(_QUOTES.findall(text)) % 2 == 0
    )
    score *= _readability(text, corpus.language) * (1 if is_whole else _FRAGMENT)
    return _Sentence(row, first, last, text, start, score, is_whole)


def _ends_sentence(position: int, corpus: Corpus) -> bool:
    """A full stop may be an abbreviation's: then a small letter follows, or it is always there."""
    vocabulary, level = corpus.vocabulary, corpus.breaks.item(position)
    following = corpus.spellings.item(position + 1)
    if following and vocabulary.has_capitals and vocabulary.spelling(following)[:1].islower():
        return False
    if level != Break.SENTENCE:
        return bool(level > Break.SENTENCE)
    word = vocabulary.spelling(corpus.spellings.item(position))
    if len(word) > 4 or (word.islower() and _VOWEL.search(word)):  # unlike "Dept" and "vgl"
        return True
    elsewhere = corpus.breaks[corpus.positions(corpus.lemmas.item(position))[:20]]
    return len(elsewhere) < 5 or bool((elsewhere < Break.SENTENCE.value).sum() > 1)


def _readability(text: str, language: Language) -> float:
    """Score a text: best is plain punctuation, no acronym, and nothing that points back."""
    written = _WORDS.findall(text) or [""]
    words = [word.lower() for word in written]
    anaphors, openers = _pointers(language)
    score = 0.35 if words[0] in openers else 1.0
    score *= 0.7 ** sum(word in anaphors for word in words[1:])
    score *= 0.7 ** sum(len(word) > 1 and word.isupper() for word in written)
    for blemish, factor in _BLEMISHES:
        score *= factor ** len(blemish.findall(text))
    return score


@cache
def _pointers(language: Language) -> tuple[frozenset[str], frozenset[str]]:
    """What points back wherever it stands, and what does when it opens a sentence."""
    anaphors = frozenset(_ANAPHORS.get(language.code, "").split()) or language.demonstratives
    openers = _OPENING_ANAPHORS.get(language.code, "").split()
    return anaphors, anaphors.union(openers, language.conjunctions - language.subordinators)


def _varied(sentences: Sequence[_Sentence], uses: Concordance) -> Iterator[_Sentence]:
    """Each choice lowers the scores of those that share its words or its document."""
    corpus = uses.corpus

    @cache
    def context(sentence: _Sentence) -> set[int]:
        lemmas = set(corpus.lemmas[sentence.first : sentence.last + 1].tolist())
        lemmas -= set(corpus.lemmas[uses.uses.positions[sentence.row]].tolist())
        return set(filter(corpus.vocabulary.is_content, lemmas)) or lemmas

    scores = {at: each.score for at, each in enumerate(sentences)}
    documents = corpus.documents_of(np.array([each.first for each in sentences]))
    while scores:
        best = max(scores, key=scores.__getitem__)
        del scores[best]
        yield sentences[best]
        words = context(sentences[best])
        for at in list(scores):
            others = context(sentences[at])
            shared = len(words & others) / max(min(len(words), len(others)), 1)
            scores[at] *= (1 - shared) * (0.6 if documents[at] == documents[best] else 1)
            if len(words & others) > _SAME_WORDS * len(words | others):
                del scores[at]


def _example(sentence: _Sentence, uses: Concordance) -> Example:
    def offset(byte: int) -> int:
        return len(_tidied(f"{uses.wording.between(sentence.start, byte)}|")) - 1

    own = _own_words(uses.uses, sentence.row, uses.corpus)
    spans = ((offset(uses.wording.start_of(at)), offset(uses.end_of(at))) for at in own)
    line = uses.line(sentence.row, 0)
    source = uses.fields.public_source(line.source)
    return Example(sentence.text, source, line.citation, _joined(spans))


def _own_words(uses: Uses, row: int, corpus: Corpus) -> list[int]:
    """Return the positions of a use's words, with the articles that matching skips."""
    core = np.arange(uses.first[row], uses.last[row])
    articles = core[corpus.classes_at(core) & WordClass.OPTIONAL.value != 0]
    return sorted({*uses.positions[row].tolist(), *articles.tolist()})


def _joined(spans: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Make one part of neighbouring words."""
    parts: list[tuple[int, int]] = []
    for start, end in spans:
        if parts and start - parts[-1][1] <= 1:
            start, _ = parts.pop()
        parts.append((start, end))
    return tuple(parts)


def _tidied(text: str) -> str:
    """Return `text` on one line, and without soft hyphens."""
    return " ".join(text.replace("\xad", "").split())

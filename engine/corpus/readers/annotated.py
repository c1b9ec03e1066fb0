"""Annotated words put back together as running text, and the CoNLL-U files that list them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from mwe_explorer.engine.corpus.passage import (
    Break,
    FieldValues,
    GivenLemma,
    GivenTag,
    Passage,
    with_next,
)
from mwe_explorer.engine.corpus.readers.tagged import CLITIC
from mwe_explorer.engine.corpus.readers.tagsets import tag_of_analysis
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.formats import conllu


def conllu_passages(lines: Iterable[str], name: str, notes: list[str]) -> Iterator[Passage]:
    count, is_ordered = 0, False
    for sentence, following in with_next(conllu.sentences(lines, name)):
        ends = Break.SENTENCE
        if following and following.opens_document:
            ends = Break.DOCUMENT
        elif following and following.opens_paragraph:
            ends = Break.CONTEXT
        count += 1
        is_ordered |= sentence.opens_document or sentence.opens_paragraph
        yield passage_of(sentence.words, sentence.line, ends, tuple(sentence.document_fields))
    if count > 1 and not is_ordered:
        notes.append(
            "no newpar or newdoc, so the sentences may be shuffled; "
            "--unit line ends a context at each"
        )


def passage_of(
    words: Sequence[conllu.Token],
    line: int,
    ends: Break,
    fields: FieldValues,
    tag_of: Callable[[conllu.Analysis], Tag] = tag_of_analysis,
) -> Passage:
    """Each word stays a word, spaced or not, but for English clitics: *ca n't* is *can't*."""
    pieces: list[str] = []
    lemmas: list[GivenLemma] = []
    tags: list[GivenTag] = []
    start, spaced = 0, True
    for form, lemma, space_after, _, analyses in words:
        if CLITIC.fullmatch(form) and pieces and pieces[-1].rstrip()[-1:].isalnum():
            start -= pieces[-1].endswith(" ")
            pieces[-1] = pieces[-1].removesuffix(" ")
            if lemmas and lemmas[-1].end == start:
                lemmas.pop()
        elif (lemma or not (space_after and spaced)) and any(map(str.isalnum, form)):
            lemmas.append(GivenLemma(start, start + len(form), lemma or ""))
        tags += _given_tags(form, start, list(map(tag_of, analyses)))
        pieces.append(form + " " if space_after else form)
        start, spaced = start + len(pieces[-1]), space_after
    text = "".join(pieces)
    text = text.removesuffix(" ") if ends else text
    return Passage(text, line, ends, lemmas=tuple(lemmas), fields=fields, tags=tuple(tags))


def _given_tags(form: str, start: int, tags: list[Tag]) -> Iterator[GivenTag]:
    """A fused word has the tag of its first part, unless hyphens set the parts apart: *disse-lhe*.
    The lemma of *don't* is *not*, and so it has the tag of that."""
    if form.lower().endswith(("n't", "n’t")) and not form.lower().startswith("ca"):
        tags = tags[-1:]
    for piece, tag in zip(form.split("-", len(tags) - 1), tags, strict=False):
        if tag:
            yield GivenTag(start, start + len(piece), tag)
        start += len(piece) + 1

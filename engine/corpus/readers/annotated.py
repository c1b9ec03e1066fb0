"""Annotated words put back together as running text, and the CoNLL-U files that list them."""

from collections.abc import Iterable, Iterator, Sequence

from mwe_explorer.engine.corpus.passage import Break, FieldValues, GivenLemma, Passage, with_next
from mwe_explorer.engine.corpus.readers.tagged import CLITIC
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
    words: Sequence[conllu.Token], line: int, ends: Break, fields: FieldValues
) -> Passage:
    """Each word stays a word, spaced or not, but for English clitics: *ca n't* is *can't*."""
    pieces: list[str] = []
    lemmas: list[GivenLemma] = []
    start, spaced = 0, True
    for form, lemma, space_after, _ in words:
        if CLITIC.fullmatch(form) and pieces and pieces[-1].rstrip()[-1:].isalnum():
            start -= pieces[-1].endswith(" ")
            pieces[-1] = pieces[-1].removesuffix(" ")
            if lemmas and lemmas[-1].end == start:
                lemmas.pop()
        elif (lemma or not (space_after and spaced)) and any(map(str.isalnum, form)):
            lemmas.append(GivenLemma(start, start + len(form), lemma or ""))
        pieces.append(form + " " if space_after else form)
        start, spaced = start + len(pieces[-1]), space_after
    text = "".join(pieces)
    text = text.removesuffix(" ") if ends else text
    return Passage(text, line, ends, lemmas=tuple(lemmas), fields=fields)

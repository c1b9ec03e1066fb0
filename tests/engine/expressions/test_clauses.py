import random

import numpy as np
import pytest

from mwe_explorer.engine.corpus.corpus import PADDING, corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.clauses import CLAUSE_REACH, clause_words
from mwe_explorer.engine.expressions.discovery.runs import Runs

WORDS = ["wir", "es", "und", "gab", "stellen", "Stellen", "fiel", "Wasser", "ins", "ab", "nicht"]


@pytest.fixture(params=[0.02, 0.2], ids=["long clauses", "short clauses"])
def corpus(request):
    draw = random.Random(0)
    marks = (draw.choice(",.") if draw.random() < request.param else "" for _ in range(600))
    text = " ".join(draw.choice(WORDS) + mark for mark in marks)
    return corpus_of(tokenise(text), language_of("de"))


def slow_clause_words(first, last, corpus):
    """Yield each position beside one phrase in its clause, with the clause's particle."""

    def has(at, wanted):
        return corpus.classes_at(at) & wanted.value

    def is_reached(at, break_on_the_way):
        is_joint = has(at, WordClass.CONJUNCTION) and has(at + 1, WordClass.SUBJECT)
        return break_on_the_way < Break.CLAUSE and abs(at - first) <= CLAUSE_REACH and not is_joint

    start, end = first, last
    while is_reached(start - 1, corpus.breaks[start - 1]):
        start -= 1
    while is_reached(end + 1, corpus.breaks[end]):
        end += 1
    particle = end if end > last and has(end, WordClass.PARTICLE) else 0
    for at in [*range(start, first), *range(last + 1, end + 1)]:
        is_noun = has(at, WordClass.CAPITALISED) and corpus.breaks[at - 1] < Break.CLAUSE
        if at != particle and (not is_noun or Tag(corpus.tags[at]).is_verb):
            yield at, particle


@pytest.mark.parametrize("lemma", [None, "stellen"])
def test_the_words_of_a_clause_are_those_that_a_walk_reaches(corpus, lemma):
    first = PADDING + np.arange(corpus.size - 2)
    last = first + first % 3
    wanted = corpus.vocabulary.find_lemma(lemma) if lemma else None
    found = clause_words(first, last, corpus, wanted and corpus.can_spell(np.array([wanted])))
    assert sorted(zip(found.phrases, found.positions, found.particles, strict=True)) == [
        (phrase, at, particle)
        for phrase, edges in enumerate(zip(first, last, strict=True))
        for at, particle in slow_clause_words(*edges, corpus)
        if not wanted or wanted in corpus.lemmas_of(corpus.spellings[at])
    ]


def test_a_free_verb_is_proposed_from_five_words_before_to_two_after(corpus):
    noun, verb = map(corpus.vocabulary.find_lemma, ("wasser", "geben"))
    is_verb = np.arange(len(corpus.vocabulary.lemmas)) == verb
    runs = Runs.of_words(range(noun, noun + 1), corpus).with_free_verbs(is_verb, 1, corpus)
    assert sorted(runs.first) == [
        at
        for at in corpus.positions(noun)
        for there in range(at - 5, at + 3)
        if corpus.lemmas[there] == verb and not corpus.breaks[min(at, there) : max(at, there)].any()
    ]


def test_a_spelling_after_others_is_counted_from_either_side(corpus):
    ids = list(map(corpus.vocabulary.find_spelling, WORDS))
    pairs = list(zip(corpus.spellings[:-1].tolist(), corpus.spellings[1:].tolist(), strict=True))
    for firsts in (*([each] for each in ids), ids[4:6], []):
        for second in ids:
            expected = sum(pairs.count((first, second)) for first in firsts)
            assert corpus.count_after(firsts, second) == expected

"""A candidate gets the words that go with it, and its pieces and variants get no rows."""

import numpy as np
import pytest

from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.description import describe
from mwe_explorer.engine.expressions.discovery.completion import made_whole
from mwe_explorer.engine.expressions.discovery.folding import folded
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import as_candidate, parse

# Each has two lines: `language | the piece | the whole`, and sentences with the piece.
COMPLETIONS = """
en | get wind | get wind of
   He got wind of it. To get wind of a plot. They get wind of them.
en | matter of fact | as a matter of fact
   As a matter of fact, no. It was, as a matter of fact, late.
en | lay hands | lay hands on/upon
   He laid hands on it. They lay hands on a man. To lay hands upon them.
en | fall in love | fall in love (with)
   She fell in love with him. They fall in love. To fall in love again. I fell in love with it.
en | as the case may be | as the case may/might be
   Or not, as the case may be. Two, as the case may be. Red, as the case might be.
en | set foot | set foot (in/on)
   To set foot in it. To set foot on land. I set foot there. To set foot again.
de | Kraft setzen | Kraft setzen
   Wir setzen es in Kraft. Man will es außer Kraft setzen.
en | red tape | red tape
   Red tape hurts. We cut red tape. No red tape, please.
de | im Regen stehen | im Regen stehen lassen
   Sie lassen uns im Regen stehen. Wir wollen keinen im Regen stehen lassen.
de | den Nägeln brennen | auf/unter den Nägeln brennen
   Es brennt uns auf den Nägeln. Was auf den Nägeln brennt. Das brennt unter den Nägeln.
es | poner al gato | poner el cascabel al gato
   Nadie pone el cascabel al gato. Hay que poner el cascabel al gato.
fr | en face | en face (de)
   Il est en face de moi. Elle vit en face de nous. On va en face.
it | in asso | lasciare/piantare in asso
   Mi lasciò in asso. Vuole lasciare in asso tutti. Lo piantò in asso.
"""


def completions():
    lines = COMPLETIONS.strip().splitlines()
    for heading, text in zip(lines[::2], lines[1::2], strict=True):
        lang, piece, whole = heading.split(" | ")
        yield pytest.param(lang, piece, whole, text, id=whole)


@pytest.mark.parametrize(("lang", "piece", "whole", "text"), list(completions()))
def test_a_piece_gets_the_words_that_go_with_it(lang, piece, whole, text):
    language = language_of(lang)
    corpus = corpus_of(tokenise(text * 6, language.elisions), language)
    pattern = as_candidate(parse(piece, corpus), corpus)
    pattern = made_whole([(pattern, find_uses(pattern, corpus))], corpus).get(0, pattern)
    [headword] = describe([(pattern, find_uses(pattern, corpus))], corpus).headwords
    assert (headword, parse(headword, corpus).key) == (whole, pattern.key)


@pytest.mark.parametrize(
    ("lang", "rows", "kept"),
    [
        ("fr", {"à coup": (120, 1), "tout à coup": (100, 1)}, ["tout à coup"]),
        (
            "fr",
            {"à peu": (80, 1), "peu à peu": (40, 1), "à peu près": (30, 1)},
            ["peu à peu", "à peu près"],
        ),
        ("en", {"as well": (200, 1), "as well as": (150, 1)}, ["as well", "as well as"]),
        ("en", {"red tape": (50, 1), "red tape be": (6, -5)}, ["red tape"]),
        ("en", {"red tape": (6, 1), "be red tape": (6, 0)}, ["red tape"]),
        ("en", {"in view": (99, 0), "in view of": (46, -4)}, ["in view", "in view of"]),
        ("en", {"rely on | rely upon": (20, 0), "rely upon": (9, 1)}, ["rely on | rely upon"]),
    ],
)
def test_pieces_contexts_and_forms_get_no_row(lang, rows, kept):
    """A row has its uses and its log odds."""
    uses, log_odds = np.array(list(rows.values())).T
    is_folded = folded(list(rows), uses, log_odds, np.zeros(len(rows), bool), language_of(lang))
    assert [key for key, goes in zip(rows, is_folded, strict=True) if not goes] == kept


@pytest.mark.parametrize("expression", ["point of view", "rank and file", "balance of power"])
def test_the_demos_set_phrases_of_common_words_are_candidates(expression, demo_workspace):
    assert expression in [row.expression for row in demo_workspace.rank(text=expression)]

"""What an expression's uses tell of it: its spelling, its headword and its kind."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import astuple
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.citation import Citation, Wordings
from mwe_explorer.engine.expressions.headwords import headwords
from mwe_explorer.engine.expressions.kinds import kinds_of, names_among
from mwe_explorer.engine.expressions.matching import Match, find_all, without_repeats
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses
from mwe_explorer.engine.expressions.verbs import HeadVerbs


class Descriptions(NamedTuple):
    """One entry in each column for each expression."""

    spellings: list[str]
    headwords: list[str]
    lengths: Ints
    is_name: Mask
    kinds: Ints
    fixedness: Floats


def describe(matches: Sequence[Match], corpus: Corpus) -> Descriptions:
    """Describe each by its commonest form. Its spelling and headword show the alternatives too."""
    by_form = _by_form(matches, corpus)
    evidence = without_repeats([form for each in by_form for form in each], corpus)
    uses = TaggedUses.of(evidence, corpus)
    verbs, is_name = HeadVerbs.of(uses), names_among(uses)
    kinds, wordings = kinds_of(uses, is_name, verbs), Wordings(uses, verbs)
    spellings = wordings.commonest()
    bounds = [0, *accumulate(map(len, by_form))]
    main = np.array(bounds[:-1], np.intp)

    def shown(citations: list[Citation]) -> list[str]:
        return [
            str(_with_alternatives(citations[start:end], uses.patterns[start:end]))
            for start, end in pairwise(bounds)
        ]

    return Descriptions(
        spellings=shown(spellings),
        headwords=shown(headwords(uses, verbs, kinds, wordings, spellings)),
        lengths=np.array([spellings[row].length for row in main], np.int16),
        is_name=is_name[main],
        kinds=kinds[main],
        fixedness=wordings.fixedness()[main],
    )


def is_verbal_and_is_name(match: Match, corpus: Corpus) -> tuple[bool, bool]:
    """Tell just that much of one expression, which spares wording it."""
    [[(form, found), *_]] = _by_form([match], corpus)
    uses = TaggedUses.of([(form, found.without_repeats(corpus))], corpus)
    return bool(HeadVerbs.of(uses).is_verbal[0]), bool(names_among(uses)[0])


def _by_form(matches: Sequence[Match], corpus: Corpus) -> list[list[Match]]:
    """Return for each match its forms with their own uses, the commonest first."""
    forms = [form for pattern, _ in matches if pattern.alternatives for form in pattern.forms]
    found = zip(forms, find_all(forms, corpus) if forms else [], strict=True)
    return [
        sorted(islice(found, len(pattern.forms)), key=lambda match: -len(match[1]))
        if pattern.alternatives
        else [(pattern, uses)]
        for pattern, uses in matches
    ]


def _with_alternatives(citations: Sequence[Citation], forms: Sequence[Pattern]) -> Citation:
    """Return the first, with slashes and brackets for what the other forms have in its places:
    *set foot in/on*, *(as) easy as pie*. Of forms with more than one bracket, only the first."""
    main = citations[0]
    if len(forms) == 1:
        return main
    by_lemmas: dict[tuple[str, ...], Citation] = {}
    for form, citation in zip(forms, citations, strict=True):
        by_lemmas.setdefault(tuple(word.lemma for word in form.words), citation)
    width = max(map(len, by_lemmas))
    full = {lemmas: each for lemmas, each in by_lemmas.items() if len(lemmas) == width}
    short = by_lemmas.keys() - full.keys()
    if not short:
        return _with_slashes(main, full)
    extra = width - min(map(len, short))
    for start in reversed(range(width - extra + 1)):
        end = start + extra
        if {lemmas[:start] + lemmas[end:] for lemmas in full} == short:
            if len(main.words) < width:
                words, joints = astuple(next(iter(full.values())))
                main = Citation(
                    main.words[:start] + words[start:end] + main.words[start:],
                    main.joints[:start] + joints[start:end] + main.joints[start:],
                )
            main = _with_slashes(main, full, range(start, end))
            main = main.with_word(start, "(" + main.words[start])
            return main.with_word(end - 1, main.words[end - 1] + ")")
    return main


def _with_slashes(
    main: Citation, forms: Mapping[tuple[str, ...], Citation], optional: Container[int] = ()
) -> Citation:
    for place in range(len(main.words)):
        choices: dict[str, str] = {}
        for lemmas, citation in forms.items():
            word = citation.words[place]  # which cannot be elided before a slash or a bracket
            choices.setdefault(lemmas[place], lemmas[place] if word.endswith("'") else word)
        if len(choices) > 1 or place in optional:
            main = main.with_word(place, "/".join(choices.values()))
    return main

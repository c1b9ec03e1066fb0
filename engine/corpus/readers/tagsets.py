"""The tags that files give, as `Tag`s: those of CoNLL-U, and the common ones of vertical files.

A tag that could be either of two, like Penn's IN, says nothing, and so the tagger decides.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.formats.conllu import Analysis

_UNIVERSAL = {tag.name: tag for tag in Tag if tag and tag is tag.universal} | {
    "CONJ": Tag.CCONJ,
    "SYM": Tag.X,
}
_FORMS = {"VB": Tag.INFINITIVE, "VBN": Tag.PARTICIPLE, "VBG": Tag.GERUND}
_LEAST_FIT = 0.8


class Tagset:
    """`patterns` are named after the `Tag`s. Those under NONE are the tagset's other tags."""

    def __init__(self, name: str, **patterns: str) -> None:
        self.name = name
        self._pattern = "|".join(f"(?P<{tag}>{each})" for tag, each in patterns.items())

    def tag_of(self, analysis: Analysis) -> Tag:
        return _looked_up(self._pattern, analysis.specific) or Tag.NONE

    def fit(self, cells: Sequence[str]) -> float:
        """The share of `cells` that are tags of this set."""
        return sum(_looked_up(self._pattern, cell) is not None for cell in cells) / len(cells)


_PENN = {
    "NOUN": "NNS?",
    "PROPN": "NN?PS?",
    "ADJ": "JJ[RS]?",
    "ADV": "RB[RS]?|WRB",
    "ADP": "RP",
    "DET": "P?DT",
    "PRON": r"(?:PRP|PP|WP)[$Z]?|EX",
    "NUM": "CD",
    "CCONJ": "CC",
    "SCONJ": "IN/that",
    "INTJ": "UH",
    "X": "FW|LS|SYM",
    "NONE": "IN|TO|WDT|POS",
}
_TAGSETS = (
    Tagset("Universal", **{tag.name: tag.name for tag in _UNIVERSAL.values()}),
    Tagset(
        "Penn", **_PENN, VERB="VB[DPZ]", INFINITIVE="VB", PARTICIPLE="VBN", GERUND="VBG", AUX="MD"
    ),
    Tagset(
        "TreeTagger's English",
        **_PENN,
        VERB="VV[DPZ]",
        INFINITIVE="VV",
        PARTICIPLE="VVN",
        GERUND="VVG",
        AUX="MD|V[BH][DGNPZ]?",
    ),
    Tagset(
        "the BNC's",
        NOUN="NN[012]",
        PROPN="NP0",
        ADJ="AJ[0CS]|ORD",
        ADV="AV[0Q]",
        VERB="VV[BDZ]",
        INFINITIVE="VVI",
        PARTICIPLE="VVN",
        GERUND="VVG",
        AUX="VM0|V[BDH][BDGINZ]",
        ADP="PR[FP]|AVP",
        DET="AT0",
        PRON="PN[IPQX]|DPS|EX0",
        NUM="CRD",
        CCONJ="CJC",
        SCONJ="CJ[ST]",
        PART="TO0|XX0",
        INTJ="ITJ",
        NONE=r"DT[0Q]|POS|UNC|ZZ0|\w{3}-\w{3}",
    ),
    Tagset(
        "STTS",
        NOUN="NN",
        PROPN="NE",
        ADJ="ADJ[AD]",
        ADV="ADV|PRO?AV|PAV|PWAV",
        VERB="VV(?:FIN|IMP)",
        INFINITIVE="VV(?:INF|IZU)",
        PARTICIPLE="VVPP",
        AUX="V[AM](?:FIN|IMP|INF|PP)",
        ADP="APPR|APPRART|APPO|APZR|PTKVZ",
        DET="ART|P(?:D|I|ID|POS|REL|W)AT",
        PRON="PPER|PRF|P(?:D|I|POS|REL|W)S",
        NUM="CARD",
        CCONJ="KON",
        SCONJ="KOU[IS]",
        PART="PTK(?:ZU|NEG)",
        INTJ="ITJ|PTKANT",
        X="FM|XY",
        NONE="KOKOM|PTKA|TRUNC",
    ),
    Tagset(
        "TreeTagger's French or Italian",
        NOUN="NOM",
        PROPN="NAM|NPR",
        ADJ="ADJ",
        ADV="ADV",
        INFINITIVE="VER:(?:refl:)?infi",
        PARTICIPLE="VER:pper",
        GERUND="VER:(?:ppre|geru)",
        VERB=r"VER:\w+",
        ADP="PR[EP](?::det)?",
        DET=r"DET:\w+",
        NUM="NUM",
        INTJ="INT",
        NONE=r"PRO(?::\w+)?|[CK]ON|ABR",
    ),
    Tagset(
        "FreeLing",
        NOUN=r"NC\w{3,5}",
        PROPN=r"NP\w{3,5}",
        ADJ=r"A[OQ]\w{3,5}",
        ADV="R[GN]",
        INFINITIVE=r"VMN\w{4}",
        PARTICIPLE=r"VMP\w{4}",
        GERUND=r"VMG\w{4}",
        VERB=r"VM\w{5}",
        AUX=r"V[AS]\w{5}",
        ADP=r"SP(?:[CS]\w\w)?",
        DET=r"D[ADEINPT][0-3]\w{3}",
        PRON=r"P[0DEINPRTX][0-3]\w{4,5}",
        NUM="Z[dmpu]?",
        CCONJ="CC",
        SCONJ="CS",
        INTJ="I",
    ),
)


def tagset_of(cells: Sequence[str]) -> Tagset | None:
    """The tagset that a column of words' tags is in, if it is a known one."""
    if not cells:
        return None
    best = max(_TAGSETS, key=lambda tagset: tagset.fit(cells))
    return best if best.fit(cells) >= _LEAST_FIT else None


@lru_cache(4096)
def tag_of_analysis(analysis: Analysis) -> Tag:
    """The tag of a word of a CoNLL-U file."""
    tag = _UNIVERSAL.get(analysis.universal, Tag.NONE)
    if tag is not Tag.VERB:
        return tag
    if analysis.relation == "case":
        return Tag.ADP  # *according* to, *including*
    features = analysis.features.split("|")
    if "VerbForm=Inf" in features:
        return Tag.INFINITIVE
    if "VerbForm=Part" in features:
        return Tag.GERUND if "Tense=Pres" in features else Tag.PARTICIPLE
    if "VerbForm=Ger" in features:
        return Tag.GERUND
    return Tag.VERB if "VerbForm=Fin" in features else _FORMS.get(analysis.specific, Tag.VERB)


@lru_cache(4096)
def _looked_up(pattern: str, cell: str) -> Tag | None:
    found = re.fullmatch(pattern, cell)
    return Tag[found.lastgroup] if found and found.lastgroup else None

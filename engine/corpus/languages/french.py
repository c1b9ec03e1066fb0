"""French: elided words, articles fused with *à* and *de*, and participles that look like nouns."""

import re

from mwe_explorer.engine.corpus.languages.romance import Romance, endings
from mwe_explorer.engine.corpus.languages.rules import words

_PREPOSITIONS = words(
    """à après avant avec chez contre dans de depuis derrière dès devant durant en entre envers hors
    jusque malgré outre par parmi pendant pour sans selon sous sur vers via"""
)
_POSSESSIVES = words("mon ton son notre votre leur")
_AUXILIARIES = words("être avoir pouvoir devoir vouloir falloir")
_SUBJECTS = words("je tu il elle on nous vous")
_PRONOUNS = _SUBJECTS | words("me te se soi moi toi lui eux y cela ceci rien tout t")
_QUANTIFIERS = words("aucun quelque plusieurs tout beaucoup peu trop tant assez plus moins")
_ADVERBS = words(
    """ne pas plus jamais guère déjà encore toujours souvent parfois aussi bien très trop même donc
    alors ainsi enfin vite presque plutôt surtout pourtant"""
)
_OTHER_STOP_WORDS = words(
    """le un ce chaque celui qui que quoi dont où quel lequel autre tel certain chacun quelqu'un
    et ou mais ni car or si comme quand lorsque puisque quoique parce afin comment pourquoi combien
    non oui ici là ci puis ensuite cependant toutefois tandis quant autant voici voilà etc
    deux trois quatre cinq six sept huit dix mme mlle"""
)
_FORMS = endings(
    """l' la les > le, une > un, d' du > de, des > de un, au aux > à, c' ç' cet cette ces > ce,
    ça > cela, j' > je, m' me > me se, t' te > te se, toi > toi se, s' > se si, n' > ne, qu' > que,
    jusqu' jusques > jusque, lorsqu' > lorsque, puisqu' > puisque, quoiqu' > quoique,
    nous > nous se, vous > vous se, ils > il, elles > elle, celle celles ceux > celui,
    mon ma mes > mon son, ton ta tes > ton son, sa ses > son, notre nos > notre son,
    votre vos > votre son, leur leurs > leur son, toute tous toutes > tout,
    suis > être suivre, sommes > être somme, été > être été, avions > avion avoir"""
)
_VOWEL = "[aâeéêiouyh]"


class French(Romance):
    prepositions = _PREPOSITIONS
    placeholders = words("quelqu'un qqn qn qqun qqch qch qqc qc") | {
        "quelque chose",
        *(f"à {someone}" for someone in ("quelqu'un", "qqn", "qn")),
    }
    conjunctions = words("et ou mais ni")
    subordinators = words("que si quand lorsque puisque quoique parce où")
    subjects = _SUBJECTS
    articles = words("le un")
    demonstratives = words("ce chaque")
    quantifiers = _QUANTIFIERS
    possessives = _POSSESSIVES
    pronouns = _PRONOUNS
    reflexives = words("se soi")
    clitics = words("se en y le")
    auxiliaries = _AUXILIARIES
    adverbs = _ADVERBS
    adverb_ending = "ment"
    modifiers = words("très plus même autre tel certain deux trois")
    noun_links = words("de")
    light_verbs = words(
        """avoir être faire mettre prendre donner rendre tenir porter passer perdre poser tirer
        jeter laisser lancer mener prêter recevoir subir commettre jouer aller venir tomber"""
    )
    stop_words = _OTHER_STOP_WORDS.union(
        _PREPOSITIONS, _POSSESSIVES, _AUXILIARIES, _PRONOUNS, _QUANTIFIERS, _ADVERBS
    )
    links = _PREPOSITIONS | _POSSESSIVES | words("le un et ou ni tout même comme")
    any_possessive = "son"
    any_reflexive = "se"
    comparisons = words("comme")
    negations = words("ne")
    negatives = words("ne n' pas jamais guère sans")
    moving_pronouns = endings(
        """se s' > se s' me m' te t' toi nous vous, en > en, y > y, le l' > le l', la > la l',
        les > les, lui > lui leur, il > il"""
    )
    expletive = "il"
    relative_pronoun = "que"
    dative = "à"
    indefinite_start = "un"
    persons = words("me te moi toi lui nous vous eux")
    slot_words = ("qqch", "qqn")
    accents = "éèêàâçîôûùëï"
    joins_reflexives = True
    has_proclitic_infinitives = True
    forms = _FORMS
    conjugation = endings(
        """é ée és ées e es ent ant ante ants antes ons ions > er, i ie is ies it > ir,
        u ue us ues > re ir oir, it ite its ites is > ire, ert erte erts ertes > rir,
        int inte ints intes > indre, pris prise prises > prendre, mis mise mises > mettre,
        t ts > tir, cours court > courir, mort morte morts mortes > mourir, vis vit > vivre voir,
        vu > voir, çu > cevoir, ssant > r, ant > re ir"""
    )
    verb_proofs = endings(
        "er > èrent aient ait, ir > irent aient issaient, re > ront ra, oir > aient oyait"
    )
    plurals = endings("e > es, t > ts, é > és, i > is, u > us")
    spelling_changes = "(?<=[ae]n)t(?=s$) >"

    def reflexive_infinitive(self, clitics: list[str], verb: str) -> str:
        cited = super().reflexive_infinitive(clitics, verb).replace("' ", "'")
        return re.sub(rf"^se (?={_VOWEL})", "s'", cited)

    def negation_before(self, negation: str, word: str) -> str:
        return "n'" if re.match(_VOWEL, word) else "ne"

    def _spellings(self, word: str) -> list[str]:
        """Few keyboards have œ, and the table often has a word with only one of œ and oe."""
        lower = word.lower()
        if "œ" in lower or "oe" in lower:
            plain = lower.replace("œ", "oe")
            return [next(filter(self.knows, [plain.replace("oe", "œ")]), plain)]
        return super()._spellings(word)

    def usual(self, lemma: str) -> str:
        ligature = lemma.replace("oe", "œ")
        return super().usual(ligature if ligature != lemma and self.knows(ligature) else lemma)

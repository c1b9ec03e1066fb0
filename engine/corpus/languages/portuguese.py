"""Portuguese: fused prepositions, pronouns after a hyphen, and the spelling of before 1911."""

import re
from collections.abc import Iterator
from functools import cached_property

from mwe_explorer.engine.corpus.languages.marks import unaccented
from mwe_explorer.engine.corpus.languages.romance import Romance, endings
from mwe_explorer.engine.corpus.languages.rules import words

_PREPOSITIONS = words(
    "a ante após até com contra de desde durante em entre para perante por sem sob sobre"
)
_POSSESSIVES = words("meu teu seu nosso vosso")
_AUXILIARIES = words("ser estar ter haver poder dever")
_SUBJECTS = words("eu tu ele ela você nós vós")
_PRONOUNS = words("me te se vos lhe lo mim ti si isto isso aquilo algo nada tudo")
_QUANTIFIERS = words("algum nenhum muito pouco tanto todo mais menos bastante vários qualquer")
_ADVERBS = words("não já nunca jamais sempre também tão bem ainda quase só assim apenas talvez")
_OTHER_STOP_WORDS = words(
    """o um este esse aquele cada outro mesmo tal que quê quem qual cujo onde quando como quanto e
    ou nem mas porém contudo todavia senão porque embora pois enquanto aqui ali aí lá cá agora então
    logo depois antes sim alguém ninguém ambos comigo contigo consigo connosco convosco etc dois
    três quatro cinco seis sete oito nove dez sr sra snr dr"""
)
_INFLECTED = {
    "um": "um uma uns umas",
    "ele": "ele ela eles elas",
    "este": "este esta estes estas",
    "esse": "esse essa esses essas",
    "aquele": "aquele aquela aqueles aquelas",
    "outro": "outro outra outros outras",
    **{word: word for word in ("isto", "isso", "aquilo", "aqui", "ali", "aí", "onde")},
}
_PLACES = words("aqui ali aí onde")
# Unlike "do", these are words of their own too: "deste modo" is not "de modo".
_FUSED = {
    stem + form: (stem + lemma, preposition)
    for stem, preposition in {"d": "de", "n": "em"}.items()
    for lemma, forms in _INFLECTED.items()
    for form in forms.split()
    if stem == "d" or lemma not in _PLACES
} | {"à" + form[1:]: ("àquele", "a") for form in [*_INFLECTED["aquele"].split(), "aquilo"]}
_OLD_FUSED = {
    re.sub("^([dn])", r"\1'", form).replace("à", "á").replace("aí", "ahi").replace("l", ell): (
        form,
    )
    for form in _FUSED
    for ell in ("l", "ll")
}
_OLD_FORMS = endings(
    """á > à, ás > às, quasi > quase, ha > há, has > hás, poz pôz > pôs, ahi > aí, paiz > país,
    tam > tão, peor peior > pior, vossê > você, poude > pôde, podesse > pudesse, pozera > pusera,
    podessem > pudessem, pozesse > pusesse, pozeram > puseram, logar > lugar"""
)
_FORMS = endings(
    """a > a o, as os > o, uma uns umas > um, ao aos à às > a, d' do da dos das > de,
    no na nas > em, nos > em se, pelo pela pelos pelas > por, pra pro > para, co' > com,
    me m' > me se, te t' > te se, vos > vos se, lhes lh' lho lha lhos lhas > lhe, la los las > lo,
    mo ma > me, eles > ele, elas > ela, vocês > você, conosco > connosco,
    meu minha meus minhas minh' > meu seu, teu tua teus tuas > teu seu, sua seus suas > seu,
    nosso nossa nossos nossas > nosso seu, vosso vossa vossos vossas > vosso seu,
    esta estes estas > este, essa esses essas > esse, aquela aqueles aquelas > aquele,
    toda todos todas > todo, outra outros outras > outro, mesma mesmos mesmas > mesmo,
    muita muitos muitas mui > muito, pouca poucos poucas > pouco, tanta tantos tantas > tanto,
    foi fui foste fomos foram fosse fossem for > ser ir, fora > fora ser ir, são > ser são,
    vendo > ver vender, vira > ver virar, viram > ver virar, vimos > ver vir, visto > ver vestir,
    rio > rio rir, dê > dar, pôr > pôr, pára > parar, far > fazer, dir > dizer, trar > trazer,
    via > ver via, vista > vista ver, há hás hão hei > haver, pôs > pôr, pais > pai"""
)
# What is left of a verb before "-lo", which was once written "-o": "fazê-lo", "fazel-o".
_BEFORE_LO = re.compile(r".+(?:[áêíô]|[aáeêioô]l)")


class Portuguese(Romance):
    prepositions = _PREPOSITIONS
    placeholders = words("alguém algo alg") | {"a alguém", "alguma coisa"}
    conjunctions = words("e ou nem mas")
    subordinators = words("que porque embora quando enquanto onde")
    subjects = _SUBJECTS
    articles = words("o um")
    demonstratives = words("este esse aquele cada outro")
    quantifiers = _QUANTIFIERS
    possessives = _POSSESSIVES
    pronouns = _PRONOUNS
    reflexives = words("se")
    clitics = words("se lhe lo")
    # The ending of a future or a conditional follows the pronoun: "dar-se-á", "dar-se-hia".
    enclitics = words(
        """o a os as no na nos nas ei ás á emos eis ão ia ias íamos íeis iam
        hei has ha hemos heis hão hia hias hiam"""
    )
    auxiliaries = _AUXILIARIES
    adverbs = _ADVERBS
    adverb_ending = "mente"
    modifiers = words("muito mais tão mesmo outro tal dois três") | _POSSESSIVES
    noun_links = words("de")
    light_verbs = words(
        """ser estar ter dar fazer tomar pôr levar meter tirar deixar passar perder prestar cair
        ficar ir vir abrir andar deitar lançar"""
    )
    stop_words = _OTHER_STOP_WORDS.union(
        _PREPOSITIONS, _POSSESSIVES, _AUXILIARIES, _SUBJECTS, _PRONOUNS, _QUANTIFIERS, _ADVERBS
    ).union(lemma for lemma, _ in _FUSED.values())
    links = _PREPOSITIONS | _POSSESSIVES | words("o um num e ou nem todo como que")
    name_particles = words("dom dona")
    any_possessive = "seu"
    any_reflexive = "se"
    comparisons = words("como")
    negations = words("não")
    negatives = words("não nem nunca jamais sem ninguém")
    moving_pronouns = endings("se > se me te nos vos, lhe > lhe lhes me te nos vos")
    person_endings = endings("te > s ste, nos > mos mo")
    relative_pronoun = "que"
    dative = "a"
    indefinite_start = "um"
    persons = words("me te vos lhe")
    slot_words = ("algo", "alguém")
    accents = "áàâãéêíóôõúç"
    joins_reflexives = True
    forms = _FUSED | dict(_FORMS)
    old_forms = _OLD_FUSED | dict(_OLD_FORMS)
    conjugation = endings(
        """ado ada ados adas ando > ar, ido ida idos idas > er ir, endo > er, indo > ir,
        o a as am e es em > ar, o e es em > er ir, feito feita feitos feitas > fazer,
        dito dita > dizer, posto posta postos postas > por pôr, vista > ver, morto morta > morrer,
        scrito scrita > screver, berto berta > brir"""
    )
    verb_proofs = endings("ar > aram ava, er > eram endo emos, ir > iram indo, or > ondo")
    agreement = endings("o > a as")
    plurals = endings("a > as, e > es, o > os, r > res, z > zes, ão > ões, m > ns, al > ais")
    spelling_changes = r"""' >, ph > f, y > i, z > s, ([^rs])\1 > \1, chr > cr, (?<![cln])h >,
        mpt > nt, [cp](?=t|ss) >, [gm]n > n, ^sc > c, m(?=[^aeioubpm]|$) > n,
        (?<=[aou])e(?=s?$) > i, (?<=[ei])o(?=s?$) > u, ^e(?=[dg]) > i, (?<=e)i(?=a) >,
        (?<=cr)e(?=a) > i, (?<=[dt])e(?=ant) > i, oi > ou"""

    @cached_property
    def elisions(self) -> frozenset[str]:
        """*d'este* stays one word, since it is *deste* today."""
        return super().elisions | frozenset(_OLD_FUSED)

    def reflexive_infinitive(self, clitics: list[str], verb: str) -> str:
        return "-".join([verb, "se", *clitics])

    def _without_clitics(self, word: str) -> Iterator[str]:
        """The hyphen parts a verb from its pronoun, which has taken the verb's last letter."""
        if word.endswith("mo"):
            yield self.dictionary.get(word + "s", "")  # "vamo-nos"
        elif _BEFORE_LO.fullmatch(word) and not self.knows(word):
            stem = word.removesuffix("l")
            yield from (stem[:-1] + unaccented(stem[-1]) + "r", stem + "r")

    def _spellings(self, word: str) -> list[str]:
        is_host = any(map(self._is_verb, self._without_clitics(word.lower())))
        return [word] if is_host else super()._spellings(word)

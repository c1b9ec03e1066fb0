"""Spanish: pronouns joined to the end of a verb, *al* and *del*, and stems that change."""

import re
from collections.abc import Iterator

from mwe_explorer.engine.corpus.languages.romance import Romance, endings
from mwe_explorer.engine.corpus.languages.rules import words

_PREPOSITIONS = words(
    """a ante bajo con contra de desde durante en entre hacia hasta mediante para por según sin
    sobre tras"""
)
_POSSESSIVES = words("mi tu su nuestro vuestro")
_AUXILIARIES = words("ser estar haber poder deber")
_SUBJECTS = words("yo tú él ella usted vos nosotros vosotros")
_PRONOUNS = words("me te se nos os le lo mí ti sí esto eso algo nada todo")
_QUANTIFIERS = words("alguno ninguno mucho poco tanto todo más menos bastante demasiado varios")
_ADVERBS = words("no ya nunca jamás siempre también tampoco muy tan bien aún todavía casi solo así")
_OTHER_STOP_WORDS = words(
    """el un uno este ese aquel cada otro mismo tal que qué quien quién cual cuál cuyo donde dónde
    cuando cuándo como cómo cuanto y o ni pero sino mas si porque aunque pues mientras aquí allí ahí
    allá acá ahora entonces luego después antes aun además quizá alguien nadie ambos cualquiera
    demás mío tuyo suyo conmigo contigo consigo etc dos tres cuatro cinco seis siete ocho nueve diez
    sr sra"""
)
_FORMS = endings(
    """la los las > el, una unos unas > un, al > a, del > de, e > y, u > o, les > le, sólo > solo,
    me > me se, te > te se, nos > nos se, os > os se, ellos > él, ellas > ella, ustedes > usted,
    mi mis > mi su, tu tus > tu su, sus > su, nuestro nuestra nuestros nuestras > nuestro su,
    vuestro vuestra vuestros vuestras > vuestro su, esta estos estas éste ésta > este,
    esa esos esas ése ésa > ese, algún alguna algunos algunas > alguno, ningún ninguna > ninguno,
    toda todos todas > todo, otra otros otras > otro, misma mismos mismas > mismo,
    aquella aquellos aquellas aquél aquélla aquello > aquel, ello > él, vd ud vds uds > usted,
    mía míos mías > mío, quizás > quizá, mala malos malas > malo, buena buenos buenas > bueno,
    buen > bueno, gran > grande, primer > primero, fue fui fuiste fuimos fueron > ser ir,
    fuera > fuera ser ir, sé > saber ser, ve > ver ir, di > dar decir, visto > ver vestir,
    creo crees cree creen > creer,
    sale > salir, dime dile dilo > decir, date > dar datar, dale > dar, vete vámonos > ir"""
)
_CLITICS = re.compile(r"(.+?)(?:se|te|os)?(?:me|te|se|nos|os|les?|l[oa]s?)(?:l[oa]s?)?")
_PRONOUN = re.compile("[mts]e|nos|l[eoa]s?(?!e)|os")
_SHORT_IMPERATIVES = {"da": "dar", "haz": "hacer", "pon": "poner", "ten": "tener"}
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_PRESENT = re.compile(r"(?<=...)(?:o|[ae]s?)$")


class Spanish(Romance):
    prepositions = _PREPOSITIONS
    placeholders = words("alguien algo algn") | {"a alguien", "a algn"}
    conjunctions = words("y o ni pero sino")
    subordinators = words("que si porque aunque cuando mientras donde")
    subjects = _SUBJECTS
    articles = words("el un")
    demonstratives = words("este ese aquel cada otro")
    quantifiers = _QUANTIFIERS
    possessives = _POSSESSIVES
    pronouns = _PRONOUNS
    reflexives = words("se")
    clitics = words("se le lo el")
    auxiliaries = _AUXILIARIES
    adverbs = _ADVERBS
    adverb_ending = "mente"
    modifiers = words("muy más tan mismo otro tal dos tres")
    noun_links = words("de")
    light_verbs = words(
        """ser estar dar hacer tener tomar poner echar llevar meter sacar dejar pasar perder prestar
        coger caer quedar ir venir cometer sufrir recibir"""
    )
    stop_words = _OTHER_STOP_WORDS.union(
        _PREPOSITIONS, _POSSESSIVES, _AUXILIARIES, _SUBJECTS, _PRONOUNS, _QUANTIFIERS, _ADVERBS
    )
    links = _PREPOSITIONS | _POSSESSIVES | words("el un lo y o ni todo como que")
    any_possessive = "su"
    any_reflexive = "se"
    comparisons = words("como")
    negations = words("no")
    negatives = words("no ni nunca jamás tampoco sin nadie apenas")
    moving_pronouns = endings(
        "se > se me te nos os, le > le les me te nos os, lo > lo, la > la, las > las, los > los"
    )
    person_endings = endings("te > s ste, nos > mos, os > is")
    relative_pronoun = "que"
    dative = "a"
    indefinite_start = "un"
    persons = words("me te nos os le")
    slot_words = ("algo", "alguien")
    accents = "áéíóúü"
    forms = _FORMS
    conjugation = endings(
        """ado ada ados adas ando > ar, ido ida idos idas iendo > er ir, o a as an e es en > ar,
        o e es en > er ir, hecho > hacer, dicho > decir, puesto puesta > poner, vista > ver,
        roto rota > romper, uelto uelta > olver, muerto muerta > morir, scrito scrita > scribir,
        bierto bierta > brir, vino > venir, traje > traer"""
    )
    verb_proofs = endings("ar > aron aban aba, er > ieron ían, ir > ieron ían, ír > ían")
    agreement = endings("o > a as")
    plurals = endings("a > as, e > es, o > os, r > res, l > les, n > nes, d > des, z > ces")
    old_forms = endings("pié > pie, piés > pies, dió > dio")
    spelling_changes = "[gx](?=[ei]) > j, ^obs > os, (?<=^e)x(?=[pt]) > s, z(?=[ei]) > c"

    def reflexive_infinitive(self, clitics: list[str], verb: str) -> str:
        if clitics:  # two pronouns make the stress need an accent: "dársela"
            verb = verb[:-2] + verb[-2:].translate(str.maketrans("aei", "áéí"))
        return "".join([verb, "se", *clitics])

    def joined_pronouns(self, word: str) -> tuple[str, ...]:
        split = _CLITICS.fullmatch(word)
        if not split or not any(map(self._is_verb, self._without_clitics(word))):
            return ()
        return tuple(_PRONOUN.findall(word, split.end(1)))

    def _without_clitics(self, word: str) -> Iterator[str]:
        """*darse*, *tomándome*, *díselo*. The pronouns move the stress, which adds an accent."""
        if not (split := _CLITICS.fullmatch(word)):
            return
        for host in dict.fromkeys([split[1], split[1].translate(_UNSTRESSED)]):
            if host.endswith("r"):
                yield host
            elif host in _SHORT_IMPERATIVES:
                yield _SHORT_IMPERATIVES[host]
            elif host.endswith("ndo") or not self.knows(word):
                yield self.dictionary.get(host, "")
                yield from self._verbs_behind(host)

    def _verbs_behind(self, word: str) -> list[str]:
        """*cuenta* is a form of *contar*, and *cierre* of *cerrar*."""
        verbs = super()._verbs_behind(word)
        if ending := _PRESENT.search(word):
            # The table has the plural, which no noun shares, with the same changed stem.
            plurals = (word[: ending.start()] + plural for plural in ("an", "en"))
            verbs += filter(self._is_verb, (self.dictionary.get(each, "") for each in plurals))
        return verbs

"""Italian: elided words, articles fused with prepositions, and pronouns joined to a verb."""

import re
from collections.abc import Iterator

from mwe_explorer.engine.corpus.languages.marks import unaccented
from mwe_explorer.engine.corpus.languages.romance import Romance, endings
from mwe_explorer.engine.corpus.languages.rules import words

_PREPOSITIONS = words(
    "a con contro da dentro di dietro dopo fra in oltre per presso senza sopra sotto su tra verso"
)
_POSSESSIVES = words("mio tuo suo nostro vostro loro proprio")
_AUXILIARIES = words("essere avere potere dovere volere")
_SUBJECTS = words("io tu lui lei egli ella esso noi voi")
_PRONOUNS = words("mi ti si ci vi ne li me te sé ciò tutto niente nulla")
_QUANTIFIERS = words("nessuno alcuno qualche molto poco tanto troppo tutto più meno")
_ADVERBS = words("non mai già sempre ancora anche più bene così solo quasi spesso subito pure poi")
_OTHER_STOP_WORDS = words(
    """il un questo quello ogni altro stesso tale che chi cui quale quanto dove quando come perché
    e o ma né se però anzi oppure mentre quindi dunque allora qui qua lì là sì no qualcuno qualcosa
    costui colui ove onde eppure poiché benché finché tuttavia neppure nemmeno soltanto forse assai
    ecco qualunque ciascuno ognuno ecc due tre quattro cinque sette otto dieci"""
)
_FUSED = {
    stem + article: (preposition,)
    for stem, preposition in {"a": "a", "da": "da", "de": "di", "ne": "in", "su": "su"}.items()
    for article in ("l", "llo", "lla", "ll'", "i", "gli", "lle")
}
_FORMS = endings(
    """lo la l' i gli le > il, uno una un' > un, col coi coll' cogli co' > con, colla > con colla,
    colle > con colle, pel pei pe' > per, d' de de' > di, ad a' > a, da' > da dare, ne' > in,
    essa essi esse > esso, costei costoro > costui, colei coloro > colui, que' > quello,
    ancor > ancora, pur > pure, ben > bene, fin > fino, son > essere, fuor > fuori, or > ora,
    diss' > dire, ell' > ella, gl' > il, tant' > tanto, ond' > onde,
    perch' > perché, poc' > poco, nient' > niente, null' > nulla, foss' > essere, ogn' > ogni,
    ed > e,
    od > o, dai > da dare, mi m' > mi si, ti t' > ti si, ci c' ce > ci si, vi v' ve > vi si,
    s' > si, se > se si, n' > ne, ch' > che, anch' > anche, senz' > senza, com' > come, dov' > dove,
    quand' > quando, cos' > cosa, po > poco, mezz' > mezzo, sant' san > santo,
    quest' questa questi queste > questo, quell' quel quella quelli quelle quei quegli > quello,
    tutt' tutta tutti tutte > tutto, nessun' nessun nessuna > nessuno, qualcun' qualcun > qualcuno,
    bell' bel bei begli > bello, buon' buon > buono, grand' gran > grande, qual > quale,
    vent' > venti, trent' > trenta, altra altri altre > altro, stessa stessi stesse > stesso,
    mio mia miei mie > mio suo, tuo tua tuoi tue > tuo suo, sua suoi sue > suo, loro > loro suo,
    nostro nostra nostri nostre > nostro suo, vostro vostra vostri vostre > vostro suo,
    proprio propria propri proprie > proprio suo, stato stata stati state > essere stare stato,
    perso persa persi perse > perdere, faccia > faccia fare,
    detto > dire dettare, dimmi dillo digli > dire,
    dammi dagliela dacci > dare, fammi fallo fagli facci > fare, vattene > andare"""
)
_CLITICS = re.compile(r"(.{3,}?)(?:[mtscv]i|gli|(?:[mtscv]e|glie)?(?:l[oaie]|ne))")

_PRONOUN = re.compile("[mtscv][ie]|glie?|l[oaie]|ne")


class Italian(Romance):
    prepositions = _PREPOSITIONS
    interchangeable = (words("tra fra"),)
    particles = words("via fuori giù su avanti indietro dentro sotto sopra addosso")
    placeholders = words("qualcuno qualcosa qlcu qlcn qcn qlco qlcs qcs qc") | {
        f"a {someone}" for someone in ("qualcuno", "qlcu", "qlcn", "qcn")
    }
    conjunctions = words("e o ma né")
    subordinators = words("che se perché quando mentre dove")
    subjects = _SUBJECTS
    articles = words("il un")
    demonstratives = words("questo quello ogni")
    quantifiers = _QUANTIFIERS
    possessives = _POSSESSIVES
    pronouns = _PRONOUNS
    reflexives = words("si sé")
    clitics = words("si ci ne il")
    auxiliaries = _AUXILIARIES
    adverbs = _ADVERBS
    adverb_ending = "mente"
    modifiers = words("molto più altro stesso tale due tre") | _POSSESSIVES
    noun_links = words("di")
    light_verbs = words(
        """avere essere fare dare prendere mettere tenere portare rendere perdere stare andare
        venire tirare porre lasciare passare prestare subire ricevere commettere"""
    )
    stop_words = _OTHER_STOP_WORDS.union(
        _PREPOSITIONS, _POSSESSIVES, _AUXILIARIES, _SUBJECTS, _PRONOUNS, _QUANTIFIERS, _ADVERBS
    ).union(particles)
    links = _PREPOSITIONS | _POSSESSIVES | particles | words("il un e o né tutto come")
    any_possessive = "suo"
    any_reflexive = "si"
    comparisons = words("come")
    negations = words("non")
    negatives = words("non mai senza né nessuno neanche nemmeno neppure")
    moving_pronouns = endings(
        """si se > si se s' mi me m' ti te t' ci ce c' vi ve v', ci ce c' > ci ce c' c vi ve v',
        la > la l' l, lo > lo l' l, le > le, ne > ne n', gli glie > gli glie gliela gliene"""
    )
    person_endings = endings("ti te t' > i, ci ce c' > mo, vi ve v' > te")
    relative_pronoun = "che"
    dative = "a"
    indefinite_start = "un"
    persons = words("mi ti ci vi lui lei")
    slot_words = ("qualcosa", "qualcuno")
    accents = "àèéìòù"
    forms = _FUSED | dict(_FORMS)
    conjugation = endings(
        """ato ata ati ate ando ano o a i > are, uto uta uti ute endo ono o e i > ere,
        ito ita iti ite endo ono o e i > ire, chi > care, ghi > gare, io > iare,
        eso esa esi ese > endere, messo messa messi messe > mettere, fatto fatta fatti > fare,
        detto detta detti > dire, posto posta posti poste > porre, visto vista visti > vedere,
        rotto rotta rotti > rompere, perto perta perti perte > prire, morto morta morti > morire,
        uso usa usi use > udere, corso corsa corsi > correre, scritto scritta > scrivere,
        tratto tratta > trarre, olto olta olti > ogliere olgere, nto nta nti > ngere ncere"""
    )
    verb_proofs = endings("are > ava ando, ere > eva endo, ire > iva endo iceva, rre > rranno")
    plurals = endings("a > e, o > i, e > i, ca > che, ga > ghe")
    agreement = endings("o > a i e")
    spelling_changes = "j > i, ii$ > i"

    def _with_mark(self, word: str) -> Iterator[str]:
        """A final accent is often typed as an apostrophe, which is no part of the word: *piu'*."""
        return (
            word[:-1] + each for each in self.accents if unaccented(each) == unaccented(word[-1])
        )

    def reflexive_infinitive(self, clitics: list[str], verb: str) -> str:
        stem = verb[:-2] if verb.endswith("rre") else verb[:-1]
        return stem + ("se" + "".join(clitics) if clitics else "si")

    def joined_pronouns(self, word: str) -> tuple[str, ...]:
        split = _CLITICS.fullmatch(word)
        if not split or not any(map(self._is_verb, self._without_clitics(word))):
            return ()
        return tuple(_PRONOUN.findall(word, split.end(1)))

    def _without_clitics(self, word: str) -> Iterator[str]:
        """*farcela*, *rendendosi*, *prendilo*. An infinitive loses its last vowel to them."""
        if not (split := _CLITICS.fullmatch(word)):
            return
        if (host := split[1]).endswith("r"):
            yield from (host + "e", host + "re")
        elif host.endswith("ndo") or not self.knows(word):
            yield self.dictionary.get(host, "")
            yield from self._verbs_behind(host)

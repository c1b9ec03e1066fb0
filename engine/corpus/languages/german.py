"""German: fused prepositions, optional articles, and verbs that move and separate."""

import re

from mwe_explorer.engine.corpus.languages.rules import Language, Paradigm, words
from mwe_explorer.engine.models.frequencies import zipf_frequencies

_PREPOSITIONS = words(
    """ab an auf aus außer bei bis durch für gegen gegenüber hinter in mit nach neben ohne per seit
    trotz über um unter von vor während wegen wider zu zwischen"""
)
_PARTICLES = words(
    """ab an auf aus bei bereit dar durch ein entgegen fern fest fort frei heim her heran heraus
    herbei herein herum hervor hin hinaus hinein hinweg hinzu hoch los mit nach nieder statt teil um
    vor voran voraus vorbei wahr weg weiter zu zurecht zurück zusammen"""
)
_AUXILIARIES = words("sein haben werden können müssen sollen wollen dürfen mögen")
_OTHER_STOP_WORDS = words(
    """der ein kein dieser jener jeder alle all alles mancher solcher welcher einige beide andere
    ander anderer viel viele mehr wenig ich mich mir mein du dich dir dein er ihn ihm sie es wir uns
    seine unser ihr euch euer ihnen sich man selbst etwas nichts wer wen wem was wo wann warum wie
    und oder aber denn sondern doch dass daß ob weil wenn als da damit obwohl sowie sowohl also auch
    nicht nur noch schon sehr so ja nein mal eben nun jetzt dann dort hier immer wieder ganz gar
    zwar etwa einmal dabei dafür dagegen daher daran darauf daraus darin darüber darum davon dazu
    deshalb deswegen nämlich eigentlich vielleicht natürlich bereits jedoch sogar zwei drei vier"""
)


def _forms(table: str) -> dict[str, str]:
    rows = [row.split() for row in table.split(",")]
    return {form: row[0] for row in rows for form in row}


_FIXED = _forms(
    """an am ans, auf aufs, bei beim, durch durchs, für fürs, hinter hinterm hinters, in im ins,
    über überm übers, um ums, unter unterm unters, von vom, vor vorm vors, zu zum zur,
    der die das des dem den, ein eine einer eines einem einen,
    seine seiner seines seinem seinen"""
)
_POSSESSIVES = words("mein dein sein ihr unser euer")
_PREFIXES = sorted(_PARTICLES | words("be er ver zer ent über unter"), key=lambda p: (-len(p), p))
_PREFIXED = re.compile(rf"({'|'.join(_PREFIXES)})(?:ge)?(\w{{2,}}(?:t|en))")
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_DECLINED = re.compile(r"(\w{3,}?)e[mnrs]?")
_ADJECTIVE_SUFFIXES = ("isch", "lich", "ig", "bar", "haft", "los", "sam", "end", "iv", "al", "ell")
_GENDERS = {  # the adjective's ending, and the determiners that no other singular has
    "er": words("den einen diesen keinen"),
    "e": words("die eine einer diese keine"),
    "es": words("das dieses"),
}
_UMLAUTS = str.maketrans("äöü", "aou")
_NOT_VERBS = words(
    """eben eigen gern gestern innen außen intern extern modern morgen nüchtern oben offen selten
    sieben trocken unten hinten vorn zufrieden zusammen golden einzeln verschieden fern"""
)
# With ß these are other words, so the two spellings are kept apart: "in Maßen", "in Massen".
_MINIMAL_PAIRS = words("masse massen busse bussen russe russen schoss floss flosse ass asse")
_FAR_COMMONER = 1.3  # in Zipf units: twenty times


def _is_english(word: str) -> bool:
    """The table has verbs that English words seem to be forms of: *least*, *leasen*."""
    english = zipf_frequencies("en").get(word, 0)
    return english > _FAR_COMMONER + zipf_frequencies("de").get(word, english)


class German(Language):
    stop_words = _PREPOSITIONS | _AUXILIARIES | _OTHER_STOP_WORDS
    prepositions = _PREPOSITIONS
    particles = _PARTICLES
    infinitive_markers = words("zu")
    links = _PREPOSITIONS | words("der ein und")
    optional = words("der ein")
    articles = optional
    demonstratives = words("dieser jener jeder solcher")
    quantifiers = words("kein viel mehr wenig alle")
    possessives = _POSSESSIVES - {"sein"} | {"seine"}
    pronouns = words("es ihn ihm sie ihnen etwas")
    reflexives = words("sich mich mir dich dir uns euch")
    auxiliaries = _AUXILIARIES
    tense_auxiliaries = words("haben werden")
    modals = words("dürfen können mögen müssen sollen wollen")
    adverbs = words("nicht nur noch schon auch doch wieder immer ja mal so ganz gar jetzt dann")
    modifiers = (
        stop_words - _PREPOSITIONS - words("haben werden dass weil wenn als wie nicht sich es wir")
    )
    any_possessive = "seine"
    comparisons = words("wie")
    name_particles = words("von van de zu")
    reflexive_citation = "sich"
    oblique_endings = ("en", "em")
    placeholders = words("etwas etw jemand jemanden jemandem jdn jdm jmdn jmdm sich")
    conjunctions = words("und oder aber denn sondern")
    subjects = words("ich du er sie es wir man")
    negatives = words("nicht nie niemals kaum")
    moving_pronouns = {"sich": tuple(sorted(reflexives)), "es": ("es",)}  # noqa: RUF012
    expletive = "es"
    indefinite_start = "ein"
    further_slots = {"jemandes": True, "einer Sache": False}  # noqa: RUF012
    accents = ""
    prefers_base_forms = False
    capitalises_nouns = True
    has_free_verbs = True

    def _readings(self, word: str) -> tuple[str, ...]:
        lower = word.lower()
        if lower in _FIXED or lower in self.stop_words:
            lemmas = [_FIXED.get(lower, lower)]
        else:
            lemmas = self._looked_up(word)
            if "ss" in lower or "ß" in lower:
                lemmas += [each for other in self._respelt(word) for each in self._looked_up(other)]
            lemmas = lemmas or [lower]
            lemmas += self._verbs_behind(lower)
            if word == lower and self.is_infinitive(lemmas[0]) and _is_english(word):
                lemmas.insert(0, word)
        if lemmas[0] in _POSSESSIVES and lower.startswith(lemmas[0][:3]):
            lemmas.append("seine")  # "seinen Hut nehmen" is cited for any possessor
        # Swiss and older spelling put ss and ß for each other.
        respelt = [
            each.replace("ß", "ss") if "ß" in each else each.replace("ss", "ß") for each in lemmas
        ]
        return tuple(dict.fromkeys([*lemmas, *respelt]))

    def respellings(self, word: str) -> set[str]:
        return set(self._respelt(word)) if "ß" in word else set()

    def _respelt(self, word: str) -> list[str]:
        """With ss for ß, as in Switzerland and in capitals, and with ß for any one ss."""
        plain = (word.title() if word.isupper() else word).replace("ß", "ss")
        if plain.lower() in _MINIMAL_PAIRS:
            return []
        sharp = (f"{plain[: at.start()]}ß{plain[at.end() :]}" for at in re.finditer("ss", plain))
        return [each for each in (plain, *sharp) if each != word]

    def _looked_up(self, word: str) -> list[str]:
        """Only a capital tells the noun Stellen from the verb, and a sentence's start hides it."""
        cased, lower = word.title() if word.isupper() else word, word.lower()
        found = [self.dictionary.get(cased, "") if cased != lower else ""]
        found += [self._adjective_behind(lower), self.dictionary.get(lower, "")]
        if not any(found):
            found = [self.dictionary.get(word.title(), "")]
        return [lemma.lower() for lemma in found if lemma]

    def _adjective_behind(self, word: str) -> str:
        """One lemma for the declined forms that the table lacks (*demografischen*), has under a
        declined form (*letzter*), or takes to a verb that has no such form (*vergangene*)."""
        if not (declined := _DECLINED.fullmatch(word)):
            return ""
        stem, lemma = declined[1], self.dictionary.get(word)
        if lemma is None:
            is_participle = stem.endswith("t") and "ge" in stem and not self.knows(word)
            return stem if is_participle or stem.endswith(_ADJECTIVE_SUFFIXES) else ""
        if lemma in (stem + "er", stem + "e") and self.dictionary.get(stem + "em"):
            return stem
        return stem if stem.endswith("en") and self.dictionary.get(stem + "em") else ""

    def _verbs_behind(self, word: str) -> list[str]:
        """Verbs that the lemmatiser hides behind a look-alike: *gefallen*, *fällt*, *stand*."""
        guesses = []
        if word.endswith("t") and (plain := word.translate(_UMLAUTS)) != word:
            guesses += [plain[:-1] + "en", plain + "en", plain.removesuffix("st") + "en"]
        if word.startswith("ge") and word.endswith(("en", "t")):
            guesses += [word[2:], word[2:-1] + "en"]
        if word.endswith("t"):
            guesses.append(word[:-1] + "en")
        elif self.dictionary.get(past := word + "en", past) != past:
            guesses.append(past)
        if (split := _PREFIXED.fullmatch(word)) and self.dictionary.get(word, word) == word:
            # "zugedrückt" and "beglichen" go as "gedrückt" and "geglichen" do.
            guesses.append(split[1] + self.dictionary.get("ge" + split[2], "?"))
        lemmas = [self.dictionary.get(guess, "") for guess in guesses]
        return [lemma for lemma in lemmas if lemma.islower() and self.is_infinitive(lemma)]

    def nominative(self, adjective: str, noun: str, paradigm: Paradigm) -> tuple[str, str]:
        base, forms, before = paradigm
        stem = _ADJECTIVE_ENDING.sub("", adjective)
        if stem == adjective:
            return adjective, noun
        is_genitive = noun in (base + "s", base + "es") and adjective.endswith("en")
        if noun != base and not is_genitive:  # a plural, whose dative may have an n more
            plain = noun.removesuffix("n")
            may_be_plural = plain != base or base.endswith("er")
            return stem + "e", plain if may_be_plural and 10 * forms[plain] > forms[noun] else noun
        votes = {
            ending: sum(before[word] for word in shows) + before[stem + ending] * (ending == "es")
            for ending, shows in _GENDERS.items()
        }
        votes["er"] += before["ein"] * (before[stem + "er"] > 0)
        if not any(votes.values()):
            return adjective, noun
        return stem + max(votes, key=votes.__getitem__), base

    def is_verb_form(self, word: str, lemma: str) -> bool:
        return self.is_infinitive(lemma)

    def shows_verb(self, word: str, lemma: str) -> bool:
        return word.islower() and word.endswith(("t", "te")) and self.is_infinitive(lemma)

    def is_infinitive(self, lemma: str) -> bool:
        if lemma in self.stop_words:
            return lemma in _AUXILIARIES
        return lemma.endswith(("en", "ern", "eln", "tun")) and lemma not in _NOT_VERBS

    def prepositional_adverbs(self, preposition: str) -> tuple[str, ...]:
        joined = "r" + preposition if preposition[0] in "aiuü" else preposition
        return "da" + joined, "wo" + joined, "hier" + preposition, "d" + joined

    def separations(self, verb: str) -> list[tuple[str, str]]:
        splits = [(verb[:cut], verb[cut:]) for cut in range(2, len(verb) - 2)]
        return [(particle, rest) for particle, rest in splits if particle in _PARTICLES]

"""What the Romance languages do alike. Each one's words and endings are in its own file."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from mwe_explorer.engine.corpus.languages.orthography import Orthography
from mwe_explorer.engine.corpus.languages.rules import Language
from mwe_explorer.engine.models.frequencies import zipf_frequencies

Table = Mapping[str, tuple[str, ...]]

# On the Zipf scale. Chosen by reading the verbs that they rule out for the commonest words.
_UNLISTED, _FAR_RARER = 1.5, 1.6


def endings(table: str) -> Table:
    """From rows such as `é ée > er ir`: what each ending on the left may be replaced with."""
    found: dict[str, tuple[str, ...]] = {}
    for row in table.split(","):
        old, _, new = row.partition(">")
        for ending in old.split():
            found[ending] = (*found.get(ending, ()), *new.split())
    return found


def replaced(word: str, table: Table) -> Iterator[str]:
    """`word` with each of its endings that the table has replaced, the longest first."""
    for cut in range(len(word)):
        for ending in table.get(word[cut:], ()):
            yield word[:cut] + ending


class Romance(Language):
    """simplemma knows one lemma for each form, which for *porte* or *jeté* is the noun. The rules
    add the verbs that the form's ending allows."""

    forms: Table
    """The readings of function words and irregular forms. Those that end in ' are elided."""
    conjugation: Table
    """From the ending of a verb's form to that of its infinitive."""
    verb_proofs: Table
    """From the ending of an infinitive to those of forms that only a verb has."""
    plurals: Table
    agreement: Table = endings("")
    """From the ending of a masculine adjective to those of its forms that may be nouns too."""
    spelling_changes = ""
    """How older spelling differs from today's, apart from its accents: see `Orthography`."""
    old_forms: Table = endings("")
    """Today's spelling of the words for which those changes do not give it."""
    prefers_base_forms = False
    has_agreement = True
    has_distinct_infinitives = True

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._is_verb = lru_cache(2**16)(self._conjugates)

    @cached_property
    def elisions(self) -> frozenset[str]:
        return frozenset(form[:-1] for form in self.forms if form.endswith("'"))

    def knows(self, word: str) -> bool:
        return word in self.forms or word in (self.stop_words or ()) or super().knows(word)

    @cached_property
    def _orthography(self) -> Orthography:
        return Orthography(self.code, self.spelling_changes, self.knows)

    def _spellings(self, word: str) -> list[str]:
        if (lower := word.lower()) in self.old_forms:
            return list(self.old_forms[lower])
        usual = super()._spellings(word)
        is_settled = lower in self.forms or lower in (self.stop_words or ())
        if is_settled or lower + "'" in self.forms:
            return usual
        if word != lower and word.isascii() and usual != [word]:  # a capital without its accent
            return usual
        return self._orthography.modern(lower) or usual

    def todays_spelling(self, word: str) -> str:
        lower = word.lower()
        if lower in self.old_forms:
            modern = self.old_forms[lower][0]
        elif lower in self.forms or lower in (self.stop_words or ()):
            return word
        else:
            modern = next(iter(self._orthography.modern(lower)), lower)
        if modern == lower or self.readings(modern)[0] != self.readings(word)[0]:
            return word
        return modern.capitalize() if word[0].isupper() else modern

    def _readings(self, word: str) -> tuple[str, ...]:
        word = word.lower()
        if word in self.forms:
            return self.forms[word]
        if word in (self.stop_words or ()):
            verbs = self._verbs_behind(word) if len(word) > 3 else []  # "entre", "para"
            return (word, *(verb for verb in verbs if self._is_likely(verb, word)))
        if word + "'" in self.forms and (len(word) < 3 or not self.knows(word)):  # "l' air"
            return self.forms[word + "'"]
        word = word.removesuffix("'")
        hosts = [host for host in self._without_clitics(word) if self._is_verb(host)]
        listed = self.dictionary.get(word, "").lower()
        # The table cites some verbs with their pronoun: "ponerse".
        listed = next(filter(self._is_verb, self._without_clitics(listed)), listed)
        lemma = listed or next(iter(hosts), "") or super()._readings(word)[0]
        found = [lemma, *hosts, *self._verbs_behind(word), *self._verbs_behind(lemma)]
        if lemma != word and word in map(self.dictionary.get, replaced(word, self.plurals)):
            # It is a noun too. The table takes "prise" to the rare "priser".
            found.insert(0, word)
        if not self._is_likely(lemma, word):
            found.insert(0, self._singular(word))
        return tuple(each for each in dict.fromkeys(found) if self._is_likely(each, word))

    def _is_likely(self, lemma: str, word: str) -> bool:
        """The table has verbs so rare that a common word is no form of them: *amiga*, *amigar*."""
        zipf = zipf_frequencies(self.code).get
        if lemma == word or (least := zipf(word, 0) - _FAR_RARER) <= _UNLISTED:
            return True
        forms = [lemma, *replaced(lemma, self.verb_proofs)]
        return any(zipf(form, 0) >= least for form in forms) or not self._is_verb(lemma)

    def _singular(self, word: str) -> str:
        """Return the noun or adjective that `word` is the plural of, or else `word`."""
        zipf = zipf_frequencies(self.code).get
        stems = (
            word.removesuffix(plural) + singular
            for singular, plurals in self.plurals.items()
            for plural in plurals
            if word.endswith(plural)
        )
        best = max(stems, key=lambda stem: zipf(stem, 0), default=word)
        return best if zipf(best, 0) > zipf(word, 0) - _FAR_RARER / 2 else word

    def agreeing_forms(self, adjective: str) -> list[str]:
        return [form for form in replaced(adjective, self.agreement) if self.knows(form)]

    def _without_clitics(self, word: str) -> Iterator[str]:
        """The infinitives that `word` may be a form of, with pronouns joined to its end."""
        return iter(())

    def _verbs_behind(self, word: str) -> list[str]:
        return [
            each for each in replaced(word, self.conjugation) if each[2:] and self._is_verb(each)
        ]

    def _conjugates(self, lemma: str) -> bool:
        if lemma in self.auxiliaries or lemma in self.light_verbs:
            return True
        return lemma in map(self.dictionary.get, replaced(lemma, self.verb_proofs))

    def is_verb_form(self, word: str, lemma: str) -> bool:
        return self._is_verb(lemma)

    def shows_verb(self, word: str, lemma: str) -> bool:
        return self._is_verb(lemma)

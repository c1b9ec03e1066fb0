"""English: possessive slots, and verb forms that double as other words."""

import re
from collections.abc import Mapping
from functools import cached_property

from mwe_explorer.engine.corpus.languages.rules import Language, words
from mwe_explorer.engine.formats.cache import CachedTable
from mwe_explorer.engine.models.frequencies import zipf_frequencies

_PREPOSITIONS = words(
    """about above across after against along amid among around at before behind below beneath
    beside between beyond by down during for from in inside into near of off on onto out outside
    over per since through throughout to toward towards under until up upon via with within
    without"""
)
_PARTICLES = words(
    """about across ahead along apart around aside away back down forth forward in off on out over
    through together up upon"""
)
_POSSESSIVES = words("my your his her its our their")
_REFLEXIVES = words("myself yourself himself herself itself ourselves yourselves themselves")
_AUXILIARIES = words("be have do can cannot could may might must shall should will would")
_LIGHT_VERBS = words(
    """be have do bear beg bring catch come fall find get give go hold keep lay lend let lose make
    pay put see seek send speak take tell throw"""
)
_OTHER_STOP_WORDS = words(
    """a the this that these those each every either neither some any no all both few many much
    more most less least other another such same own several i me mine you yours he him she hers it
    we us ours they them theirs one's oneself myself yourself himself herself itself ourselves
    yourselves themselves who whom whose which what whatever whoever where when why how whether
    whereas wherein whereby and or but nor so yet if then than because although though while unless
    as ought not also only very too just
    even still already again ever never always often here there now thus hence however therefore
    rather quite almost perhaps else etc thereof therein thereto thereby herein herewith hereby
    one two three four five six seven eight nine ten mr mrs ms dr"""
)
# The forms of irregular verbs that the lemmatiser has wrong: *swore* is *sweare* to it.
MISREAD_VERBS = dict(
    pair.split(":")
    for pair in words("awoken:awake bade:bid bidden:bid gone:go shook:shake swore:swear trod:tread")
)
# The lemmatiser would merge these with words that idioms keep apart: "had better", "good will".
_FIXED = (
    dict.fromkeys(words("someone's somebody's sb's"), "one's")
    | {"an": "a", "can't": "cannot", "lay": "lay"}
    | MISREAD_VERBS
    | {
        word: word
        for word in words("better best worse worst further later latter data media means")
    }
)
# Forms of irregular verbs that are also words in their own right, so have two readings.
_VERB_FORMS = dict(
    pair.split(":")
    for pair in words(
        """beaten:beat bent:bend bit:bite bore:bear born:bear borne:bear bound:bind broke:break
        broken:break built:build burnt:burn dove:dive drove:drive drunk:drink fell:fall felt:feel
        found:find given:give gone:go ground:grind hidden:hide hove:heave lay:lie left:leave
        lit:light lost:lose means:mean rose:rise rung:ring saw:see shot:shoot slew:slay smelt:smell
        spelt:spell spent:spend spoke:speak stole:steal struck:strike stuck:stick sunk:sink
        thought:think tore:tear won:win wound:wind beating:beat building:build buying:buy
        casting:cast drawing:draw hearing:hear sitting:sit writing:write"""
    )
)
_CONTRACTED = {"s": ("be", "have"), "re": ("be",), "m": ("be",), "ve": ("have",), "ll": ("will",)}
_WOULD_DOUBLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_SPARE_LETTER = re.compile(r"(?<=...)(e|(?<=c)k|(?<=l)l|(?<=r)r)$")
# Chosen by reading the lemmas that they replace: one use in a million words, and two ratios.
_COMMON, _FAR_RARER, _RARER = 1e-6, 25, 3
_PLURAL_OR_VERB = {"leaves": ("leaf", "leave"), "lives": ("life", "live")}


class English(Language):
    stop_words = _PREPOSITIONS | _PARTICLES | _POSSESSIVES | _AUXILIARIES | _OTHER_STOP_WORDS
    prepositions = _PREPOSITIONS
    particles = _PARTICLES
    verb_particles = words("apart aside away back behind down forth forward off out together up")
    infinitive_markers = words("to")
    interchangeable = (
        *map(words, ("on upon", "round around", "toward towards", "till until", "among amongst")),
        *map(words, ("amid amidst", "forward forwards", "may might", "can could", "will would")),
    )
    placeholders = words("someone somebody something sb sth")
    conjunctions = words("and or but nor")
    subordinators = words("if because while although though when where whether than unless")
    subjects = words("i you he she it we they")
    articles = words("a the")
    definite_articles = words("the")
    demonstratives = words("this that these those each every another")
    quantifiers = words("no any some much more less little enough")
    possessives = _POSSESSIVES
    pronouns = words("me you him her it us them this that all something anything everything")
    reflexives = _REFLEXIVES
    auxiliaries = _AUXILIARIES
    adverbs = words(
        """not never also only even still just again always often almost quite rather very too
        right straight well further"""
    )
    adverb_ending = "ly"
    modifiers = words("very most more own such few two three")
    noun_links = words("of")
    light_verbs = _LIGHT_VERBS
    name_particles = words("al bin da de del della di du ibn van von")
    any_possessive = "one's"
    any_reflexive = "oneself"
    other_possessive = "someone's"
    own_possessives: Mapping[str, str] = dict(
        pair.split(":") for pair in words("i:my you:your he:his she:her it:its we:our they:their")
    )
    plural_possessives = words("our their")
    comparisons = words("like")
    equatives = words("as")
    negations = words("not never")
    persons = words("me you him her us")
    slot_words = ("something", "someone")
    has_possessive_nouns = True
    declines_participles = False
    accents = ""
    prefers_base_forms = False
    links = _PREPOSITIONS | _PARTICLES | _POSSESSIVES | words("a the and or no all other same own")

    def _readings(self, word: str) -> tuple[str, ...]:
        word = word.lower()
        if word in _FIXED or word in self.stop_words or word[:1].isdigit():
            lemma = _FIXED.get(word, word)
        elif word.endswith("n't"):
            lemma = "not"
        elif "'" in word and word.endswith(("'s", "'ll", "'re", "'ve", "'d", "'m")):
            lemma = self._readings(word.rpartition("'")[0])[0]
        else:
            lemma = self._lemma(word)
        return (lemma, *self._other_readings(word, lemma))

    def _other_readings(self, word: str, lemma: str) -> tuple[str, ...]:
        if word in _VERB_FORMS:
            return (_VERB_FORMS[word], word)
        if word in _PLURAL_OR_VERB:
            return _PLURAL_OR_VERB[word]
        if word in _POSSESSIVES:
            return ("one's",)
        if "'" in word and (ending := word.rpartition("'")[2]) in _CONTRACTED:
            return (
                ("one's",)
                if ending == "s" and lemma not in self.stop_words
                else _CONTRACTED[ending]
            )
        if word.endswith(("self", "selves")) and word in self.stop_words:
            return ("oneself",)
        if word == lemma and word.endswith(("ing", "ed")):
            return self._verbs_behind(word)[:1]  # "building" is a noun to the lemmatiser
        return ()

    def _lemma(self, word: str) -> str:
        lemma = self.dictionary.get(word, word).lower()
        if lemma != word and word.endswith(("ed", "ing")) and word in self._modern_verbs:
            return self._modern_verbs[word]
        if word.endswith("ing") and lemma == word[:-3] + "e":
            # The lemmatiser takes "singing" to "singe", and "playing" to "playe".
            verbs = (v for v in self._verbs_behind(word) if self.dictionary.get(v + "s") == v)
            return next(verbs, lemma)
        if lemma == word and word.endswith(("s", "men")):
            # The table has some plurals only with their capital: "Americans", "Frenchmen".
            return self.dictionary.get(word.capitalize(), word).lower()
        return lemma

    @cached_property
    def _modern_verbs(self) -> Mapping[str, str]:
        """The forms whose lemma the table has in a spelling that hardly anyone writes, such as
        *develope* and *travell*, each with the usual one."""
        from importlib.metadata import version

        def derive() -> dict[str, str]:
            frequency = {word: 10 ** (zipf - 9) for word, zipf in zipf_frequencies("en").items()}
            found = {}
            for form in (word for word in frequency if word.endswith(("ed", "ing"))):
                lemma, own = self.dictionary.get(form, form), frequency[form]
                usual, was_longer = _SPARE_LETTER.subn("", lemma)
                usual = re.sub("i$", "y", usual) if was_longer else lemma + "e"
                is_rare = frequency.get(lemma, 0) < min(own / _FAR_RARER, _COMMON)
                if is_rare and frequency.get(usual, 0) > max(own / _RARER, _COMMON):
                    found[form] = usual
            return found

        name = f"verbs-simplemma-{version('simplemma')}-wordfreq-{version('wordfreq')}"
        return CachedTable(name, derive, str)

    def _verbs_behind(self, word: str) -> tuple[str, ...]:
        """The verbs that the rules of spelling would give this -ing or -ed form."""
        stem = word.removesuffix("ing") if word.endswith("ing") else word[:-2]
        guesses = [stem + "e"] if _WOULD_DOUBLE.fullmatch(stem) else [stem, stem + "e"]
        if stem[-2:-1] == stem[-1:]:
            guesses.append(stem[:-1])
        regular = self.dictionary.get(stem + "ed")
        light = [each for each in guesses if each in _LIGHT_VERBS]
        return (*light, *(each for each in guesses if each == regular)) if len(stem) > 2 else ()

    def cited(self, lemma: str, is_inside: bool) -> str:
        return super().cited(lemma, is_inside or lemma in ("your", "yourself"))

    def is_contraction(self, word: str) -> bool:
        stem, apostrophe, ending = word.lower().partition("'")
        return bool(apostrophe) and stem in self.subjects and ending in (*_CONTRACTED, "d")

    def is_verb_form(self, word: str, lemma: str) -> bool:
        if word in _PLURAL_OR_VERB:
            return lemma == _PLURAL_OR_VERB[word][1]
        return lemma != word and (word.endswith(("ed", "ing")) or lemma == _VERB_FORMS.get(word))

    def shows_verb(self, word: str, lemma: str) -> bool:
        return word.islower() and word != lemma and not word.endswith(("s", "er", "est", "men"))

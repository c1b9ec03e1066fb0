"""Kinds and headwords, from a few uses of each expression."""

from itertools import product

import pytest

from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.description import describe
from mwe_explorer.engine.expressions.kinds import KINDS, NO_KIND
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import parse

# Each has two lines: `language | what is typed | its headword | its kind`, and its sentences.
CASES = """
en | made up his mind | make up one's mind | verb idiom
   He made up his mind. I make up my mind.
en | made up their minds | make up one's mind | verb idiom
   They made up their minds. We make up our minds. It was on his mind.
en | washed their hands | wash one's hands | verb idiom
   They washed their hands. We wash our hands. He raised his hands.
en | broke her heart | break someone's heart | verb idiom
   He broke her heart. You will break my heart. It breaks his heart.
en | saw her back | see her back | verb idiom
   I will see her back to the house. He saw her back to town.
en | take into account | take something into account | verb idiom
   We took the cost into account. To take it into account.
en | bear witness | bear witness | verb idiom
   They bear witness to it. He came to bear witness.
en | waited and saw | wait and see | binomial
   We waited and saw. They waited and saw what came. She waits and sees.
en | laid up | lay up | phrasal verb
   He was laid up with a cold. She has laid up a fortune.
en | according to | according to | fixed phrase
   It rained, according to him. We act according to the law.
en | used to | used to | fixed phrase
   He used to sing. She used to come here. We use it. He uses a pen. They are using it. Use that.
en | none the less | none the less | fixed phrase
   It is none the less true. He went none the less.
en | face to face | face to face | fixed phrase
   They stood face to face. We met face to face.
en | as a general rule | as a general rule | prepositional phrase
   As a general rule, it works. He is, as a general rule, late.
en | as the case may be | as the case may be | fixed phrase
   Take one or both, as the case may be.
en | sleep like a log | sleep like a log | simile
   I slept like a log.
en | good as gold | good as gold | simile
   The child was good as gold.
en | point of view | point of view | noun phrase
   That is my point of view. It is a new point of view.
en | da vinci code | da Vinci code | compound
   I read da Vinci code.
en | leonardo da vinci | Leonardo da Vinci | name
   I met Leonardo da Vinci.
en | sets foot on/in | set foot in/on | verb idiom
   He sets foot in the house. She set foot in town. They set foot on the shore.
en | took/got hold of | take/get hold of | verb idiom
   He took hold of it. She takes hold of him. They got hold of a car.
en | (as) easy as pie | (as) easy as pie | simile
   It was as easy as pie. That is easy as pie.
en | fell in love (with) | fall in love (with) | verb idiom
   She fell in love. They fall in love. He fell in love with her.
en | sets foot (on/in) | set foot (in/on) | verb idiom
   He sets foot in the house. She set foot in town. They set foot on the shore.
de | Hütte brennen | die Hütte brennt | verb idiom
   Die Hütte brennt. Wenn die Hütte brennt, kommt er. Wir wollen nicht brennen.
de | zur Wehr setzen | sich zur Wehr setzen | verb idiom
   Er setzt sich zur Wehr.
de | Hände in den Schoß legen | die Hände in den Schoß legen | verb idiom
   Er legt die Hände in den Schoß.
de | Bock zum Gärtner machen | den Bock zum Gärtner machen | verb idiom
   Da wird der Bock zum Gärtner gemacht. Hier wurde der Bock zum Gärtner gemacht. \
   Sie machen den Bock zum Gärtner.
de | auf den Weg bringen | auf den Weg bringen | verb idiom
   Wir bringen das auf den Weg. Sie hat es auf den Weg gebracht.
de | ins Leben rufen | ins Leben rufen | verb idiom
   Wir haben es ins Leben gerufen. Es wurde ins Leben gerufen.
de | im Grunde genommen | im Grunde genommen | fixed phrase
   Das ist im Grunde genommen richtig. Er weiß es im Grunde genommen.
de | but not least | but not least | fixed phrase
   Last but not least danke ich Ihnen. Und last but not least kommt er.
de | gesunden Menschenverstand | gesunder Menschenverstand | compound
   Er hat den gesunden Menschenverstand, den Menschenverstand.
de | demografischen Wandel | demografischer Wandel | compound
   Wir sehen den demografischen Wandel. Es liegt am demografischen Wandel.
de | sozialen Netzwerken | soziale Netzwerke | compound
   Das steht in den sozialen Netzwerken. Die Netzwerke wachsen.
de | letzten Endes | letzten Endes | fixed phrase
   Das ist letzten Endes egal. Er kam letzten Endes doch.
de | Kalten Krieges | Kalter Krieg | name
   Es war das Ende des Kalten Krieges. Wir kennen den Kalten Krieg.
de | Angela Merkel | Angela Merkel | name
   Das sagte Angela Merkel gestern.
de | Millionen Euro | Millionen Euro | compound
   Das kostet viele Millionen Euro im Jahr.
de | Spitze des Eisbergs | Spitze des Eisbergs | noun phrase
   Das ist nur die Spitze des Eisbergs.
de | Dreh und Angelpunkt | Dreh- und Angelpunkt | binomial
   Das ist der Dreh- und Angelpunkt.
fr | vue sur | vue sur | fixed phrase
   La chambre a une belle vue sur la mer. Il aime la vue sur le lac. Il voit tout.
fr | n'est-ce pas | n'est-ce pas | fixed phrase
   Il viendra, n'est-ce pas ? Tu le sais, n'est-ce pas ?
fr | coûte que coûte | coûte que coûte | fixed phrase
   Il faut partir coûte que coûte.
fr | au-dessus du | au-dessus de | prepositional phrase
   Il vole au-dessus du lac.
fr | père Goriot | père Goriot | name
   Elle a vu le père Goriot hier.
es | apoderó de | apoderarse de | phrasal verb
   El miedo se apoderó de él. Ella se apodera de todo.
es | á duras penas | a duras penas | prepositional phrase
   Llegó á duras penas.
it | buona sera | buona sera | compound
   Buona sera, signora. Buona sera a tutti.
pt | com effeito | com efeito | prepositional phrase
   Era com effeito verdade.
pt | deu-se conta | dar-se conta | verb idiom
   Ela deu-se conta do erro.
"""


def cases():
    lines = CASES.strip().splitlines()
    for heading, text in zip(lines[::2], lines[1::2], strict=True):
        lang, typed, headword, kind = heading.split(" | ")
        yield pytest.param(lang, typed, headword, kind, text, id=typed)


def described(lang, text, *typed):
    language = language_of(lang)
    corpus = corpus_of(tokenise(text * 6, language.elisions), language)
    patterns = [parse(each, corpus) for each in typed]
    return describe([(each, find_uses(each, corpus)) for each in patterns], corpus), corpus


@pytest.mark.parametrize(("lang", "typed", "headword", "kind", "text"), list(cases()))
def test_it_is_cited_as_a_dictionary_would_and_found_again(lang, typed, headword, kind, text):
    found, corpus = described(lang, text, typed)
    assert (found.headwords[0], KINDS[found.kinds[0]]) == (headword, kind)
    keys = {parse(each, corpus).key for each in (typed, headword, found.spellings[0])}
    assert len(keys) == 1


def test_what_has_no_use_gets_its_kind_from_its_own_words():
    typed = ["kick the bucket", "red herring", "under the weather", "give up"]
    found, _ = described("en", "The cat got up from under it. ", *typed)
    assert found.headwords == typed
    assert [KINDS[kind] for kind in found.kinds] == [
        *("verb idiom", "compound", "prepositional phrase", "phrasal verb")
    ]


def test_without_rules_only_names_have_a_kind_and_headwords_stay_as_spelt():
    stop_words = " ".join(map("".join, product("bdfgklmnprstv", repeat=2))) + " "
    text = stop_words * 2 + "Hij zag Anne Frank en hield woord. "
    found, _ = described("nl", text, "anne frank", "hield woord")
    assert found.headwords[1] == "hield woord"
    assert found.kinds.tolist() == [KINDS.index("name"), NO_KIND]


def test_a_capital_parts_a_german_name_from_a_phrase_only_if_their_nouns_differ():
    text = """Wir kennen die Deutsche Bank. Er hilft den deutschen Banken. Sie mag deutsche Autos.
    Das will die Große Koalition. Das will die große Koalition. """
    _, corpus = described("de", text)
    name, phrase, either = (
        parse(each, corpus) for each in ("Deutsche Bank", "deutsche Banken", "Große Koalition")
    )
    assert [len(find_uses(each, corpus)) for each in (name, phrase, either)] == [6, 6, 12]
    assert name.key != phrase.key

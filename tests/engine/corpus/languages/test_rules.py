"""Each language's rules, by the uses that they let an expression have."""

import pytest

from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.expressions.variants import variants


def corpus_in(lang, text):
    language = language_of(lang)
    return corpus_of(tokenise(text, language.elisions), language)


def uses(lang, expression, text):
    corpus = corpus_in(lang, text)
    return len(find_uses(parse(expression, corpus), corpus))


def rows(table):
    """Lines of `language | expression | sentences with a use | sentences with none`."""
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


GRAMMAR = """
fr | parce que | Parce qu'il pleut. Parce qu’on part. Parce qu' il pleut. | Parce qui.
fr | au cours de | Au cours du repas. Au cours des ans. Au cours d'un an. | Au cours suivant.
fr | jeter l'éponge | Ils ont jeté l'éponge. Il ne jette pas l’éponge. | Il jette, l'éponge.
fr | porter plainte | Elle porte plainte. Il a porté plainte. Porte-t-il plainte ? | La plainte.
fr | se rendre compte | Il s'est rendu compte. Je ne m'en rends pas compte. | Il rend compte.
fr | s'agir de | Il s'agit du chat. Il ne s'agissait pas de ça. | Il agit de même.
fr | mettre en œuvre | Elle est mise en oeuvre. Il a mis en ŒUVRE. | Il met une œuvre.
fr | prendre un risque | Il prend des risques. Il a pris un risque. | Il prend le train.
fr | prise de sang | Une prise de sang. Deux prises de sang. | Une prise du mur.
fr | prendre son temps | Prenez votre temps. Je prends mon temps. | Il prend le train son temps.
fr | mettre quelque chose au point | Il met le plan au point. Mis au point. | Il met un point.
fr | casser les pieds à qqn | Il me casse les pieds. | Il casse les œufs.
es | darse cuenta | Se dio cuenta. Dándose cuenta. Date cuenta. Debes darte cuenta. | La cuenta.
es | tomar el pelo a alguien | Tomarle el pelo. Está tomándome el pelo. Toma el pelo. | El pelo.
es | a pesar de | A pesar del frío. A pesar de todo. | A pesar mío.
es | contar con | Cuenta con ella. Cuento con él. Ha contado con él. | Cuenta sin él.
es | echar de menos | Te he echado de menos. Echarte de menos. Échalo de menos. | Echa de más.
es | ir al grano | Fue al grano. Vamos al grano. Irse al grano. | Es al grano.
it | acqua calda | Dell'acqua calda. L’acqua calda. Le acque calde. | L'acqua fredda.
it | rendersi conto | Si è reso conto. Rendendosi conto. Renditi conto. | Il conto.
it | a causa di | A causa della neve. A causa dell'acqua. A causa degli dei. | A causa sua.
it | portare via | Lo porta via. Portarlo via. L'ha portata via. | La via.
it | perdere la testa | Ha perso la testa. Non perde mai la testa. | Testa persa.
fr | se rendre compte | Rends-toi compte. Rendons-nous compte. | Rendez, vous compte.
pt | em torno de | Em torno da mesa. Em torno d'ella. Em torno deste. Em torno d'Évora. | Em torno.
pt | dar-se conta | Deu-se conta. Não me dei conta. Dar-se-á conta. Dar-te-has conta. | Dá conta.
pt | se dar conta | Deu-se conta. Ela se deu conta. | Dá se conta.
pt | levar a cabo | Levou-a a cabo. Levá-lo a cabo. Leval-o a cabo. Levá-lo-ia a cabo. | Leva cabo.
pt | fazer caso | Far-lhe-ia caso. Não fez muito caso. Fazê-lo caso. | Fez o caso. Fez á caso.
pt | deste modo | Deste modo. D'este modo. | De modo. Do modo.
pt | copo de água | Copo d'água. Copos d'agua. Copo de agua. | Copo e água.
en | take place | It took place. | She took her place. We took that place.
en | Native American | Native Americans came. A native american. NATIVE AMERICANS. | Native America.
"""
MARKS = """
de | Fuß fassen | Fuss gefasst. Fuß gefaßt. FUSS FASSEN. | Fuß geben.
de | auf der Straße | Auf der Strasse. Auf den Strassen. Auf der Straße. | Auf dem Strand.
de | auf der Strasse | Auf der Strasse. Auf der Straße. | Auf dem Strand.
de | in Maßen | In Maßen. | In Massen.
de | in Massen | In Massen. | In Maßen.
de | Buße tun | Buße tun. | Busse tun es.
ru | тонкий лед | Тонкий лёд. Тонкий лед. На тонком льду. | Тонкий лист.
ru | вооружённые силы | Вооруженные силы. Вооружённых сил. | Вооружение сил.
ru | железная дорога | Желе́зная доро́га. По желе́зной доро́ге. | Железная дверь.
ru | твёрдое нёбо | Твердое нёбо. | Твёрдое небо.
ru | старый осёл | Старый осёл. Старого осла. | Старый осел.
fr | état d'esprit | Etat d'esprit. ETATS D'ESPRIT. État d'esprit. | Étal d'esprit.
fr | à la carte | A la carte. À la carte. | Il a la carte.
fr | Saint-Étienne | Saint-Etienne. SAINT-ETIENNE. Saint-Étienne. | Saint-Malo.
it | sempre più | Sempre piu' su. Sempre piú su. SEMPRE PIU. | Sempre meno.
es | mi papá | Mi papá. MI PAPÁ. | Mi papa.
pt | pai de família | Pae de familia. Paes de familias. Pai de família. | País de família.
pt | bela vila | Bella villa. Bellas villas. | Bela vela.
it | finché vivo | Finchè vivo. Finché vive. | Finì vivo.
de | letzter Tag | Am letzten Tag. Der letzte Tag. Ein letzter Tag. | Zuletzt Tag.
de | vergangene Woche | In der vergangenen Woche. Die vergangene Woche. | Die Woche.
pt | num ano | N'um anno. Num ano. | Em ano.
pt | ao efeito | Ao effeito. Aos effeitos. | Ao feito.
pt | aparecer à janela | Appareceu á janella. Apparecessem às janelas. | Parece à janela.
es | ir a pie | Fué á pié. Fue a pie. Iba á pie. | Es a pie.
es | buen día | Buen dia. Buenos dias. Buenos días. | Buen dio.
it | né più né meno | Nè più nè meno. Né piú né meno. | Ne più ne meno.
fr | grand poète | Grand poëte. Grands poètes. | Grand pote.
el | καλός άνθρωπος | ΚΑΛΟΣ ΑΝΘΡΩΠΟΣ. Καλός άνθρωπος. | Καλός δρόμος.
el | ο νόμος | Ο νόμος. | Ο νομός.
fa | کار می‌کند | کار میکند. كار می‌کند. | کار دارد.
ar | بيت كبير | بَيْت كَبِير. بيت كبـــير. | بيت صغير.
ro | în același timp | În acelaşi timp. În același timp. | În alt timp.
mr | वाक्य रचना | वाक्\u200dय रचना. वाक्य रचना. | वाक्य आहे.
en | red tape | Red ta\u2060pe. Re\u200dd tape. | Red ta pe.
"""


@pytest.mark.parametrize(("lang", "expression", "used", "unused"), rows(GRAMMAR) + rows(MARKS))
def test_an_expression_has_its_uses_and_no_others(lang, expression, used, unused):
    count = used.count(".") + used.count("?")
    assert uses(lang, expression, used) == count
    assert uses(lang, expression, f"{used} {unused}") == count


@pytest.mark.parametrize(
    ("lang", "word", "lemmas"),
    [
        ("es", "amiga", {"amiga"}),
        ("es", "flores", {"flor"}),
        ("es", "era", {"ser"}),
        ("it", "felicità", {"felicità"}),
        ("it", "bisogna", {"bisognare"}),
        ("pt", "filha", {"filha"}),
    ],
)
def test_a_common_word_is_no_form_of_a_rare_verb(lang, word, lemmas):
    assert set(language_of(lang).readings(word)) == lemmas


def test_only_elided_words_end_at_an_apostrophe():
    text = "L'œil d’O'Neil, aujourd'hui, qu'il n'y a quelqu'un"
    assert tokenise(text, language_of("fr").elisions).words == [
        *("L'", "œil", "d’", "O'Neil", "aujourd'hui", "qu'", "il", "n'", "y", "a", "quelqu'un")
    ]


@pytest.mark.parametrize(
    ("lang", "expression", "forms"),
    [("fr", "coup de œil", ["coup d'œil", "coups d'oeil"]), ("ru", "тонкий лед", ["то́нкий лёд"])],
)
def test_the_original_spelling_is_shown(lang, expression, forms):
    corpus = corpus_in(lang, ", ".join(forms))
    found = variants(find_uses(parse(expression, corpus), corpus), corpus)
    assert [variant.form for variant in found] == forms


def test_two_spellings_of_a_german_word_count_as_the_commoner():
    vocabulary = corpus_in("de", "Spaß Spass Spaß Gruss Gruß Gruss").vocabulary
    counts = dict(zip(vocabulary.lemmas, vocabulary.counts.tolist(), strict=True))
    assert (counts["spaß"], counts["gruss"]) == (3, 3)


@pytest.mark.parametrize("lang", ["fr", "es", "it", "pt"])
def test_the_word_lists_hold_lemmas(lang):
    language = language_of(lang)
    listed = language.stop_words | language.light_verbs | language.links
    assert {word for word in listed if language.readings(word)[0] != word} == set()


@pytest.mark.parametrize(
    ("sentence", "marked"),
    [
        ("Nous/il nous/le rendons/rendre compte/compte", "le rendre compte"),
        ("Il/il s'/soi agit/agir de/de Paul/Paul", "il soi agir"),
        ("Il/il fait/faire des/un siennes/sien", "faire un sien"),
        ("Un/un été/été indien/indien", "été indien"),
        ("Ils/il mettent/mettre en/en oeuvre/oeuvre", "mettre en oeuvre"),
    ],
)
def test_a_treebanks_own_lemmas_find_its_expressions(built, sentence, marked):
    words = enumerate(sentence.replace("/", "\t").split(" "), 1)
    text = "".join(f"{number}\t{word}" + "\t_" * 7 + "\n" for number, word in words)
    assert len(built(text, "fr.conllu", lang="fr").find(marked)) == 1


@pytest.mark.parametrize(
    ("lang", "used", "headword"),
    [
        ("fr", "me rends compte", "se rendre compte"),
        ("fr", "s'agit de", "s'agir de"),
        ("fr", "prend sa source", "prendre sa source"),
        ("es", "se dio cuenta", "darse cuenta"),
        ("pt", "se deu conta", "dar-se conta"),
        ("pt", "deu-se conta", "dar-se conta"),
        ("it", "si rende conto", "rendersi conto"),
    ],
)
def test_a_headword_has_the_infinitive_and_keeps_its_agreement(built, lang, used, headword):
    asked = used.replace("me ", "se ")
    assert built(f"{used}. " * 3, lang=lang).score([asked])[0].headword == headword

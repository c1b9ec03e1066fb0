import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from mwe_explorer.engine import ExplorerError
from mwe_explorer.engine.corpus.corpus import PADDING, corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.clauses import CLAUSE_REACH
from mwe_explorer.engine.expressions.matching import find_all, find_uses
from mwe_explorer.engine.expressions.notation import words_of
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.expressions.variants import variants

CASES = [
    line
    for name in ("matching", "wording", "languages")
    for line in (Path(__file__).parents[2] / f"cases/{name}.jsonl").read_text("utf-8").splitlines()
]


def search(expression, text, lang="en"):
    corpus = corpus_of(tokenise(text), language_of(lang))
    return find_uses(parse(expression, corpus), corpus), corpus


@pytest.mark.parametrize("case", map(json.loads, CASES), ids=lambda case: case["rule"])
def test_each_rule_holds_in_a_built_workspace(case, built):
    assert len(built(case["text"], lang=case["lang"]).find(case["expression"])) == case["uses"]


@pytest.mark.parametrize(
    ("expression", "text", "count"),
    [
        ("leave the door open", "They left the door open. Leaves the door open.", 2),
        ("left wing", "The left wing. They leave wings.", 1),
        ("build a bridge", "We are building a bridge, and built an bridge.", 2),
        ("pull someone's leg", "He pulled John's leg, pulled my leg, pulled the leg.", 2),
        ("pull oneself together", "She pulled herself together and pulled it together.", 1),
        ("had better", "You had better go. They have good ones.", 1),
        ("St. John's wort", "Take St. John’s wort or St John's wort.", 2),
        ("lay down", "They laid down rules, lay down arms, and are lying down.", 2),
        ("take something into account", "We took the cost into account. Take into account", 2),
        ("pull sb's leg", "He pulled my leg.", 1),
        ("to kick the bucket", "He kicked the bucket.", 1),
        ("to date", "To date, they dated.", 1),
        ("something else", "Something else, or else.", 1),
        ("devil's advocate", "the devil 's advocate", 1),
        ("be in hot water", "He's in hot water. They're in hot water. John's in hot water", 2),
        ("can't help", "I cannot help it, can't help it, and don't help.", 2),
        ("RED_TAPE", "red tape", 1),
        ("take * into account", "Take into it into account. Take it, into account.", 1),
        ("* red tape *", "red tape", 1),
        ("red tape", "red sticky tape, red and tape", 0),
        ("fire engine", "They fired the engine, and fired old engines.", 0),
        ("on the hand", "on the other hand, on his hand", 0),
        ("take place", "It took place. She took his place, took the place.", 1),
        ("pay attention", "Pay close attention. She paid no attention.", 2),
        ("spill the beans", "Who spilled those juicy beans?", 1),
        ("give the cold shoulder", "They gave him the cold shoulder.", 1),
        ("put to use", "We put the money to good use.", 1),
        ("take into account", "We took the cost into account.", 1),
        ("made up his mind", "Make up your mind. I made up my own mind.", 2),
        ("in someone's shoes", "in the old man's shoes, in the shoes", 1),
        ("have one's say", "She had her say. It had reduced our say.", 1),
        ("enjoy yourself", "They enjoyed themselves.", 1),
        ("play with fire", "She is playing with fire.", 1),
        ("fix up", "They fixed up a room, and are fixing it up.", 2),
        ("travel light", "She is travelling light, and travelled light.", 2),
        ("shake one's head", "She shook her head.", 1),
        ("swear an oath", "They swore an oath.", 1),
        ("bid farewell", "He bade farewell, as he had bidden farewell before.", 2),
        ("ring a bell", "It has rung a bell.", 1),
        ("develop a taste", "He developed a taste.", 1),
        ("unit front", "They united fronts.", 0),
        ("sing hair", "It singed hair.", 0),
        ("sit on the fence", "He was sitting on the fence.", 1),
        ("keep/hold sb/sth at bay", "Keep them at bay. We held the wolf at bay.", 2),
        ("keep an eye [on]", "Keep an eye on it. Keep an eye out.", 2),
        ("true colo(u)rs", "true colors, true colours", 2),
        ("and/or", "cats and/or dogs, and cats", 1),
        ("“gave up”", "She Gave up, gave it up and gives up.", 1),
        ("it's a wrap", "It’s a wrap. It a wrap.", 1),
    ],
)
def test_english_rules_are_general(expression, text, count):
    assert len(search(expression, text)[0]) == count


@pytest.mark.parametrize(
    ("expression", "text", "count"),
    [
        ("auf den Weg bringen", "Wir haben es auf einen guten Weg gebracht.", 1),
        ("auf den Weg bringen", "Auf dem Land Wege bringen.", 0),
        ("in Schach halten", "Er hält sie in Schach. Sie hielt ihn im Schach.", 2),
        ("auf der Hand liegen", "Das hat auf der Hand gelegen.", 1),
        ("den Löffel geben", "Er gab den Löffel ab. Er will abgeben. Gib den Löffel!", 1),
        ("das Handtuch hinwerfen", "Sie warf das Handtuch hin.", 1),
        ("das Handtuch hinwerfen", "Das Handtuch hinzuwerfen ist leicht.", 1),
        ("zur Verfügung stellen", "Es stehen viele Stellen zur Verfügung.", 0),
        ("Zur Verfügung Stellen", "Wir stellen Stellen zur Verfügung.", 1),
        ("auf der strecke bleiben", "Er blieb auf der Strecke.", 1),
        ("auf die Palme bringen", "Das bringt z. B. Dr. Meier am 3. Mai auf die Palme.", 1),
        (
            "zu Ende gehen",
            "Weil es zu Ende ist und es weiter geht. Es geht hier und da zu Ende.",
            1,
        ),
        ("ins Gras beißen", "Er biss ins Gras. Er biß ins Gras. Ins Gras beissen!", 3),
        ("Maßnahmen treffen", "Wir treffen Massnahmen.", 1),
        ("etwas in Frage stellen", "Er stellt alles in Frage.", 1),
        ("sich Mühe geben", "Ich gebe mir Mühe.", 1),
        ("seinen Hut nehmen", "Sie nahm ihren Hut. Er nimmt seinen Hut. Nimm den Hut!", 2),
        ("eine Rolle spielen", "das spielt eine rolle", 1),
        ("in kauf nehmen", "wir nehmen das in kauf", 1),
        ("ein Auge zudrücken", "Sie hat beide Augen zugedrückt.", 1),
        ("eine Rechnung begleichen", "Die Rechnung wird beglichen.", 1),
        ("Öl ins Feuer gießen", "Sie gießt Öl auch noch ins Feuer.", 1),
        ("Federn/Haare lassen", "Er ließ Federn. Sie hat Haare gelassen.", 2),
        ("in Frieden", "Ruhe in Frieden. Der Frieden ist in Gefahr.", 1),
        ("ins Wasser fallen", "Wir wissen, dass es ins Wasser fällt.", 1),
    ],
)
def test_german_rules_are_general(expression, text, count):
    assert len(search(expression, text, "de")[0]) == count


@pytest.mark.parametrize(
    ("lang", "expression", "text"),
    [
        ("ru", "железная дорога", "Железная дорога. По железной дороге. Железных дорог."),
        ("tr", "iş birliği", "İş birliği. İŞ BİRLİĞİ. iş birliği"),
    ],
)
def test_other_languages_match_in_any_case_and_inflection(lang, expression, text):
    assert len(search(expression, text, lang)[0]) == 3


def test_ways_of_citing_one_expression_share_a_key():
    _, corpus = search("x", "Das Strecken bleibt auf der Strecke. Wir strecken uns.", "de")
    forms = ["auf der Strecke bleiben", "auf Strecke bleiben", "AUF_DER_STRECKE_BLEIBEN"]
    assert {parse(form, corpus).key for form in forms} == {"auf strecke bleiben"}


def slow_matches(words, gaps, tokens):
    """Every way to place the words, then the earliest and shortest that do not overlap."""

    def ends(at, index):
        if at >= len(tokens) or tokens[at] != words[index]:
            return []
        if index == len(words) - 1:
            return [at]
        reach = range(at + 1, at + 2 + 3 * gaps[index])
        nexts = [there for there in reach if "," not in tokens[at:there]]
        return [end for there in nexts for end in ends(there, index + 1)]

    found, free = [], 0
    for start in range(len(tokens)):
        if start >= free and (possible := ends(start, 0)):
            found.append((start, min(possible)))
            free = min(possible) + 1
    return [tuple(at - tokens[:at].count(",") for at in span) for span in found]


NAMES = ["cat", "dog", "owl"]


@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.booleans()), min_size=1, max_size=4),
    st.lists(st.sampled_from([*NAMES, *NAMES, ","]), max_size=80),
)
def test_the_matcher_agrees_with_trying_every_place(pattern, tokens):
    words, gaps = zip(*pattern, strict=True)
    uses, _ = search(" ".join(word + " *" * gap for word, gap in pattern), " ".join(tokens))
    found = zip((uses.first - PADDING).tolist(), (uses.last - PADDING).tolist(), strict=True)
    assert list(found) == slow_matches(words, gaps, tokens)


@given(
    st.lists(st.lists(st.sampled_from([*NAMES, "*", "the", "up"]), max_size=4), max_size=6),
    st.lists(st.sampled_from([*NAMES, "the", "a", "up", "it", ","]), min_size=5, max_size=60),
)
def test_many_patterns_at_once_find_what_each_finds_alone(tails, tokens):
    corpus = corpus_of(tokenise("cat " + " ".join(tokens)), language_of("en"))
    patterns = [parse(" ".join(["cat", *tail]), corpus) for tail in tails]
    together = [uses.positions.tolist() for uses in find_all(patterns, corpus)]
    assert together == [find_uses(each, corpus).positions.tolist() for each in patterns]


def test_gaps_between_equal_words_do_not_multiply_the_work():
    search("0 0", "0")  # loads the lemmatiser
    tracemalloc.start()
    uses, _ = search(" * ".join("0" * 12), "0 " * 2400)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(uses) == 200
    assert peak < 100e6


@pytest.mark.parametrize("expression", ["", " * ", "?!", "word " * 13, "x" * 201])
def test_what_is_no_expression_is_refused(expression):
    with pytest.raises(ExplorerError):
        search(expression, "red tape")


def test_variants_are_counted_without_regard_to_case():
    found = variants(*search("red tape", "red tape, red tape. Red tape. A red-tape. red tapes"))
    assert [(v.form, v.count) for v in found] == [
        ("red tape", 3),
        ("red-tape", 1),
        ("red tapes", 1),
    ]


def test_a_german_variant_shows_where_its_verb_stands():
    text = "Er gab heute den Löffel ab. Sie hat den Löffel abgegeben."
    forms = [variant.form for variant in variants(*search("den Löffel abgeben", text, "de"))]
    assert forms == ["gab … Löffel ab", "Löffel abgegeben"]


def test_an_expression_without_uses_says_why_and_what_would_match(built):
    workspace = built("She gave the plan up. He gave the idea up. Cut the tape.")
    missing = workspace.show("give up")
    assert missing.reason == "no uses: 'give' occurs within 5 words of 'up' 2 times"
    assert [(s.expression, s.frequency) for s in missing.suggestions] == [("give * up", 2)]
    misspelt = workspace.show("cut the tpae")
    assert misspelt.reason == "no uses: the corpus lacks 'tpae'"
    assert misspelt.suggestions[0].expression == "cut the tape"


@pytest.mark.parametrize(("distance", "count"), [(CLAUSE_REACH, 1), (CLAUSE_REACH + 1, 0)])
def test_a_free_verb_is_found_up_to_its_reach_on_either_side(distance, count):
    before = f"Wir stellen {'sehr ' * (distance - 1)}zur Verfügung."
    after = f"Wir wollen zur Verfügung {'sehr ' * (distance - 2)}stellen."
    for text in (before, after):
        assert len(search("zur Verfügung stellen", text, "de")[0]) == count


def test_a_number_may_stand_between_a_german_preposition_and_its_noun(built):
    workspace = built(
        "Die Mieten stiegen um 3 Prozent. Sie werden um 2,5 Prozent steigen.", lang="de"
    )
    assert len(workspace.find("um Prozent steigen")) == 2


@seed(0)
@given(st.text("alé -'", max_size=12), st.sampled_from([frozenset(), frozenset("l")]))
def test_an_expression_is_split_as_a_text_is(ending, elisions):
    tokens = tokenise(expression := "a" + ending, elisions)
    words = words_of(expression, elisions)
    assert [word.text for word in words] == tokens.words
    assert [word.break_before for word in words] == [0, *tokens.breaks[:-1]]

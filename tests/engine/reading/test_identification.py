import pytest

from mwe_explorer.engine.reading.findings import NAME
from mwe_explorer.engine.reading.identification import text as indexed_text


def found(reading):
    """Each use's own words, with its finding and itself."""
    return {
        " ".join(reading.text[start:end] for start, end in use.parts): (finding, use)
        for finding, use in reading.in_order
    }


@pytest.mark.parametrize(
    ("text", "words", "expression"),
    [
        ("At last she bit the bullet.", "bit the bullet", "bite the bullet"),
        ("Keep a very close eye on it.", "Keep a eye on", "keep an eye on"),
        ("It was no piece of cake.", "piece of cake", "a piece of cake"),
        ("HE LET THE CAT OUT OF THE BAG", "LET THE CAT OUT OF THE BAG", None),
        ("Please switch the engine off.", "switch off", "switch off"),
        ("He looked up the meaning in a book.", "looked up", "look up"),
        ("They will never get away with it.", "get away with", "get away with"),
    ],
)
def test_an_entry_is_found_with_only_its_own_words(toy_workspace, text, words, expression):
    finding, _ = found(toy_workspace.read(text))[words]
    assert finding.expression == (expression or words.lower())
    assert finding.meaning
    assert "model-written" in finding.meaning_source
    assert finding.prediction.type != "not MWE"


@pytest.mark.parametrize(
    "text",
    [
        "She looked up the road.",
        "A dog ran up the street.",
        "We met on Friday.",
        "When Maya came, we ate.",
        "She got some nice pictures.",
    ],
)
def test_words_that_meet_by_chance_are_not_highlighted(demo_workspace, text):
    assert not found(demo_workspace.read(text))


def test_the_model_finds_names_and_compounds_that_nothing_lists(toy_workspace):
    rows = found(toy_workspace.read("I met Olga Brandt at the train station."))
    assert list(rows) == ["Olga Brandt", "train station"]
    name, use = rows["Olga Brandt"]
    assert (name.kind, name.meaning, use.label, name.is_opaque(use)) == (NAME, None, None, False)


def test_idiomatic_uses_come_first_and_the_glossary_has_no_literal_one(toy_workspace):
    text = "Fiscal imprudence grew. He kicked a bucket of water over the floor.\nThey gave up!"
    reading = toy_workspace.read(text, expressions=["fiscal imprudence"])
    labels = {each.expression: each.uses[0].label for each in reading.hardest_first()}
    assert next(iter(labels.items())) == ("give up", "idiomatic")
    assert labels["kick the bucket"] == "literal"
    glossary = reading.glossary().table().only(["expression", "label", "example"])
    assert list(glossary.rows) == [("give up", "idiomatic", "They gave up!")]


def test_a_listed_expression_has_its_meaning_and_hides_no_longer_idiom(toy_workspace):
    rows = found(toy_workspace.read("It gave up the ghost.", expressions=["gives up"]))
    assert {words: finding.listed for words, (finding, _) in rows.items()} == {
        "gave up the ghost": False,
        "gave up": True,
    }
    assert rows["gave up"][0].entry.expression == "give up"


def test_a_german_idiom_is_found_with_no_candidates(built):
    reading = built("Ein Satz.", lang="de").read("Das liegt doch wohl auf der Hand.")
    [(words, (finding, use))] = found(reading).items()
    assert (words, finding.expression) == ("liegt auf der Hand", "auf der Hand liegen")
    assert finding.meaning
    assert use.label


def test_a_long_text_read_in_pieces_gives_the_same_uses(toy_workspace, monkeypatch):
    text = "She bit the bullet and switched it off. They spilled the beans in New York.\n" * 5
    whole = [use.parts for _, use in toy_workspace.read(text).in_order]
    monkeypatch.setattr(indexed_text, "_PIECE_WORDS", 10)
    assert [use.parts for _, use in toy_workspace.read(text).in_order] == whole
    assert len(whole) == 20


def test_a_german_noun_and_particle_are_not_parted_like_a_phrasal_verb(built, tmp_path):
    (tmp_path / "mine.csv").write_text("expression,meaning\nHut ab,Respekt\n")
    workspace = built("Ein Satz.", lang="de")
    workspace.dictionaries.add(tmp_path / "mine.csv")
    rows = found(workspace.read("Hut ab! Er setzte den Hut schnell ab."))
    [(finding, use)] = rows.values()
    assert (finding.meaning_source, use.start, len(finding.uses)) == ("mine.csv", 0, 1)

import pytest

from mwe_explorer.engine.entries.examples import good_examples

GOOD = "The new rules will cut red tape for every small firm in town."
OTHER = "Farmers say that red tape keeps good food off our tables."


def examples(built, *sentences, idiomaticity=lambda uses: None):
    # Every word comes several times, so that none is rare.
    others = " ".join(sentences).replace("tape", "ink")
    workspace = built("\n\n".join([*sentences, *[others] * 6]), lang="en")
    return list(good_examples(workspace.corpus.concordance("red tape"), idiomaticity))


@pytest.mark.parametrize(
    "worse",
    [
        "Red tape again.",
        "However, they say that this red tape keeps food off our tables.",
        "Farmers say that red tape [sic] keeps good food off our tables.",
        "Farmers say that red tape keeps " + "more and " * 14 + "more food off our tables.",
    ],
)
def test_a_plain_sentence_that_stands_alone_comes_first(built, worse):
    assert examples(built, worse, GOOD)[0].text == GOOD


def test_an_example_is_its_whole_sentence_and_no_more(built):
    quoted = '"Why does red\ntape grow so fast in every small town?"'
    [found] = examples(built, f"We met. {quoted} Nobody knew.", "A heading about red tape")
    assert found.text == quoted.replace("\n", " ")
    assert [found.text[start:end] for start, end in found.parts] == ["red tape"]


def test_the_stop_of_an_abbreviation_ends_no_sentence(built):
    cut = "We all know that the red tape was made by Dept. Nine."
    assert [each.text for each in examples(built, cut, GOOD)] == [GOOD]
    whole = "We all know that the red tape was made by Prof. Smith."
    assert [each.text for each in examples(built, whole)] == [whole]


def test_sentences_that_are_nearly_the_same_count_once(built):
    found = examples(built, GOOD, GOOD, GOOD.replace("town", "London"), OTHER)
    assert {each.text for each in found} == {GOOD, OTHER}


def test_a_literal_use_is_left_out(built):
    def idiomaticity(uses):
        return [0.2 if "rules" in line.left else 0.9 for line in uses]

    assert [e.text for e in examples(built, GOOD, OTHER, idiomaticity=idiomaticity)] == [OTHER]

import pytest

from mwe_explorer.engine import ExplorerError, build
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.languages.detection import choose_language, detect_language
from mwe_explorer.engine.corpus.languages.identifier import open_identifier, unpacked_identifier

FRENCH = (
    "Le gouvernement a fini par jeter l'éponge, après des mois de discussions avec les syndicats. "
    "Personne ne s'attendait à ce que la réforme soit abandonnée aussi vite."
)
ENGLISH = (
    "The government threw in the towel after months of talks with the unions. "
    "Nobody had expected that the reform would be given up so quickly."
)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        *[("eng", "en"), ("German", "de"), ("ger", "de"), (" pt_BR ", "pt"), ("HEBREW", "he")],
        *[("no", "no"), ("Croatian", "hr"), ("Scots Gaelic", "gd"), ("grc", "grc"), ("eus", "eu")],
    ],
)
def test_codes_and_names_work(given, code):
    assert language_of(given).code == code


@pytest.mark.parametrize("given", ["", "xx", "Elvish", "e n", "12", "und", "日本"])
def test_what_is_no_language_is_refused(given):
    with pytest.raises(ExplorerError, match="Unknown language"):
        language_of(given)


def test_norwegian_has_the_lemmas_of_bokmål():
    assert language_of("no").readings("bilene") == ("bil",)


def test_a_build_tells_the_language_unless_one_was_given(tmp_path):
    (french := tmp_path / "fr.txt").write_text(FRENCH + " \x1b \ufffe", "utf-8")
    (english := tmp_path / "en.txt").write_text(ENGLISH)
    first = build(french, tmp_path / "w")
    assert "The text is in French (fr)" in " ".join(first.corpus.notes)
    assert len(first.find("éponge")) == 1
    assert build(english, tmp_path / "w").corpus.language == "en"
    build(french, tmp_path / "w", lang="fr")
    again = build(english, tmp_path / "w")._contents.manifest
    assert again.language == "fr"
    assert "looks like English (en), but is read as French (fr)" in " ".join(again.notes)
    assert build(english, tmp_path / "w", reset=True).corpus.language == "en"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Nobody had expected that they would give up.", "en"),
        ("Das Fest ist gestern leider ins Wasser gefallen.", "de"),
        ("Il a fini par jeter l'éponge hier soir.", "fr"),
        ("No me tomes el pelo, que ya te conozco muy bien.", "es"),
        ("Non vedo l'ora di tornare a casa con gli amici.", "it"),
        ("Ele não conseguiu acabar o trabalho e desistiu ontem.", "pt"),
        (ENGLISH * 2 + FRENCH * 9, "fr"),
        *[(text, None) for text in ("", "ok", "12 34 56 78 " * 50, "xq zzv qwk plm " * 50)],
    ],
)
def test_a_sentence_is_enough_and_what_is_no_language_gets_none(text, code):
    detected = detect_language(text)
    assert (detected and detected.code) == code


def test_a_short_text_stays_english_and_draws_no_warning():
    chosen = choose_language("Le chat dort.", None)
    assert (chosen.code, "too short" in chosen.notes[0]) == ("en", True)
    assert choose_language("Le chat dort.", "de").notes == []


@pytest.mark.parametrize(("text", "given"), [(FRENCH + ENGLISH, "en"), (ENGLISH, "enm")])
def test_a_text_that_may_be_in_the_given_language_draws_no_warning(text, given):
    assert choose_language(text, given).notes == []


def test_a_language_without_a_lemmatiser_works_on_given_lemmas_or_spellings(built):
    plain = built("Etxe zuria. Etxe zuriak.", lang="Basque")
    assert len(plain.find("etxe zuria")) == 1
    assert "no lemmatiser for Basque (eu)" in " ".join(plain.corpus.notes)
    rows = ["1\tEtxe\tetxe", "2\tzuriak\tzuri"]
    text = "".join(row + "\t_" * 7 + "\n" for row in rows)
    assert len(built(text, "eu.conllu", lang="eu").find("etxe zuri")) == 1


def test_text_without_spaces_says_what_to_do():
    words = "我们 今天 在 北京 大学 学习 中文 。"
    assert "segmenter" in " ".join(choose_language(words.replace(" ", ""), None).notes)
    assert "segmenter" not in " ".join(choose_language(words, "zh").notes)


def test_the_cached_identifier_ranks_as_the_library_does():
    ours, theirs = open_identifier(), unpacked_identifier()
    for text in (FRENCH, ENGLISH, "Привет, как дела?", ""):
        assert ours.rank(text) == theirs.rank(text)

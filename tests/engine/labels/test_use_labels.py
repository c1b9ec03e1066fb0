import shutil

import pytest

from mwe_explorer import engine
from tests import toy

CRAFT = set(toy.TOPICS["craft"].split()) - {"red", "tape"}


def truth(classified, row):
    line = classified.uses.line(row, 30)
    return "literal" if CRAFT & set(f"{line.left} {line.right}".split()) else "idiomatic"


def label_dealt(learner, count):
    for _ in range(count):
        learner.answer(None, truth(learner.classified, learner.classified.deal.row))
    return learner.classified


def labelled_passages(classified):
    lines = {row: classified.uses.line(row, 3) for row in classified.answers}
    return {(line.left, line.right): classified.answer(row) for row, line in lines.items()}


@pytest.fixture
def learner(toy_workspace):
    return toy_workspace.usage.learner("red tape")


@pytest.fixture
def no_weights(monkeypatch):
    """As in a language other than English and German."""
    for module in ("usage.batch", "usage.trainer", "labels.use_judge"):
        monkeypatch.setattr(f"mwe_explorer.engine.{module}.pretrained_model", lambda _: None)


def test_without_weights_the_uses_nearest_the_parts_come_first_as_a_guess(no_weights, learner):
    classified = learner.classified
    assert classified.report.basis == "guess"
    assert classified.verdict(0) is None
    kinds = [truth(classified, row) for row in classified.ordered("literal first").tolist()]
    assert kinds == sorted(kinds, reverse=True)
    assert {kinds[0], kinds[-1]} == {"literal", "idiomatic"}


def test_a_dozen_labels_sort_the_rest(learner):
    classified = label_dealt(learner, 12)
    report, rows = classified.report, range(len(classified.uses))
    assert all(classified.verdict(row).label == truth(classified, row) for row in rows)
    assert report.validation.accuracy.n == 12
    assert report.validation.accuracy.value > report.validation.majority
    assert report.literal_neighbours[0].word in CRAFT
    assert report.idiomatic_neighbours[0].word in toy.TOPICS["office"].split()
    assert report.cosines.whole_idiomatic > report.cosines.whole_literal
    assert report.cosines.composed_literal > report.cosines.composed_idiomatic


def test_the_least_certain_use_comes_next_and_every_third_is_random(learner):
    assert learner.classified.deal.reason == "drawn at random"
    classified = label_dealt(learner, 7)
    open_rows = set(range(len(classified.uses))) - set(classified.answers)
    assert classified.deal.reason == "least certain"
    assert classified.deal.row == min(open_rows, key=lambda row: abs(classified.scores[row]))
    assert label_dealt(learner, 2).deal.reason == "drawn at random"


def test_picking_out_literal_uses_does_not_bias_the_share(learner):
    rows = range(len(learner.classified.uses))
    literal = [row for row in rows if truth(learner.classified, row) == "literal"]
    for row in literal:
        learner.answer(row, "literal")
    share = learner.classified.report.sampled_share
    assert share is None or share.n < len(literal) / 2
    share = label_dealt(learner, len(rows) - len(literal)).report.sampled_share
    assert (share.n, share.value) == (len(rows), pytest.approx(1 - len(literal) / len(rows)))
    assert learner.classified.deal is None


def test_a_skipped_use_teaches_nothing_and_is_not_dealt_again(learner, toy_workspace):
    row = learner.classified.deal.row
    learner.answer(row, "skipped")
    reopened = engine.Workspace(toy_workspace.path).usage.learner("red tape").classified
    assert (reopened.report.skipped, reopened.report.literal + reopened.report.idiomatic) == (1, 0)
    assert reopened.deal.row != row


def test_undo_steps_back_through_changes_of_mind(learner):
    for answer in ("literal", "idiomatic", None):
        learner.answer(5, answer)
    assert learner.classified.answer(5) is None
    for before in ("idiomatic", "literal", None):
        assert learner.undo() == 5
        assert learner.classified.answer(5) == before
    assert learner.undo() is None


def test_two_apps_keep_each_others_labels(learner, toy_workspace):
    other = engine.Workspace(toy_workspace.path).usage.learner("Red_Tapes")
    learner.answer(0, "literal")
    other.answer(1, "idiomatic")
    learner.answer(2, "idiomatic")
    other.undo()
    assert set(other.classified.answers) == {0, 2}


def test_without_weights_an_expression_borrows_from_the_others(no_weights, learner, toy_workspace):
    label_dealt(learner, 10)
    classified = toy_workspace.usage.learner("paint brush").classified
    assert classified.report.basis == "other expressions"
    assert {classified.verdict(row).label for row in range(len(classified.uses))} == {"literal"}


def test_labels_keep_their_uses_through_a_rebuild_with_more_files(toy_corpus, tmp_path):
    corpus = shutil.copytree(toy_corpus, tmp_path / "corpus")
    for file in corpus.iterdir():
        file.write_text(file.read_text().replace(". ", ".\n"))
    before = label_dealt(engine.build(corpus, tmp_path / "w").usage.learner("red tape"), 12)
    expected = {before.uses.line(row).source: before.answer(row) for row in before.answers}
    (corpus / "0.txt").write_text("".join(toy.documents(3, seed=5)))
    after = engine.build(corpus, tmp_path / "w", unit="line", preset="paper").usage.learner(
        "red tape"
    )
    classified = after.classified
    assert classified.report.uses > before.report.uses
    assert {
        classified.uses.line(r).source: classified.answer(r) for r in classified.answers
    } == expected
    assert len(classified.answers) == 12


def test_a_label_follows_a_renamed_file_and_outlives_a_deleted_one(toy_corpus, tmp_path):
    corpus = shutil.copytree(toy_corpus, tmp_path / "corpus")
    learner = engine.build(corpus, tmp_path / "w").usage.learner("red tape")
    learner.answer(0, "literal")
    gone = labelled_passages(learner.classified)
    before = learner.answer(len(learner.classified.uses) - 1, "idiomatic")
    first, last = (corpus / before.uses.line(row).source.split(":")[0] for row in before.answers)
    first.unlink()
    last.rename(corpus / "renamed.txt")
    after = engine.build(corpus, tmp_path / "w", replace=True).usage.learner("red tape").classified
    assert labelled_passages(after) | gone == labelled_passages(before)
    assert (after.report.not_in_corpus, after.report.literal, len(after.answers)) == (1, 1, 1)


def test_a_repeated_passage_and_a_bare_heading_are_labelled_one_by_one(built):
    text = "Red tape\n\nWe cut the red tape.\n\nWe cut the red tape.\n\nRed tape\n"
    learner = built(text).usage.learner("red tape")
    learner.answer(0, "literal")
    classified = learner.answer(2, "idiomatic")
    assert [classified.answer(row) for row in range(4)] == ["literal", None, "idiomatic", None]


def test_of_very_many_uses_a_sample_is_sorted_with_all_that_are_labelled(
    learner, toy_workspace, monkeypatch
):
    before = label_dealt(learner, 12)
    monkeypatch.setattr("mwe_explorer.engine.labels.active_learning.MOST_USES", 8)
    after = toy_workspace.usage.learner("red tape").classified
    assert len(after.uses) <= 20 < after.report.uses
    assert labelled_passages(after) == labelled_passages(before)


def test_without_weights_only_labelled_expressions_are_classified(
    no_weights, learner, toy_workspace
):
    usage = toy_workspace._contents.judge
    text = "Glue, scissors and red tape.\n\nThe agency's permit fee is red tape."
    uses = [[(19, 22), (23, 27)], [(text.rindex("red"), len(text) - 1)]]
    assert usage.classify("red tape", text, uses) is None
    label_dealt(learner, 10)
    assert [v.label for v in usage.classify("red tape", text, uses)] == ["literal", "idiomatic"]
    assert usage.classify("hot potato", text, uses) is None


def test_a_concordance_has_verdicts_without_labels_and_a_label_overrules_one(
    learner, toy_workspace
):
    usage, uses = toy_workspace._contents.judge, toy_workspace.corpus.concordance("red tape")
    before = usage.verdicts("red tape", uses)
    assert before == [learner.classified.verdict(row) for row in range(len(uses))]
    share = sum(verdict.label == "idiomatic" for verdict in before) / len(uses)
    assert share > 0.5
    surest = max(range(len(uses)), key=lambda row: before[row].probability)
    learner.answer(surest, "literal")
    assert usage.verdicts("red tape", uses)[surest].probability == 0
    assert not usage.verdicts("blue moon", toy_workspace.corpus.concordance("blue moon"))


def test_labels_refine_other_expressions_only_once_they_are_many(
    learner, toy_workspace, monkeypatch
):
    def verdicts():
        return toy_workspace._contents.judge.classify(
            "hot potato", "The permit is a hot potato.", [[(16, 26)]]
        )

    before = verdicts()
    label_dealt(learner, 6)
    assert verdicts() == before
    for module in ("usage.batch", "labels.use_judge"):
        monkeypatch.setattr(f"mwe_explorer.engine.{module}.MANY_LABELS", 6)
    assert verdicts() != before


def test_a_label_finds_its_use_among_elided_words(built):
    text = "Il a l'air d'un homme qu'on aime.\n\nC'est l'air qu'il respire, et il a l'air pur."
    learner = built(text, lang="fr").usage.learner("avoir l'air")
    classified = learner.answer(1, "literal")
    assert (list(classified.answers), classified.report.not_in_corpus) == ([1], 0)


def test_the_demo_ships_a_random_sample_of_both_kinds_for_five_expressions(demo_workspace):
    sizes = demo_workspace._contents.judge.labels.sizes()
    assert len(sizes) >= 5
    for expression, size in sizes:
        report = demo_workspace.usage.learner(expression).classified.report
        assert report.validation is not None
        assert (report.not_in_corpus, report.model_labelled) == (0, size)
        assert report.sampled_share.n == size

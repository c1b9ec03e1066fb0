import shutil

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.workspace.uses.sorting import Sorter
from tests import toy

CRAFT = set(toy.TOPICS["craft"].split()) - {"red", "tape"}


def truth(sorting, row):
    line = sorting.uses.line(row, 30)
    return "literal" if CRAFT & set(f"{line.left} {line.right}".split()) else "idiomatic"


def label_dealt(sorter, count):
    for _ in range(count):
        sorter.answer(None, truth(sorter.sorting, sorter.sorting.deal.row))
    return sorter.sorting


def labelled_passages(sorting):
    lines = {row: sorting.uses.line(row, 3) for row in sorting.answers}
    return {(line.left, line.right): sorting.answer(row) for row, line in lines.items()}


@pytest.fixture
def sorter(toy_workspace):
    return Sorter(toy_workspace, "red tape")


def test_without_labels_the_uses_nearest_the_parts_come_first_as_a_guess(sorter):
    sorting = sorter.sorting
    assert sorting.report.basis == "guess"
    assert sorting.verdict(0) is None
    kinds = [truth(sorting, row) for row in sorting.ordered("literal first").tolist()]
    assert kinds == sorted(kinds, reverse=True)
    assert {kinds[0], kinds[-1]} == {"literal", "idiomatic"}


def test_a_dozen_labels_sort_the_rest(sorter):
    sorting = label_dealt(sorter, 12)
    report, rows = sorting.report, range(len(sorting.uses))
    assert all(sorting.verdict(row).label == truth(sorting, row) for row in rows)
    assert report.validation.accuracy.n == 12
    assert report.validation.accuracy.value > report.validation.majority
    assert report.literal_neighbours[0].word in CRAFT
    assert report.idiomatic_neighbours[0].word in toy.TOPICS["office"].split()
    assert report.cosines.whole_idiomatic > report.cosines.whole_literal
    assert report.cosines.composed_literal > report.cosines.composed_idiomatic


def test_the_least_certain_use_comes_next_and_every_third_is_random(sorter):
    assert sorter.sorting.deal.reason == "drawn at random"
    sorting = label_dealt(sorter, 7)
    open_rows = set(range(len(sorting.uses))) - set(sorting.answers)
    assert sorting.deal.reason == "least certain"
    assert sorting.deal.row == min(open_rows, key=lambda row: abs(sorting.scores[row]))
    assert label_dealt(sorter, 2).deal.reason == "drawn at random"


def test_picking_out_literal_uses_does_not_bias_the_share(sorter):
    rows = range(len(sorter.sorting.uses))
    literal = [row for row in rows if truth(sorter.sorting, row) == "literal"]
    for row in literal:
        sorter.answer(row, "literal")
    share = sorter.sorting.report.sampled_share
    assert share is None or share.n < len(literal) / 2
    share = label_dealt(sorter, len(rows) - len(literal)).report.sampled_share
    assert (share.n, share.value) == (len(rows), pytest.approx(1 - len(literal) / len(rows)))
    assert sorter.sorting.deal is None


def test_a_skipped_use_teaches_nothing_and_is_not_dealt_again(sorter, toy_workspace):
    row = sorter.sorting.deal.row
    sorter.answer(row, "skipped")
    reopened = Sorter(engine.Workspace(toy_workspace.path), "red tape").sorting
    assert (reopened.report.skipped, reopened.report.literal + reopened.report.idiomatic) == (1, 0)
    assert reopened.deal.row != row


def test_undo_steps_back_through_changes_of_mind(sorter):
    for answer in ("literal", "idiomatic", None):
        sorter.answer(5, answer)
    assert sorter.sorting.answer(5) is None
    for before in ("idiomatic", "literal", None):
        assert sorter.undo() == 5
        assert sorter.sorting.answer(5) == before
    assert sorter.undo() is None


def test_two_apps_keep_each_others_labels(sorter, toy_workspace):
    other = Sorter(engine.Workspace(toy_workspace.path), "Red_Tapes")
    sorter.answer(0, "literal")
    other.answer(1, "idiomatic")
    sorter.answer(2, "idiomatic")
    other.undo()
    assert set(other.sorting.answers) == {0, 2}


def test_an_expression_without_labels_borrows_from_the_others(sorter, toy_workspace):
    label_dealt(sorter, 10)
    sorting = Sorter(toy_workspace, "paint brush").sorting
    assert sorting.report.basis == "other expressions"
    assert {sorting.verdict(row).label for row in range(len(sorting.uses))} == {"literal"}


def test_labels_keep_their_uses_through_a_rebuild_with_more_files(toy_corpus, tmp_path):
    corpus = shutil.copytree(toy_corpus, tmp_path / "corpus")
    for file in corpus.iterdir():
        file.write_text(file.read_text().replace(". ", ".\n"))
    before = label_dealt(Sorter(engine.build(corpus, tmp_path / "w"), "red tape"), 12)
    expected = {before.uses.line(row).source: before.answer(row) for row in before.answers}
    (corpus / "0.txt").write_text("".join(toy.documents(3, seed=5)))
    after = Sorter(engine.build(corpus, tmp_path / "w", unit="line", preset="paper"), "red tape")
    sorting = after.sorting
    assert sorting.report.uses > before.report.uses
    assert {sorting.uses.line(r).source: sorting.answer(r) for r in sorting.answers} == expected
    assert len(sorting.answers) == 12


def test_a_label_follows_a_renamed_file_and_outlives_a_deleted_one(toy_corpus, tmp_path):
    corpus = shutil.copytree(toy_corpus, tmp_path / "corpus")
    sorter = Sorter(engine.build(corpus, tmp_path / "w"), "red tape")
    sorter.answer(0, "literal")
    gone = labelled_passages(sorter.sorting)
    before = sorter.answer(len(sorter.sorting.uses) - 1, "idiomatic")
    first, last = (corpus / before.uses.line(row).source.split(":")[0] for row in before.answers)
    first.unlink()
    last.rename(corpus / "renamed.txt")
    after = Sorter(engine.build(corpus, tmp_path / "w"), "red tape").sorting
    assert labelled_passages(after) | gone == labelled_passages(before)
    assert (after.report.not_in_corpus, after.report.literal, len(after.answers)) == (1, 1, 1)


def test_a_repeated_passage_and_a_bare_heading_are_labelled_one_by_one(built):
    text = "Red tape\n\nWe cut the red tape.\n\nWe cut the red tape.\n\nRed tape\n"
    sorter = Sorter(built(text), "red tape")
    sorter.answer(0, "literal")
    sorting = sorter.answer(2, "idiomatic")
    assert [sorting.answer(row) for row in range(4)] == ["literal", None, "idiomatic", None]


def test_of_very_many_uses_a_sample_is_sorted_with_all_that_are_labelled(
    sorter, toy_workspace, monkeypatch
):
    before = label_dealt(sorter, 12)
    monkeypatch.setattr("mwe_explorer.engine.workspace.uses.sorting.MOST_USES", 8)
    after = Sorter(toy_workspace, "red tape").sorting
    assert len(after.uses) <= 20 < after.report.uses
    assert labelled_passages(after) == labelled_passages(before)


def test_a_text_is_classified_only_for_expressions_with_labels(sorter, toy_workspace):
    usage = toy_workspace.uses
    text = "Glue, scissors and red tape.\n\nThe agency's permit fee is red tape."
    uses = [[(19, 22), (23, 27)], [(text.rindex("red"), len(text) - 1)]]
    assert usage.classify("red tape", text, uses) is None
    label_dealt(sorter, 10)
    assert [v.label for v in usage.classify("red tape", text, uses)] == ["literal", "idiomatic"]
    assert usage.classify("hot potato", text, uses) is None


def test_the_demo_ships_a_random_sample_of_both_kinds_for_five_expressions(demo_workspace):
    sizes = demo_workspace.uses.labels.sizes()
    assert len(sizes) >= 5
    for expression, size in sizes:
        report = Sorter(demo_workspace, expression).sorting.report
        assert report.validation is not None
        assert (report.not_in_corpus, report.model_labelled) == (0, size)
        assert report.sampled_share.n == size

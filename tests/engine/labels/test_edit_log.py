from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.labels.edit_log import EditLog, Replay
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.edits import EntryEdit, LabelEdit
from mwe_explorer.engine.storage.store import Store
from tests import toy


def test_undo_leaves_the_other_labellers_note(toy_workspace):
    anna, ben = (Workspace(toy_workspace.path, labeller=name) for name in ("Anna", "Ben"))
    anna.entries.edit("red tape", meaning="needless rules")
    ben.entries.edit("red tape", note="from the ribbon")
    assert [anna.entries.undo(), anna.entries.undo("red tape")] == ["red tape", None]
    entry = ben.entries["red tape"]
    assert entry.note == "from the ribbon" and entry.meaning != "needless rules"


def test_an_app_does_not_undo_what_another_saves_under_the_same_name(toy_workspace):
    other = Workspace(toy_workspace.path)
    other.entries.edit("red tape", note="mine")
    other.gold.label("red tape", True)
    assert toy_workspace.entries.undo() is None and toy_workspace.gold.undo() is None
    assert toy_workspace.entries["red tape"].note == "mine"
    assert toy_workspace.show("red tape").label == "non-compositional"


def test_the_command_undoes_its_labellers_edit_of_an_earlier_day(toy_workspace, run):
    def entry(*flags):
        return run("entry", "red tape", "-w", toy_workspace.path, *flags)

    entry("--note", "first", "--labeller", "Anna")
    entry("--meaning", "second", "--labeller", "Ben")
    assert "no edit of yours" in entry("--undo").stderr
    assert "Undone" in entry("--undo", "--labeller", "anna").stderr
    left = toy_workspace.entries["red tape"]
    assert (left.note, left.meaning) == (None, "second")


def test_commands_that_only_read_leave_the_labels_file_alone(toy_workspace):
    toy_workspace.gold.load({text: text in toy.IDIOMS for text in [*toy.IDIOMS, *toy.COMPOUNDS]})
    before = (toy_workspace.path / "labels.sqlite").read_bytes()
    first = toy_workspace.rank(known="hide"), toy_workspace.rank(dictionary=True)
    assert (toy_workspace.path / "labels.sqlite").read_bytes() == before
    kept = list(toy_workspace.path.glob("build-*/cache/*"))
    assert kept
    for file in kept:
        file.write_bytes(file.read_bytes()[:-9])
    again = Workspace(toy_workspace.path)
    assert (again.rank(known="hide"), again.rank(dictionary=True)) == first


STEPS = st.tuples(st.sampled_from(["label", "entry", "undo label", "undo entry"]), st.booleans())


@given(st.lists(STEPS, max_size=12))
def test_a_replay_that_keeps_up_equals_one_from_the_start(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("log")
    create_database(folder)
    log, standing = EditLog(Store(folder), None), []
    replay = Replay(log, LabelEdit, (), lambda seen, new: (*seen, *(e.expression for e in new)))
    for number, (step, looks) in enumerate(steps):
        if step == "label":
            log.append(LabelEdit(str(number), True, False, "default"))
            standing.append(str(number))
        elif step == "entry":
            log.append(EntryEdit(str(number), "default", note="n"))
        elif step == "undo entry":
            log.undo(EntryEdit)
        elif log.undo(LabelEdit):
            standing.pop()
        if looks:
            assert replay.state == tuple(standing)
    assert replay.state == tuple(standing)
    assert EditLog(Store(folder), None).edits == log.edits

import ast
import inspect
from collections import Counter
from pathlib import Path
from pkgutil import resolve_name

import pytest

from mwe_explorer import engine

ROOT = Path(__file__).parents[2]
ENGINE = "mwe_explorer.engine"

# A front end may use these parts of the engine without a workspace.
FINDING_A_WORKSPACE = ("workspace.",)
WRITING_FILES = ("figures.plot.", "formats.export.", "formats.p_values.", "formats.saving.")
MESSAGES = ("errors.", "plurals.")
OPEN_MODULES = FINDING_A_WORKSPACE + WRITING_FILES + MESSAGES

PARSING = {"field_of", "replaced", "language_of", "parse_number"}
NAMING = {"readers_name", "type_named"}
PLAIN_VALUES = {"Arrangement", "Filter", "Phrase", "Threshold"}
OPEN_NAMES = {*engine.__all__, *PARSING, *NAMING, *PLAIN_VALUES}


def nodes(folder, kind):
    for path in (ROOT / folder).rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        yield from ((path.name, node) for node in ast.walk(tree) if isinstance(node, kind))


def test_no_front_end_reaches_behind_the_workspace():
    inner = {"stored", "store", "scorer"}
    assert [(file, n.attr) for file, n in nodes("tui", ast.Attribute) if n.attr in inner] == []


def test_no_class_of_the_front_ends_shares_its_name():
    own = [node.name for _, node in nodes("tui", ast.ClassDef) if not node.name.startswith("_")]
    counts = Counter([*own, *(node.name for _, node in nodes("engine", ast.ClassDef))])
    assert [name for name in own if counts[name] > 1] == []


def engine_work_in(source):
    """List the engine's functions that the source names, and its classes that the source calls."""
    tree = ast.parse(source)
    imported = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Import):
            imported |= {a.asname: a.name for a in node.names if a.asname}
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    found = set()
    for node in ast.walk(tree):
        if not isinstance(node, ast.Name | ast.Attribute):
            continue
        first, dot, rest = ast.unparse(node).partition(".")
        name = imported.get(first, first) + dot + rest
        if name.startswith(f"{ENGINE}.") and all(map(str.isidentifier, name.split("."))):
            value = resolve_name(name)
            is_work = inspect.isroutine(value) or (inspect.isclass(value) and node in called)
            if is_work and not is_open(value):
                found.add(value.__qualname__)
    return sorted(found)


def is_open(value):
    # A constant's own method, such as `METHODS.items`, has no module.
    module = getattr(value, "__module__", None) or ""
    if not module.startswith(f"{ENGINE}."):
        return True
    inside = module.removeprefix(f"{ENGINE}.") + "."
    return inside.startswith(OPEN_MODULES) or value.__qualname__ in OPEN_NAMES


def test_the_front_ends_compute_only_through_the_workspace():
    work = {
        str(path.relative_to(ROOT)): found
        for path in (ROOT / "tui").rglob("*.py")
        if (found := engine_work_in(path.read_text(encoding="utf-8")))
    }
    assert work == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("from @.type_members import labelled_types as f; partial(f, x)", ["labelled_types"]),
        (
            "from @.predicted_columns import PredictedColumns; PredictedColumns.of(x)",
            ["PredictedColumns.of"],
        ),
        ("from @.type_members import LabelledTypes; LabelledTypes(x)", ["LabelledTypes"]),
        ("from @ import result_tables; result_tables.shipped_figures()", ["shipped_figures"]),
        ("import @.prediction; @.prediction.predict(x)", ["predict"]),
        ("from @.type_members import LabelledTypes; isinstance(x, LabelledTypes)", []),
    ],
)
def test_a_way_round_the_workspace_is_seen_however_it_is_written(source, found):
    assert engine_work_in(source.replace("@", f"{ENGINE}.complexity")) == found

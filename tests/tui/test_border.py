import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]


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

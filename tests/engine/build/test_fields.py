import json
import lzma

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.corpus import collections
from mwe_explorer.engine.corpus.fields.columns import make_fields
from mwe_explorer.engine.corpus.readers import ReadOptions, find_sources

WORD = "1\t{0}\t{0}\t_\t_\t_\t_\t_\t_\t_\n2\ttape\ttape\t_\t_\t_\t_\t_\t_\t_\n\n"
FILES = {
    "a.csv": "Who,text,year\nAnn,red tape,1900\nBob,...,1901\n,red tape,1902\n",
    "a.jsonl": '{"text": "red tape", "meta": {"who": "Ann"}, "year": 1900, "vector": [1, 2]}\n'
    '{"text": "red tape", "who": null, "year": 1902.0}\n',
    "a.vrt": '<doc who="A&#110;n"><text year="1900">\n'.replace("><", ">\n<")
    + "<s>\nso\n</s>\n<s n='1'>\nred\ntape\n</s>\n</text>\n</doc>\n<text year='1902'>\nred\ntape\n",
    "a.conllu": "# newdoc who = Ann\n# meta::year = 1900\n# sent_id = 1\n# text = blue tape\n"
    + WORD.format("blue")
    + "# sent_id = 2\n"
    + WORD.format("red")
    + "# newdoc\n# year = 1902\n"
    + WORD.format("red"),
}


def fields_of_uses(workspace):
    return [line.fields for line in workspace.find("red tape")]


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_its_documents_their_fields(built, monkeypatch, name):
    monkeypatch.setattr(shards, "SHARD_SIZE", 1)  # a document may lie across shards
    workspace = built(FILES[name], name, cite="who")
    assert fields_of_uses(workspace) == [{"who": "Ann", "year": 1900}, {"who": None, "year": 1902}]
    assert [line.citation for line in workspace.find("red tape")] == ["1900, Ann", "1902"]
    assert "year (2 values)" in " ".join(workspace.corpus.notes)


@pytest.fixture
def books(tmp_path):
    for name in ("old/Austen_1815.txt", "new/Woolf_1925.txt"):
        (tmp_path / "books" / name).parent.mkdir(parents=True)
        (tmp_path / "books" / name).write_text("They cut red tape.\n\n" * 3)
    (tmp_path / "table.csv").write_text("file,genre\nAusten_1815,romance\nWoolf_1925,modern\n")
    return tmp_path / "books"


def test_the_pieces_of_a_long_file_keep_its_fields_through_upgrades_and_rebuilds(
    books, monkeypatch
):
    monkeypatch.setattr(collections, "LONGEST_BOOK", 4)
    monkeypatch.setattr(collections, "STRETCH", 4)
    table, path = books.parent / "table.csv", books.parent / "workspace"
    workspace = engine.build(books, path, metadata=table, name_pattern="{author}_{year}")
    expected = [{"author": "Woolf", "year": 1925, "genre": "modern", "folder": "new"}] * 3
    expected += [{"author": "Austen", "year": 1815, "genre": "romance", "folder": "old"}] * 3
    assert workspace.corpus.documents == 6
    assert fields_of_uses(workspace) == expected
    table.unlink()
    assert fields_of_uses(workspace.upgrade(force=True)) == expected
    assert fields_of_uses(engine.build(books, path)) == expected


def test_an_upgrade_keeps_the_records_fields_and_can_add_more(built):
    workspace = built(FILES["a.csv"], "speeches_1.csv").upgrade(name_pattern="{genre}_*")
    assert fields_of_uses(workspace)[0] == {"who": "Ann", "year": 1900, "genre": "speeches"}


def test_a_workspace_without_fields_says_how_to_add_them(toy_workspace):
    with pytest.raises(engine.ExplorerError, match=r"--metadata.*--name-pattern"):
        toy_workspace.spread("red tape", "year")
    assert len(toy_workspace.spread("red tape")) == 40


def test_the_bundestags_spellings_come_to_its_parties(shared, tmp_path):
    with lzma.open(shared / "data/corpora/bundestag-with-metadata.jsonl.xz") as file:
        records = [json.loads(line) | {"text": "Rede"} for line in file]
    (path := tmp_path / "speeches.jsonl").write_text("\n".join(map(json.dumps, records)))
    unpacked = shards.unpack(find_sources([path]).files, 0, ReadOptions(), tmp_path, 10**9)
    dates = {record["date"] for record in records}
    [shard] = unpacked.fields
    date, party = make_fields([(shard.columns, shard.ends_document.nonzero()[0])], [])
    assert list(date.values) == [*sorted(dates), ""]
    assert "|".join(party.values) == (
        "AfD|BSW|BÜNDNIS 90/DIE GRÜNEN|CDU/CSU|DIE LINKE|FDP|fraktionslos|SPD|"
    )

from mwe_explorer.engine.formats import cache
from mwe_explorer.engine.formats.cache import CachedTable

COUNTS = {f"wörd {number}": number for number in range(3000)} | {"": 7}


def test_a_cached_table_answers_as_its_source_does_and_is_made_once():
    CachedTable("counts", lambda: COUNTS, int)
    table = CachedTable("counts", dict, int)
    assert dict(table) == dict(table.items()) == COUNTS
    assert [table.get(key, -1) for key in ("wörd", "örd 1", "\ud800")] == [-1, -1, -1]


def test_a_table_works_where_the_cache_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "file" / "cache")
    assert CachedTable("counts", lambda: COUNTS, int)["wörd 5"] == 5

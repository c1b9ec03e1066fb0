import yaml

from mwe_explorer.engine.datasets.wiktionary import english_senses


def test_the_english_list_is_read_as_a_yaml_parser_reads_it(shared):
    path = shared / "data/published/wiktionary-en/idioms.yml"
    items = yaml.load(path.read_text("utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    parsed = {item["lemma"]: [sense["content"] for sense in item["senses"]] for item in items}
    assert english_senses(path) == parsed

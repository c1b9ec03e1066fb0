"""How fast subcorpora, time lines and sorts are, and what fields add to a build.

    uv run python -m tests.benchmarks.fields answers WORKSPACE
    uv run python -m tests.benchmarks.fields build CORPUS.jsonl.xz [--lang de]
    uv run python -m tests.benchmarks.fields distinct

`answers` gives the workspace's documents made-up dates and authors, in memory only. `build` builds
the records with their fields and without, in turn. `distinct` keeps a million different values.
Times are medians of the engine's work; `--cpu` takes CPU time, for a machine that is not idle.
"""

import argparse
import json
import lzma
import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mwe_explorer.engine import Workspace, build
from mwe_explorer.engine.corpus.fields.columns import make_fields, raw_columns
from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.corpus.fields.subcorpus import select
from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.ranking.filters import Filter

RUNS = 5
MILLION = 1_000_000
EXPRESSIONS = ("take place", "United States")


def fields_of(records, size):
    return Fields(make_fields([(raw_columns(records), np.arange(size))], []))


def answers(path, clock):
    workspace, random = Workspace(path), np.random.default_rng(0)
    size = workspace.corpus.documents
    made_up = zip(random.integers(1800, 2020, size), random.integers(500, size=size), strict=True)
    records = [(("year", str(year)), ("author", f"author {who}")) for year, who in made_up]
    workspace.corpus.subcorpora.fields = fields_of(records, size)
    cells = len(workspace.lists.candidates.by_document.counts)
    print(
        f"{workspace.corpus.words:,} words, {len(workspace.lists.ranked()):,} candidates, ",
        end="",
    )
    print(f"{size:,} documents, {cells:,} counts by document")
    ends = iter(range(1910, 2020))

    def report(name, work, prepare=lambda: ()):
        taken = []
        for _ in range(RUNS):
            given, start = prepare(), clock()
            work(*given)
            taken.append(clock() - start)
        print(f"{name:64}{1000 * statistics.median(taken):7.1f} ms")

    def new_half():
        return (Filter(subcorpus=(f"year=..{next(ends)}",)),)

    def listed_half():
        workspace.lists.ranked("composed", *(half := new_half()))
        return half

    def forget():
        workspace.lists.candidates.counts_in.cache_clear()
        return ()

    report(
        "choose half of the corpus, and list it",
        partial(workspace.lists.ranked, "composed"),
        new_half,
    )
    for sort in ("trend", "dispersion"):
        listing = partial(workspace.lists.ranked, "composed", sort=sort)
        report(f"sort the list by {sort}", listing, forget)
        report("  in half of the corpus", listing, listed_half)
    keyness = workspace.lists.keyness
    report("compare the halves", lambda half: keyness(half.subcorpus, (), Filter())[0], new_half)
    for expression in EXPRESSIONS:
        print(f"{expression}: {len(workspace.corpus.concordance(expression)):,} uses, found anew")
        report("  time line", partial(workspace.spread, expression, "year"))
        for keys in (("L1", "L2"), ("match", "R1"), ("author",), ("random",)):
            sort = partial(workspace.corpus.concordance, expression, (), Arrangement(keys))
            report(f"  sort the concordance by {' and '.join(keys)}", sort)
        report("  200 collocates", partial(workspace.collocates, expression, top=200))
        report("  meaning over time", partial(workspace.shift, expression))


def builds(path, lang, clock):
    with TemporaryDirectory() as name, lzma.open(path) as file:
        folder, records = Path(name), [json.loads(line) for line in file]
        kinds = {"with": records, "without": [{"text": each["text"]} for each in records]}
        taken = {kind: [] for kind in kinds}
        for kind, rows in kinds.items():
            (folder / f"{kind}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        for kind in [*kinds] * RUNS:
            start = clock()
            built = build(folder / f"{kind}.jsonl", folder / kind, lang=lang)
            taken[kind].append(clock() - start)
            stage = built._contents.manifest.seconds["keeping fields"]
            print(f"{kind:8} fields {taken[kind][-1]:6.2f} s, of which their stage {stage:.3f} s")
    with_fields, without = map(statistics.median, taken.values())
    print(f"{len(records):,} records: fields add {with_fields / without - 1:+.1%}")


def distinct(clock):
    corpus = argparse.Namespace(document_starts=range(MILLION))
    days = np.random.default_rng(0).integers(10**9, size=MILLION).astype("datetime64[s]")
    kinds = {
        "url": [f"https://example.org/{n * 7919 % MILLION}" for n in range(MILLION)],
        "id": list(map(str, range(MILLION))),
        "date": days.astype(str).tolist(),
    }
    for name, values in kinds.items():
        start = clock()
        fields = fields_of((((name, value),) for value in values), MILLION)
        kept = clock()
        select([f"{name}={values[1234]}"], fields, corpus)
        field = fields[name]
        size = sum(
            each.nbytes
            for each in (field.codes, field.numbers, field.values.data, field.values.starts)
        )
        print(f"{name:5} kept in {kept - start:.2f} s and {size / 1e6:.0f} MB; ", end="")
        print(f"one value chosen in {1000 * (clock() - kept):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("answers", "build", "distinct"))
    parser.add_argument("path", nargs="?")
    parser.add_argument("--lang", default="de")
    parser.add_argument("--cpu", action="store_true")
    given = parser.parse_args()
    clock = time.process_time if given.cpu else time.perf_counter
    if given.what == "answers":
        answers(given.path, clock)
    elif given.what == "build":
        builds(given.path, given.lang, clock)
    else:
        distinct(clock)

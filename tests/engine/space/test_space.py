"""The fast space against the method as the paper words it, one window at a time."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.space import settings as space_settings
from mwe_explorer.engine.space import shared_windows
from mwe_explorer.engine.space.settings import SpaceSettings
from tests import toy


class SlowSpace:
    def __init__(self, workspace):
        corpus, self.settings = (
            workspace._contents.build.corpus,
            workspace._contents.manifest.settings,
        )
        self.corpus, self.lemmas = corpus, corpus.lemmas.tolist()
        self.context = corpus.context_starts.searchsorted(np.arange(len(self.lemmas)), "right")
        self.width, rows = (
            workspace._contents.build.space.width,
            len(workspace._contents.build.space.vectors),
        )
        self.counts = np.array([self.count(self.spans(word)) for word in range(1, rows)])
        directions = np.linalg.svd([self.weigh(row) for row in self.counts])[2]
        self.basis = directions[self.settings.dropped :][: self.settings.dimensions].T

    def spans(self, word):
        return [(at, at) for at, lemma in enumerate(self.lemmas) if lemma == word]

    def window(self, first, last):
        for distance in range(1, self.settings.reach + 1):
            for at in (first - distance, last + distance):
                if at < len(self.context) and self.context[at] == self.context[first]:
                    yield self.lemmas[at], distance

    def count(self, spans, weights=None, without=()):
        row = np.zeros(self.width)
        for span, weight in zip(spans, weights or [1] * len(spans), strict=True):
            for lemma, distance in self.window(*span):
                if 0 < lemma < self.width and lemma not in without:
                    fade = round(8 / distance**0.5) / 8 if self.settings.fades else 1
                    row[lemma] += weight * fade
        return row

    def weigh(self, row):
        if self.settings.weighting == "raw":
            return row
        columns = np.maximum(self.corpus.vocabulary.counts[: self.width], 1)
        return np.log(np.maximum((row / row.sum()) / (columns / columns.sum()), 1))

    def vector(self, row):
        vector = self.weigh(row) @ self.basis
        return vector / np.linalg.norm(vector)

    def score(self, parts, uses):
        spans = list(zip(uses.first.tolist(), uses.last.tolist(), strict=True))
        documents = self.corpus.documents_of(uses.first).tolist()
        weights = [Counter(documents)[each] ** -0.5 for each in documents]
        whole = self.vector(self.count(spans, self.settings.damps_bursts and weights, parts))
        composed = 0
        for part in parts:
            others = set(parts) - {part}
            apart = [
                span
                for span in self.spans(part)
                if span[0] not in uses.positions
                and not others & {lemma for lemma, _ in self.window(*span)}
            ]
            weight = self.settings.lead_weight if part == parts[0] else 1
            composed += weight * self.vector(self.count(apart, without=parts))
        return whole @ composed / np.linalg.norm(composed)


@pytest.fixture(scope="module", params=["paper", "default"])
def both(request, toy_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("space")
    with pytest.MonkeyPatch.context() as patch:
        # So few rows that some parts lack one, and are counted on demand.
        preset = vars(space_settings.PRESETS[request.param]) | {"rows": 50}
        patch.setitem(space_settings.PRESETS, request.param, SpaceSettings(**preset))
        options = {"preset": request.param, "window": 8, "columns": 40, "dimensions": 12}
        workspace = engine.build(toy_corpus, folder, **options)
    return workspace, SlowSpace(workspace)


def test_counts_equal_those_of_reading_every_window(both):
    workspace, slow = both
    space, words = workspace._contents.build.space, np.arange(1, 1 + len(slow.counts))
    assert np.array_equal(space.word_counts(words), slow.counts)


@pytest.mark.parametrize(
    "expression", ["red tape", "kick the bucket", "the nurse", "ship * storm", "apple pie * oven"]
)
def test_a_score_equals_the_slow_computation(both, expression):
    workspace, slow = both
    parts = [part.id for part in workspace._contents.scorer.pattern(expression).parts]
    expected = slow.score(parts, workspace.corpus.concordance(expression).uses)
    [row] = workspace.score([expression], min_frequency=1, method="composed")
    assert row.score == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("many", [1, 20, 10**9])
def test_shared_windows_equal_those_of_reading_every_window_however_many_are_pooled(
    both, monkeypatch, many
):
    monkeypatch.setattr(shared_windows, "_MANY_MEETINGS", many)
    workspace, slow = both
    expressions = ["red tape", "red tape * clerk", "nurse * red tape", "ship * ship", "the nurse"]
    patterns = list(
        map(workspace._contents.scorer.pattern, [*expressions, "apple pie * oven", "red tape"])
    )
    matches = list(zip(patterns, find_all(patterns, slow.corpus), strict=True))
    expected = []
    for pattern, uses in matches:
        for part in pattern.parts:
            others = {other.id for other in pattern.parts if other is not part}
            near = [
                span
                for span in slow.spans(part.id)
                if span[0] in uses.positions or others & {word for word, _ in slow.window(*span)}
            ]
            expected.append(near)
    found = shared_windows.shared_windows(matches, slow.corpus, slow.settings.reach)
    assert found.sizes().tolist() == list(map(len, expected))
    assert np.array_equal(
        found.counts(workspace._contents.build.space), list(map(slow.count, expected))
    )


def test_the_windows_of_a_frequent_pair_are_listed_once_for_all_its_expressions(built):
    words = [f"w{letter}x" for letter in "abcdefghijklmnopqrst"]
    workspace = built("\n\n".join(f"{word} red tape" for word in words * 30), lang="en")
    corpus = replace(workspace._contents.build.corpus, repeat_bounds=np.empty(0, int))
    patterns = [workspace._contents.scorer.pattern(f"{word} red tape") for word in words]
    matches = list(zip(patterns, find_all(patterns, corpus), strict=True))
    found = shared_windows.shared_windows(matches, corpus, 15)
    assert found.sizes().tolist() == [30, 600, 600] * 20
    assert len(found.pools.first) + len(found.own.first) == corpus.size


def test_the_settings_are_recorded(both):
    settings = engine.Workspace(both[0].path)._contents.manifest.settings
    assert (settings.window, settings.columns, settings.dimensions) == (8, 40, 12)


def test_an_idiom_keeps_other_company_than_its_parts(toy_workspace):
    detail = toy_workspace.show("red tape", top=5)
    assert {each.word for each in detail.neighbours} <= set(toy.TOPICS["office"].split())
    craft = set(toy.TOPICS["craft"].split()) - {"red", "tape"}
    assert {each.word for each in detail.composed_neighbours} <= craft


@pytest.mark.parametrize(
    ("option", "message"),
    [({"window": 7}, "even"), ({"columns": 1}, "Give 10 to"), ({"preset": "x"}, "Unknown preset")],
)
def test_impossible_settings_are_refused(built, option, message):
    with pytest.raises(engine.ExplorerError, match=message):
        built("red tape", **option)

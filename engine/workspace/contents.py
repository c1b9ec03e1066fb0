"""An opened workspace's build and stored work, with the object that serves each feature."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.datasets.demo import is_demo
from mwe_explorer.engine.distribution.concordancer import Concordancer
from mwe_explorer.engine.distribution.subcorpora import Subcorpora, described
from mwe_explorer.engine.entries.drafts import Drafts
from mwe_explorer.engine.entries.editor import Entries
from mwe_explorer.engine.entries.gloss import Glosses
from mwe_explorer.engine.entries.shelf import Shelf
from mwe_explorer.engine.labels.demo_labels import demo_gold, demo_uses
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.models.encoder import Encoder, open_encoder
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.ranking.lists import Lists
from mwe_explorer.engine.ranking.meaning import Meanings
from mwe_explorer.engine.storage.cache import Cache
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.storage.stored_build import StoredBuild
from mwe_explorer.engine.workspace.earlier_threshold import convert_earlier_threshold
from mwe_explorer.engine.workspace.merged_spellings import keep_merged_spellings

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.labels.use_judge import UseJudge


class Contents:
    """All of it belongs to one build. Nothing outside this package sees it."""

    def __init__(self, path: Path, build: StoredBuild, labeller: str | None) -> None:
        self.path = path
        self.build = build
        self.manifest = build.manifest
        self.is_demo = is_demo(self.manifest.name, self.manifest.sources)
        self.encoder_source: str | None = None

        self.store = store = Store(path)
        cache = Cache(build.folder)
        self.log = log = EditLog(store, labeller)
        self.scorer = scorer = Scorer(build.corpus, build.space, build.candidates, build.free_pairs)
        keep_merged_spellings(store, log, scorer)
        convert_earlier_threshold(store, build, scorer)
        self.subcorpora = Subcorpora(build.corpus, build.fields)
        self.concordancer = Concordancer(build.wording, self.subcorpora)
        self.gold = Gold(log, store, cache, scorer, demo_gold() if self.is_demo else None)
        self.meanings = Meanings(scorer, cache)
        self.drafts = Drafts(log, scorer.key, build.fields)
        self.shelf = Shelf(store, cache, scorer)
        self.glosses = Glosses(scorer, self.shelf, self.drafts)
        self.entries = Entries(
            scorer, self.concordancer, log, self.drafts, self.glosses, self.gold, lambda: self.judge
        )
        self.lists = Lists(
            scorer=scorer,
            by_document=build.by_document,
            subcorpora=self.subcorpora,
            store=store,
            log=log,
            gold=self.gold,
            glosses=self.glosses,
            entries=self.entries,
        )

    @cached_property
    def judge(self) -> "UseJudge":
        """It is made on first use, since the demo's labelled uses take a while to read."""
        from mwe_explorer.engine.labels.use_judge import UseJudge
        from mwe_explorer.engine.labels.use_labels import UseLabels

        shipped = demo_uses(self.build.corpus) if self.is_demo else []
        return UseJudge(self.scorer, UseLabels(self.log, self.scorer.key, shipped))

    def encoder_for(self, source: str | None) -> Encoder | None:
        """Open the encoder that one call names, or else the one that is in use, if any."""
        source = source or self.encoder_source
        return open_encoder(source) if source else None

    def note_subcorpus(self, where: Where, *, with_scores: bool = False) -> None:
        if conditions(where):
            remark = " Scores and vectors are those of the whole corpus." if with_scores else ""
            note(f"Counting in {described(self.subcorpora[where])}.{remark}")

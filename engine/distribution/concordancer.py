"""Searching a corpus, or one of its subcorpora, for the uses of expressions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.distribution.subcorpora import Subcorpora
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.matching import Uses, find_all, find_uses
from mwe_explorer.engine.expressions.pattern import Pattern

_SEARCHES_AT_ONCE = 500


@dataclass(frozen=True)
class Concordancer:
    wording: Wording
    subcorpora: Subcorpora

    def find(self, pattern: Pattern, where: Where = ()) -> Concordance:
        return self.within(find_uses(pattern, self.subcorpora.corpus), where)

    def find_all(self, patterns: Sequence[Pattern], where: Where = ()) -> Iterator[Concordance]:
        """Give a concordance for each pattern. Searching for many together is quicker."""
        for start in range(0, len(patterns), _SEARCHES_AT_ONCE):
            batch = patterns[start : start + _SEARCHES_AT_ONCE]
            for uses in find_all(batch, self.subcorpora.corpus):
                yield self.within(uses, where)

    def within(self, uses: Uses, where: Where) -> Concordance:
        subcorpus = self.subcorpora[where]
        if subcorpus.conditions:
            uses = uses[subcorpus.holds(uses.first)]
        return Concordance(uses, self.subcorpora.corpus, self.wording, self.subcorpora.fields)

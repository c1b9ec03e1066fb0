"""The shipped weights, which tell literal from idiomatic uses of any idiom without labels."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.files import model_path, shipped
from mwe_explorer.engine.models.wide_and_deep import WideAndDeep
from mwe_explorer.engine.models.word_tables import HashedTable, WordVectors
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage.contexts import Contexts
from mwe_explorer.engine.usage.cues import cues_of
from mwe_explorer.engine.usage.sentences import UseSentences

MANY_LABELS = 500
"""From so many on, labels also refine the verdicts on expressions that have none. A round number:
183 labels made those a little worse, and 6,877 clearly better."""

_WINDOW = 14  # words a side that the encoder reads
_COSINES = 4.0  # their scale, chosen like those of the cues
_PUNCTUATION = {Break.NONE.value: "", Break.HYPHEN.value: "-", Break.CLAUSE.value: ","}


@dataclass(frozen=True)
class PretrainedModel:
    """Logistic regressions over the cues of a use, without the encoder and with it."""

    vectors: WordVectors
    entries: HashedTable
    """The `EntryPrior` of each entry of the starter dictionary."""
    plain: WideAndDeep
    encoded: WideAndDeep | None = None
    signature: Floats | None = None
    """Of the encoder that `encoded` was fitted with."""

    def scores(
        self, contexts: Contexts, pattern: Pattern, encoder: Encoder | None = None
    ) -> Floats:
        """The log odds that each use of one expression is idiomatic."""
        uses = UseSentences.of(contexts, pattern)
        cues = cues_of(uses, self.vectors, self.entries)
        if encoder is None or self.encoded is None or self.signature is None:
            return self.plain.log_odds(cues)[:, 0]
        encoder.check(self.signature)
        return self.encoded.log_odds(cues.with_numbers(encoder_cues(uses, encoder)))[:, 0]


def pretrained_model(language: str) -> PretrainedModel | None:
    name = f"usage-{language}"
    return shipped(name, PretrainedModel) if model_path(name).is_file() else None


def encoder_cues(uses: UseSentences, encoder: Encoder) -> Floats:
    """Each use's vector in its sentence, and how near that, the rest of the sentence and the idiom
    by itself are to each other. A second pass with the use masked added nothing."""
    first, last = uses.first.ravel().tolist(), uses.last.ravel().tolist()
    marked = zip(uses.words.tolist(), uses.breaks.tolist(), first, last, strict=True)
    windows = [_window(uses.spellings, *use) for use in marked]
    [[idiom], *encoded] = encoder.vectors([[" ".join(uses.citation.words)], *windows])
    left, span, right = np.reshape(encoded, (len(windows), 3, len(idiom))).transpose(1, 0, 2)
    idiom, span, around = unit(idiom), unit(span), unit(left + right)
    cosines = np.column_stack([span @ idiom, around @ idiom, (span * around).sum(axis=1)])
    return np.hstack([span, _COSINES * cosines])


def _window(
    spellings: list[str], words: list[int], breaks: list[int], first: int, last: int
) -> list[str]:
    """The text before a use, of it, and after it."""
    pieces = [
        spellings[word] + _PUNCTUATION.get(mark, ".") + " " if word else ""
        for word, mark in zip(words, breaks, strict=True)
    ]
    left, right = pieces[first - _WINDOW : first], pieces[last + 1 : last + 1 + _WINDOW]
    end = spellings[words[last]]
    span, mark = "".join(pieces[first:last]) + end, pieces[last].removeprefix(end)
    return ["".join(left), span, mark + "".join(right)]

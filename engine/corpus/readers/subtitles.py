"""Subtitles and captions as running speech, each passage with the time of its cue."""

import re
from collections.abc import Iterator

from mwe_explorer.engine.corpus.passage import Break, Numbering, Passage, with_next
from mwe_explorer.engine.formats.text import Unreadable, unescaped

_OPENING = re.compile(r"\s*(WEBVTT|\[Script Info\]|(\d+\s+)?[\d:]+[,.]\d+ *--> *\d)")
_WORD_TIME = re.compile(r"<\d[\d:.]*>")
_SOUND = re.compile(r"\[[^\[\]]*\]")
_RUNS_ON = re.compile(r"(\.\.\.|…)$")
_CARRIED_ON = re.compile(r"^(\.\.\.|…) ?")
_ROLLING_GAP_MS = 100
_SCENE_GAP_MS = 30_000


def looks_like_subtitles(start: str) -> bool:
    return _OPENING.match(start) is not None


def subtitle_passages(text: str, name: str) -> Iterator[Passage]:
    for (start, end, speech), following in with_next(_cues(text, name)):
        if following and (_CARRIED_ON.match(following[2]) or following[2][0].islower()):
            speech = _RUNS_ON.sub("", speech)  # The dots only say that the sentence goes on.
        ends = Break.CONTEXT if following and following[0] - end > _SCENE_GAP_MS else Break.NONE
        speech = _CARRIED_ON.sub("", speech) + "\n"
        yield Passage(speech, start // 1000, ends, numbering=Numbering.SECOND)


def _cues(text: str, name: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the new words of each cue that has any."""
    import pysubs2

    format = "vtt" if text.lstrip().startswith("WEBVTT") else None
    try:
        # pysubs2 would take a line with two word times for the start of a cue.
        cues = pysubs2.SSAFile.from_string(_WORD_TIME.sub("", text), format)
    except (pysubs2.Pysubs2Error, ValueError):
        raise Unreadable(name, "no subtitles with times; check the file") from None
    # After an empty line come the next cue's name, or a comment.
    texts = (cue.plaintext.partition("\n\n")[0] for cue in cues)
    shown = [
        [" ".join(line.split()) for line in each.split("\n") if line.strip()] for each in texts
    ]
    repeats = [0] + [
        _overlap(shown[at - 1], shown[at]) * (cues[at].start - cues[at - 1].end <= _ROLLING_GAP_MS)
        for at in range(1, len(cues))
    ]
    # In rolling captions a line moves up as the next comes. Elsewhere, speakers repeat themselves.
    rolls = any(0 < n < max(len(shown[at - 1]), len(shown[at])) for at, n in enumerate(repeats))
    rolls = rolls or _WORD_TIME.search(text) is not None
    for cue, lines, repeated in zip(cues, shown, repeats, strict=False):
        speech = _SOUND.sub(" ", unescaped(" ".join(lines[repeated * rolls :]))).strip()
        if speech and not cue.is_comment:
            yield cue.start, cue.end, speech


def _overlap(before: list[str], lines: list[str]) -> int:
    """How many of a cue's first lines were the last of the cue before."""
    return next((n for n in range(len(lines), 0, -1) if before[-n:] == lines[:n]), 0)

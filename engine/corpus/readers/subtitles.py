"""Subtitles and captions as running speech, each passage with the time of its cue."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mwe_explorer.engine.corpus.passage import Break, Numbering, Passage, with_next
from mwe_explorer.engine.corpus.readers.conversations import looks_like_name
from mwe_explorer.engine.formats.text import Unreadable, unescaped

_TIME = r"\d{1,9}(?::\d\d?){1,2}(?:[,.:]\d{1,9})?"
_UNTIL = r"(?:[ \t]*--+>[ \t]*|(?<=\.\d{3}),)"
"""An arrow or, in YouTube's SBV, a comma."""
_OPENING = re.compile(rf"\s*(WEBVTT|\[Script Info\]|(\d+\s+|\[)?[\d:]+[,.]\d+{_UNTIL}{_TIME})")
_TIMING = re.compile(rf"^[ \t]*\[?({_TIME}){_UNTIL}({_TIME})(?:\]|.*)", re.MULTILINE)
"""Whisper prints the speech on the same line, after the times in brackets."""
_CUE_NUMBER = re.compile(r"(?:^|\n)[ \t]*\d+\s*\Z")
_NOT_A_CUE = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_WORD_TIME = re.compile(r"<\d[\d:.]*>")
_TAGS = re.compile(rf"<rt\b[^<>]*>[^<>]*|</?[a-zA-Z][^<>]*>|{_WORD_TIME.pattern}|\{{\\[^{{}}]*\}}")
_ASS_EVENT = re.compile(r"^(Format|Dialogue):(.*)", re.MULTILINE)
_ASS_COLUMNS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_ASS_CODES = re.compile(r"\{[^{}]*\\p[1-9][^{}]*\}[^{]*|\{[^{}]*\}")
"""A drawing, whose commands follow its braces, or whatever stands in braces."""
_LABEL = re.compile(r"^(?:- ?|>> ?)?([^:\n]{1,60}):(?: +|$)", re.MULTILINE)
_SOUND = re.compile(r"\[[^\[\]]*\]")
_RUNS_ON = re.compile(r"(\.\.\.|…)$")
_CARRIED_ON = re.compile(r"^(\.\.\.|…) ?")
_ROLLING_GAP = 0.1
_SCENE_GAP = 30
_MOST = 0.75
_TRANSCRIPT_SHARE = 0.25
"""Where fewer cues name a speaker, as in a film, the others are not the last named one's."""


@dataclass(frozen=True)
class _Cue:
    start: float
    end: float
    """Both in seconds."""
    text: str
    speaker: str = ""


def looks_like_subtitles(start: str) -> bool:
    return _OPENING.match(start) is not None


def subtitle_passages(text: str, name: str) -> Iterator[Passage]:
    """In a meeting's transcript, each speaker's turn is a document."""
    cues = list(_timed_cues(text)) or list(_ass_cues(text))
    if not cues:
        raise Unreadable(name, "no subtitles with times; check the file")
    cues = list(_new_speech(_without_labels(cues), rolls=_WORD_TIME.search(text) is not None))
    has_turns = sum(bool(cue.speaker) for cue in cues) >= _TRANSCRIPT_SHARE * len(cues)
    speaker = ""
    for cue, following in with_next(cues):
        speech, ends = _CARRIED_ON.sub("", cue.text), Break.NONE
        if has_turns:
            speaker = cue.speaker or speaker
        if following:
            if _CARRIED_ON.match(following.text) or following.text[0].islower():
                speech = _RUNS_ON.sub("", speech)  # The dots only say that the sentence goes on.
            if has_turns and following.speaker not in ("", speaker):
                ends = Break.DOCUMENT
            elif following.start - cue.end > _SCENE_GAP:
                ends = Break.CONTEXT
        fields = (("speaker", speaker),) if speaker else ()
        yield Passage(
            speech + "\n", int(cue.start), ends, fields=fields, numbering=Numbering.SECOND
        )


def _timed_cues(text: str) -> Iterator[_Cue]:
    """The cues of SRT and WebVTT. Only a line that opens with two times and an arrow starts one."""
    header, *pieces = _TIMING.split(text)
    is_vtt = header.lstrip().startswith("WEBVTT")
    is_numbered = _CUE_NUMBER.search(header[-100:]) is not None
    for at in range(0, len(pieces), 3):
        start, end, body = pieces[at : at + 3]
        is_last = at + 3 == len(pieces)
        if is_vtt:
            body = _vtt_payload(body, is_last=is_last)
        elif is_numbered and not is_last:
            body = _CUE_NUMBER.sub("", body)
        voice = _VOICE.search(body)
        speaker = unescaped(voice[1]).strip() if voice else ""
        speech = unescaped(_TAGS.sub("", body)).replace("\xa0", " ")
        yield _Cue(_seconds(start), _seconds(end), speech, speaker)


def _vtt_payload(body: str, *, is_last: bool) -> str:
    """A cue ends at an empty line. Comments may follow it, and then the next cue's name."""
    blocks = body.split("\n\n")
    if len(blocks) > 1 and not is_last:
        blocks.pop()
    if not blocks[0] and len(blocks) > 1 and not _NOT_A_CUE.match(blocks[1]):
        return blocks[1]  # Some programs leave a line empty after the times.
    return blocks[0]


def _ass_cues(text: str) -> Iterator[_Cue]:
    """The dialogue of ASS and SSA, whose `Format` line names the columns."""
    columns = _ASS_COLUMNS.split(",")
    for kind, rest in _ASS_EVENT.findall(text):
        if kind == "Format":
            names = rest.lower().replace(" ", "").split(",")
            columns = names if "text" in names else columns
            continue
        cells = dict(zip(columns, map(str.strip, rest.split(",", len(columns) - 1)), strict=False))
        start, end = cells.get("start", ""), cells.get("end", "")
        if re.fullmatch(_TIME, start) and re.fullmatch(_TIME, end):
            speech = re.sub(r"\\[Nn]", "\n", _ASS_CODES.sub("", cells.get("text", "")))
            speaker = cells.get("name") or cells.get("actor", "")
            yield _Cue(_seconds(start), _seconds(end), speech.replace(r"\h", " "), speaker)


def _seconds(time: str) -> float:
    parts = time.replace(",", ".").split(":")[:3]
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))


def _without_labels(cues: list[_Cue]) -> list[_Cue]:
    """What stands before a colon is a speaker if it opens most cues, or is in capitals, or is
    a name that recurs. Otherwise it is speech: *One thing: no more forms*."""
    heads = [cue.text.strip().partition("\n") for cue in cues]
    names = {name for name, _, _ in heads}
    if len(names) < len(cues) and all(_is_name_line(name) and rest for name, _, rest in heads):
        # Teams gives the speaker a line of each cue.
        named = zip(cues, heads, strict=True)
        return [replace(cue, text=rest, speaker=name) for cue, (name, _, rest) in named]
    openings = [_LABEL.match(cue.text.lstrip()) for cue in cues]
    counts = Counter(found[1] for found in openings if found)
    all_are = counts.total() >= max(2, _MOST * len(cues))

    def is_speaker(label: str) -> bool:
        recurs = counts[label] >= (2 if " " in label else 3)
        return looks_like_name(label) and (label.isupper() or recurs)

    cleaned = []
    for cue, found in zip(cues, openings, strict=True):
        if found and not cue.speaker and (all_are or is_speaker(found[1])):
            cue = replace(cue, text=cue.text.lstrip()[found.end() :], speaker=found[1])
        text = _LABEL.sub(lambda label: "" if is_speaker(label[1]) else label[0], cue.text)
        cleaned.append(replace(cue, text=text))
    return cleaned


def _is_name_line(line: str) -> bool:
    return looks_like_name(line) and not line.isupper() and not re.search(r":|[.,!?…]$", line)


def _new_speech(cues: list[_Cue], *, rolls: bool) -> Iterator[_Cue]:
    """The cues that have new words, each with only those."""
    shown = [
        [" ".join(line.split()) for line in cue.text.split("\n") if line.strip()] for cue in cues
    ]
    repeats = [0] * len(cues)
    for at in range(1, len(cues)):
        if round(cues[at].start - cues[at - 1].end, 3) <= _ROLLING_GAP:
            repeats[at] = _overlap(shown[at - 1], shown[at])
            # In rolling captions a line moves up as the next comes. Elsewhere, speakers repeat
            # themselves.
            rolls |= 0 < repeats[at] < max(len(shown[at - 1]), len(shown[at]))
    for cue, lines, repeated in zip(cues, shown, repeats, strict=True):
        if speech := _SOUND.sub(" ", " ".join(lines[repeated:] if rolls else lines)).strip():
            yield replace(cue, text=speech)


def _overlap(before: list[str], lines: list[str]) -> int:
    """How many of a cue's first lines were the last of the cue before."""
    return next((n for n in range(len(lines), 0, -1) if before[-n:] == lines[:n]), 0)

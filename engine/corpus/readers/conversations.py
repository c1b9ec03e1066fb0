"""WhatsApp's exports and meetings' transcripts: each turn is a document, with its speaker."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from mwe_explorer.engine.corpus.passage import Passage
from mwe_explorer.engine.corpus.readers.wrapped import Line, documents
from mwe_explorer.engine.plurals import counted

_DIRECTION = "[\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_DIRECTION_MARKS = re.compile(_DIRECTION)
# The phone's locale spells these: "3/14/22, 9:12 PM", "14.3.2022 klo 9.12", "2022/3/14 上午9:12".
_DATE = rf"\d{{1,4}}(?:{_DIRECTION}?[./-] ?\d{{1,4}}){{2}}"
_CLOCK = r"[^\d\]]{1,12}\d\d?(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?[^\d\]:]{0,16}?"
_STAMP = re.compile(
    rf"{_DIRECTION}*(?P<ios>\[(?P<copied>\d\d?:\d\d[^\d\]]{{1,8}})?)?"  # [21:12, 14/03/2022]
    rf"(?P<date>{_DATE})(?(copied)|{_CLOCK})(?(ios)\]\s|\s[-–]\s)"
)
_SENDER = re.compile(r"""((?:[^:"“„«]|["“„«][^:"“”»]*["“”»]){1,80}):(?:\s|$)""")
"""A colon inside quotation marks belongs to a notice: *Nora changed the subject to "Re: shed"*."""
_IOS_NOTICE = re.compile(r"^\u200e.*|^.* • \u200e.*|\u200e\S+(?: \S+){0,4}$")
"""An iPhone puts a left-to-right mark before its own words, in every language."""
_DELETED = (
    *("this message was deleted", "you deleted this message"),
    *("diese nachricht wurde gelöscht", "du hast diese nachricht gelöscht"),
    *("ce message a été supprimé", "vous avez supprimé ce message"),
    *("se eliminó este mensaje", "este mensaje fue eliminado", "eliminaste este mensaje"),
    *("questo messaggio è stato eliminato", "hai eliminato questo messaggio"),
    *("(?:es[st]a )?mensagem (?:foi )?apagada", "(?:você apagou|apagou) es[st]a mensagem"),
    *("dit bericht is verwijderd", "(?:je hebt|u hebt) dit bericht verwijderd"),
    *("данное сообщение удалено", "вы удалили данное сообщение"),
    *("bu mesaj silindi", "bu mesajı sildiniz"),
)
_CALLS = (
    *("missed (?:group )?(?:voice|video) call", "verpasster (?:sprach|video)anruf"),
    *("appel (?:vocal|vidéo) manqué", "(?:video)?llamada (?:de voz )?perdida"),
    *("(?:video)?chiamata (?:vocale )?persa", "chamada de (?:voz|vídeo) perdida"),
)
_PLACEHOLDERS = (
    *_DELETED,
    *_CALLS,
    r"[a-z]{3}-\d{8}-WA\d+\.\w+ \(.+\)",  # IMG-20220314-WA0001.jpg (file attached)
    r".+ \((?:file attached|datei angehängt|fichier joint|archivo adjunto|file allegato)\)",
    r"[^:]{1,20}: https://maps\.google\.com/\S*",
    r"(?:image|video|audio|sticker|gif|document|contact card) omitted",
    *("null", "live location shared", "waiting for this message", "poll:"),
)
_PLACEHOLDER = re.compile(
    rf"^(?:{'|'.join(_PLACEHOLDERS)})\.?$"
    r"|<[^\W\d_][^<>\s]* [^<>]{1,60}>$|^<[^\W\d_]{4,}>$"
    r"|(?-i:^OPTION: )| \(\d+ votes?\)$",
    re.IGNORECASE,
)
"""Android's own words. Those in angle brackets, `<Media omitted>`, are known in any language."""

_TIME = r"\d\d?(?::\d\d){1,2}(?:[.,]\d+)?(?:\s?[AP]M)?"
_NAME = r"(?P<name>[^\W\d_][^:\[\]\t]{0,59}?)"
_TIMED_TURNS = (
    re.compile(rf"{_NAME}(?: {{2,}}|\t| \()(?:{_TIME})\)?:?\s*$"),  # Otter, Teams and Rev
    re.compile(rf"\[{_NAME}\] {_TIME}\s*$"),  # Zoom's saved captions
    re.compile(rf"[\[(]?{_TIME}[\])]?\s+(?:- |From\s+)?{_NAME}(?:\s+to\s[^:]+)? ?:(?:\s+|$)"),
    re.compile(rf"{_NAME} [\[(]{_TIME}[\])]:\s+"),
)
_BARE_TURNS = (re.compile(rf"{_NAME} {_TIME}\s*$"), re.compile(rf"{_TIME} {_NAME}\s*$"))
"""Unlike *Genesis 1:10* or a timetable, such a transcript has a turn in its minute 0."""
_UNTIMED_TURN = re.compile(rf"(?P<bracket>\[)?{_NAME}(?(bracket)\]):\s+(?=\S)")
_TIME_ALONE = re.compile(r"\s*[\[(]?\d\d?:\d\d:\d\d(?:[.,]\d+)?[\])]?\s*")
_HEADING = re.compile(
    r"info|debug|warn(ing)?|error|notes?|subject|title|date|meaning|definition|example|translation"
    r"|notiz|betreff|titel|datum|bedeutung|beispiel|sens|exemple|significado|ejemplo",
    re.IGNORECASE,
)
"""These recur before a colon in logs, letters and glossaries, and are nobody's name."""
_NAME_PARTICLE = re.compile(r"al|bin|d[aeiu]|del|della|der|dos?|el|l[ae]|v[ao]n|zu")
_MOST_WORDS_IN_A_NAME = 5
_FEWEST_TURNS = 3
_LONGEST_PREAMBLE = 8
_SAMPLE_LINES = 60


def looks_like_whatsapp(lines: Sequence[str]) -> bool:
    """Whether the first lines have a date, and most such lines a sender too.

    A diary has colons as well. So the senders must recur or, in a very short chat, be names on
    every line but the opening notice."""
    filled = [line for line in lines if line.strip()]
    if not any(map(_STAMP.match, filled[:2])):
        return False
    stamps = [found for line in filled if (found := _STAMP.match(line))]
    labels = (_SENDER.match(each.string, each.end()) for each in stamps)
    senders = Counter(found[1] for found in labels if found and not _HEADING.fullmatch(found[1]))
    messages = sum(count for name, count in senders.items() if count > 1 or _may_be_contact(name))
    if 2 * messages < len(stamps):
        return False
    return len(senders) < senders.total() or messages >= len(stamps) - 1


def _may_be_contact(label: str) -> bool:
    """A name, a nickname or a telephone number."""
    return looks_like_name(label) or len(re.findall(r"[^\W\d_]+", label)) <= 1


def whatsapp_passages(lines: Iterable[str], remarks: list[str]) -> Iterator[Passage]:
    return documents(_whatsapp_lines(lines, remarks))


def _whatsapp_lines(lines: Iterable[str], remarks: list[str]) -> Iterator[Line]:
    left_out, is_ios = 0, False
    for text in lines:
        opens = None
        if stamp := _STAMP.match(text):
            is_ios = bool(stamp["ios"])
            if not (sender := _SENDER.match(text, stamp.end())):
                left_out += 1
                yield Line("", ())
                continue
            speaker = _DIRECTION_MARKS.sub("", sender[1]).lstrip("~").strip()
            opens = (("speaker", speaker), ("date", _DIRECTION_MARKS.sub("", stamp["date"])))
            text = text[sender.end() :]
        written = _IOS_NOTICE.sub("", text) if is_ios else text
        written = _PLACEHOLDER.sub("", " ".join(_DIRECTION_MARKS.sub("", written).split()))
        left_out += bool(text.strip()) and not written
        yield Line(written, opens)
    if left_out:
        remarks.append(f"left out {counted(left_out, 'line')} that WhatsApp itself wrote")


def looks_like_name(label: str) -> bool:
    """*Nora Quill*, *Speaker 2* or *Dr. van Dam (she/her)*, but not *He said*."""
    words = label.partition("(")[0].split()
    return (
        0 < len(words) <= _MOST_WORDS_IN_A_NAME
        and words[0][0].isalpha()
        and all(not word[0].islower() or _NAME_PARTICLE.fullmatch(word) for word in words)
    )


def turn_pattern(lines: Sequence[str]) -> re.Pattern[str] | None:
    """What opens a speaker's turn, if the lines are a transcript."""
    if sum(":" in line for line in lines) < _FEWEST_TURNS:
        return None
    lines = [line for line in lines if not _TIME_ALONE.fullmatch(line)]
    starts_at_zero = any(re.search(r"(?:^| )00?:\d\d", line) for line in lines)
    patterns = (*_TIMED_TURNS, *(_BARE_TURNS if starts_at_zero else ()), _UNTIMED_TURN)
    return next((pattern for pattern in patterns if _opens_turns(pattern, lines)), None)


def _opens_turns(pattern: re.Pattern[str], lines: Sequence[str]) -> bool:
    """Prose and glossaries have colons too. So a label with no time beside it must open nearly
    every line or paragraph, and a speaker must come back after another has spoken."""
    is_timed = pattern is not _UNTIMED_TURN
    labels = {at: found for at, line in enumerate(lines) if (found := pattern.match(line))}
    names = Counter(found["name"] for found in labels.values())

    def is_speaker(name: str) -> bool:
        is_login = is_timed and names[name] > 1 and " " not in name
        return (is_login or looks_like_name(name)) and not _HEADING.fullmatch(name)

    turns = [at for at, found in labels.items() if is_speaker(found["name"])]
    if len(turns) < _FEWEST_TURNS:
        return False
    start = turns[0] if turns[0] <= _LONGEST_PREAMBLE else 0
    filled = [at for at in range(start, len(lines)) if lines[at].strip()]
    paragraphs = {at for before, at in pairwise([-2, *filled]) if at > before + 1}
    # In a form, the lines inside a paragraph have labels too.
    opening = paragraphs.intersection(turns)
    opens_paragraphs = len(opening) >= 0.75 * max(len(paragraphs), len(labels), _FEWEST_TURNS)
    if is_timed:
        has_speech = any(at not in labels or lines[at][labels[at].end() :] for at in filled)
        is_dense = opens_paragraphs or len(turns) >= len(filled) / 5
        return has_speech and is_dense and len(names) < len(turns)
    changes = [name for name, _ in groupby(labels[at]["name"] for at in turns)]
    openers = {labels[at]["name"] for at in opening}
    is_form = len(opening) >= _FEWEST_TURNS and len(openers) == 1 and len(names) > 2
    is_dense = opens_paragraphs or (len(turns) >= 0.75 * len(filled) and not is_form)
    return is_dense and len(set(changes)) < len(changes) and len(names) <= len(turns) / 2


def transcript_passages(lines: Iterable[str], start: Sequence[str]) -> Iterator[Passage]:
    return documents(_transcript_lines(lines, turn_pattern(start) or _UNTIMED_TURN))


def by_turns(paragraphs: Sequence[Passage], remarks: list[str]) -> Iterator[Passage]:
    """A word processor's paragraphs as they are or, if they are a transcript, as its turns."""
    lines = [(line, each) for each in paragraphs for line in each.text.split("\n")]
    pattern = turn_pattern([line for line, _ in lines[:_SAMPLE_LINES]])
    if pattern is None:
        yield from paragraphs
        return
    remarks.append("read as a transcript, each turn a document with its speaker as a field")
    for turn in documents(_transcript_lines((line for line, _ in lines), pattern)):
        _, opening = lines[turn.line - 1]
        yield replace(opening, text=turn.text, ends=turn.ends, fields=opening.fields + turn.fields)


def _transcript_lines(lines: Iterable[str], pattern: re.Pattern[str]) -> Iterator[Line]:
    """One speaker's sentence runs on past a repeated label, and past empty lines."""
    speaker = None
    empty = 0  # The lines without speech since the last that had some.
    for line in lines:
        found = pattern.match(line)
        if found and pattern is _UNTIMED_TURN and not looks_like_name(found["name"]):
            found = None
        speech = line[found.end() :] if found else "" if _TIME_ALONE.fullmatch(line) else line
        if found and found["name"] != speaker:
            speaker = found["name"]
            yield Line(speech, (("speaker", speaker),), empty)
        elif speech.strip():
            yield Line(speech, None, empty)
        else:
            empty += 1
            continue
        empty = 0

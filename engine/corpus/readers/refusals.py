"""Formats that are known but not read, each with what to give instead."""

import re

from mwe_explorer.engine.formats.text import Unreadable

_STILL_PACKED = "compressed twice, or compressed in a pipe; unpack it"
_BINARY = {
    rb"\xd0\xcf\x11\xe0": "an old or locked Office file; save it as DOCX or CSV",
    rb"(?s).{257}ustar[ \0]+0*\0": "a nested tar archive; unpack it",
    rb"7z\xbc\xaf\x27\x1c|Rar!\x1a\x07": "7z and RAR archives are not read; unpack it",
    rb"\x1f\x8b\x08|\xfd7zXZ\0|\x28\xb5\x2f\xfd|BZh[1-9]1AY&SY": _STILL_PACKED,
    rb"PAR1\x15|ARROW1\0": "Parquet and Arrow are not read; export the table as CSV or JSON Lines",
    rb"SQLite format 3\0": "a database is not read; export its table of texts as CSV",
    rb"(RD[X]\d\n)?X\n\0\0\0": "R's data files are not read; export the texts with write.csv",
    rb"(?s).{60}BOOKMOBI": "Kindle books are not read; convert it to EPUB",
}
_ROOT = r"(?s)(<[?!][^<>]*>\s*)*<"
_TEXTUAL = {
    r"#FORMAT=WebAnno": "WebAnno TSV is not read; export the project as CoNLL-U or plain text",
    _ROOT + r"xmi:XMI\s": "UIMA XMI is not read; export the project as CoNLL-U or plain text",
    _ROOT + r"ANNOTATION_DOCUMENT\s": "ELAN files are not read; export the tier as subtitles",
    _ROOT + r"basic-transcription\b": "EXMARaLDA files are not read; export it as plain text",
    _ROOT + r"mediawiki\s": "a MediaWiki dump is not read; give WikiExtractor's output for it",
    r'File type = "ooTextFile': "Praat's TextGrid is not read; export the tier as a CSV table",
    r"@UTF8\n|@Begin\n": "CHAT transcripts are not read; export the speech with CLAN's FLO",
    r"T\d+\t\S+ \d+ \d+(;\d+ \d+)*\t": "brat's annotations are not read; give the .txt beside them",
    r"\{\\rtf\d": "RTF is not read; save it as DOCX or plain text",
    r"window\.YTD\.": "X's archive is a script; delete what stands before its first [",
    r"WARC/\d\.\d\n": "web archives are not read; extract the pages as HTML or text",
}


def refuse_binary(start: bytes, name: str) -> None:
    for magic, reason in _BINARY.items():
        if re.match(magic, start):
            raise Unreadable(name, reason)


def refuse_textual(start: str, name: str) -> None:
    """These would be read without a fault, but with their markup as words."""
    opening = start[:1000].lstrip()
    for magic, reason in _TEXTUAL.items():
        if re.match(magic, opening):
            raise Unreadable(name, reason)

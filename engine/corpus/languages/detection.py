"""Which language a text is in, by Compact Language Detector 2."""

import re
from dataclasses import dataclass

from mwe_explorer.engine.corpus.languages.codes import codes_by_name, name_of, table_of

DEFAULT = "en"

_FEWEST_BYTES = 100  # about two sentences
_MOST = 50  # percent of the text
_PLAINLY = 80
_UNSPACED = re.compile(
    "[\u3041-\u30ff\u3400-\u9fff]{6,}"  # Chinese and Japanese
    "|[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]{20,}"  # Thai, Lao, Burmese and Khmer
)
_UNSPACED_SHARE = 0.3


@dataclass(frozen=True)
class ChosenLanguage:
    code: str
    notes: list[str]


def choose_language(sample: str, given: str | None) -> ChosenLanguage:
    """The `given` language or else the sample's, with what its user should know of it."""
    found, percent = _detected(sample)
    code, notes = given or found or DEFAULT, []
    if given is None and found:
        notes.append(f"The text is in {name_of(code)}. If it is not, give --lang.")
    elif given is None:
        notes.append(
            "The text is too short or too mixed to tell its language, so it is taken for English. "
            "If it is not, give --lang."
        )
    elif found and found != given and percent >= _PLAINLY and _is_other(found, given):
        notes.append(
            f"Warning: the text looks like {name_of(found)}, but is read as {name_of(given)}, so "
            f"lemmas and counts may be wrong. To change that, build again with --lang {found}."
        )
    if code != DEFAULT and not table_of(code):
        notes.append(
            f"There is no lemmatiser for {name_of(code)}, so words count by the lemmas that the "
            "files give, or else by their spellings."
        )
    if sum(map(len, _UNSPACED.findall(sample))) > _UNSPACED_SHARE * len(sample):
        notes.append(
            "Warning: the text has no spaces between its words, so whole clauses count as words. "
            "Split it with a word segmenter, such as jieba, MeCab or PyThaiNLP, and build from "
            "that text or from CoNLL-U."
        )
    return ChosenLanguage(code, notes)


def _detected(sample: str) -> tuple[str | None, int]:
    """The language of most of the sample, and its share in percent."""
    import pycld2

    # The detector refuses control characters.
    text = " ".join(word for word in sample.split() if word.isprintable())
    is_reliable, size, ((name, _, percent, _), *_) = pycld2.detect(text, isPlainText=True)
    if not is_reliable or size < _FEWEST_BYTES or percent < _MOST:
        return None, 0
    return codes_by_name().get(name.lower().replace("_", " ")), percent


def _is_other(found: str, given: str) -> bool:
    """The detector must take a language that it does not know for some relative."""
    is_detectable = name_of(given) != given or table_of(given) in ("nb", "hbs", "tl")
    return is_detectable and (table_of(found) or found) != (table_of(given) or given)

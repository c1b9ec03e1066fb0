"""The words that people use for "idiomatic" and for its opposite."""

from mwe_explorer.engine.formats.cells import is_missing, name_key, parse_truth
from mwe_explorer.engine.formats.rows import TableRow
from mwe_explorer.engine.formats.table import Sheet

COMPOSITIONAL = "compositional"
NON_COMPOSITIONAL = "non-compositional"
SHOWN_AS = {NON_COMPOSITIONAL: "idiomatic", COMPOSITIONAL: "literal"}
"""Screens and messages have these words for the labels that files hold."""

# As `name_key` spells them. They serve both as labels and as the names of columns.
IDIOMATIC_WORDS = (
    *("noncompositional", "noncompositionality", "noncomp", "notcompositional", "nc"),
    *("idiomatic", "idiomatically", "idiomaticity", "idiom", "figurative", "figuratively"),
    *("nonliteral", "opaque", "opacity", "metaphorical", "idiomatisch", "i"),
)
LITERAL_WORDS = (
    *("compositional", "compositionality", "comp", "c", "literal", "literally", "literality"),
    *("literalness", "nonidiomatic", "notidiomatic", "transparent", "transparency"),
    *("wörtlich", "kompositionell", "l"),
)
UNDECIDED_WORDS = ("both", "undecidable", "undecided", "unsure", "unclear", "ambiguous", "skip")
LABEL_WORDS = IDIOMATIC_WORDS + LITERAL_WORDS + UNDECIDED_WORDS
LABEL_NAMES = ("label", "labels", "gold", "gold label", "judgement", "judgment", "class")


def names_idiomatic(column_name: str) -> bool | None:
    """Whether a column such as `is_idiomatic` or `mean literality` measures being idiomatic."""
    key = name_key(column_name)
    found = [word for word in IDIOMATIC_WORDS + LITERAL_WORDS if len(word) > 4 and word in key]
    word = max(found, key=len, default=key)
    return word in IDIOMATIC_WORDS if word in IDIOMATIC_WORDS + LITERAL_WORDS else None


def label_of(text: str) -> bool | None:
    """Whether a label says idiomatic, or None if it is no label."""
    if (truth := parse_truth(text)) is not None:
        return truth
    key = name_key(text)
    return key in IDIOMATIC_WORDS if key in IDIOMATIC_WORDS + LITERAL_WORDS else None


def read_label(sheet: Sheet, row: TableRow, column: int, *, true_is_idiomatic: bool) -> bool | str:
    """Whether the row is labelled idiomatic, or else the reason to leave it out."""
    cell = row.cell(column)
    if is_missing(cell):
        return "no label"
    if (truth := parse_truth(cell)) is not None:
        return truth == true_is_idiomatic
    key = name_key(cell)
    if key in UNDECIDED_WORDS:
        return f"labelled {key!r}"
    if key in LABEL_WORDS:
        return key in IDIOMATIC_WORDS
    raise sheet.error(
        f"label {cell[:40]!r} is not one of idiomatic/literal, non-compositional/compositional, "
        "1/0, yes/no, true/false; correct it or empty it",
        row,
    )


def explain_labels(meanings: dict[str, bool], idiomatic: str, literal: str) -> str:
    """Which of the file's own labels were taken for which class."""
    if all(label == (idiomatic if meaning else literal) for label, meaning in meanings.items()):
        return f"Read the labels as written: {idiomatic} or {literal}."
    sides = [
        f"{', '.join(map(repr, labels))} as {name}"
        for side, name in ((True, idiomatic), (False, literal))
        if (labels := sorted(label for label, meaning in meanings.items() if meaning == side))
    ]
    return f"Read {' and '.join(sides)}."


def label_name(idiomatic: bool) -> str:
    return NON_COMPOSITIONAL if idiomatic else COMPOSITIONAL

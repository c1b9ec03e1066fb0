"""The lines round the list: what the score means, what the list holds, how good the flags are."""

from rich.text import Text

from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.labels.threshold import LABELS_TO_CALIBRATE
from mwe_explorer.tui.advice import MOVE_THRESHOLD, AdviceLine, Hint
from mwe_explorer.tui.explore.filters import filter_words
from mwe_explorer.tui.explore.query import ListRows
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.text import figure, plain, with_keys, within

_SMALL_CORPUS = 500_000
_HINTS = (
    Hint("browse", "{↑↓} browse."),
    MOVE_THRESHOLD,
    Hint("search", "{/} finds any expression."),
    Hint("method", "{P} ranks by the paper's cosine."),
)
_IN_A_SMALL_CORPUS = Hint("dictionaries", "{D} lists those too rare in this small corpus.")


def advice(session: Session) -> AdviceLine:
    is_small = session.workspace.corpus.words < _SMALL_CORPUS
    hints = (_IN_A_SMALL_CORPUS, *_HINTS) if is_small else _HINTS
    return AdviceLine(session, "A low score suggests an idiom.", hints)


def status(rows: ListRows, width: int) -> Text:
    total = rows.ranked.listed.count()
    conditions = filter_words(rows.query.where)
    if rows.ranked.listed.are_entries:
        whole = f"{total:,} entries"
    else:
        whole = f"{total:,}" if rows.query.own is None else f"your {total:,}"
    count = f"all {whole}" if len(rows.ranked) == total else f"{len(rows.ranked):,} of {whole}"
    start = f"{count} · {rows.ranked.flagged:,} flagged*"
    wordings = [" · ".join([start, *conditions])]
    wordings += [
        " · ".join([start, *conditions[:kept], "more in {f}" if kept else "{f} filters"])
        for kept in reversed(range(len(conditions)))
    ]
    wordings += [start, count]
    return within(width, *(with_keys(each, "muted") for each in wordings))


def quality(judged: ScoredGold | None, session: Session) -> list[Text]:
    """Say how well the flags agree with the labels, in several wordings, the longest first."""
    if judged is None:
        return [Text()]
    if not len(judged):
        advice = (
            "no labels yet: {i} and {l} give them, or see tab {2}",
            "no labels yet: see tab {2}",
        )
        return [with_keys(each, "muted") for each in advice]
    if judged.auc is None:  # with one kind, any threshold beyond them all would look perfect
        if judged.items[0].idiomatic:
            has = "● idiomatic"
            lacks = "○ literal"
            key = "{l}"
        else:
            has = "○ literal"
            lacks = "● idiomatic"
            key = "{i}"
        asked = f"label some {lacks} too, with {key}"
        advice = (f"only {has} so far: {asked}", asked)
        return [with_keys(each, "warning") for each in (*advice, f"{key} label a {lacks[0]} too")]
    counts = judged.at(session.threshold.value)
    gold = session.workspace.gold
    if session.threshold.basis == "uncalibrated" and not session.threshold.reason:
        needed = f"{LABELS_TO_CALIBRATE} ● and {LABELS_TO_CALIBRATE} ○"
        advice = (f"calibrating takes {needed} labels", f"label {needed}")
        return [plain(each, "warning") for each in advice]
    values = [figure(each) for each in (counts.precision, counts.recall, counts.f1)]
    kind = "labelled, some picked" if gold.count("picked") else "labelled"
    if gold.is_shipped:
        is_mixed = gold.count("list") < len(gold.by_key)
        kind = "partly model-labelled" if is_mixed else "model-labelled"
    credit = kind.split(", ")[-1].removeprefix("partly ")
    basis = f"on {len(judged):,} {kind}"

    def wording(names: tuple[str, str, str], end: str) -> Text:
        pairs = zip(names, values, strict=True)
        figures = (Text.assemble((f"{name} ", "muted"), f"{value} ") for name, value in pairs)
        return Text.assemble(*figures, (end, "muted"))

    long = ("precision", "recall", "F")
    short = ("P", "R", "F")
    return [
        wording(long, f"(flag everything: {figure(judged.baseline_f1)}) {basis}"),
        wording(long, basis),
        wording(short, basis),
        wording(short, kind),
        wording(short, credit),
        Text.assemble(("F ", "muted"), f"{values[-1]} ", (credit, "muted")),
    ]


def why_empty(rows: ListRows) -> str:
    if rows.query.where.text:
        return "Not in the list\n{enter} scores it anyway."
    if rows.ranked.listed.count():
        return "Nothing passes the filter\n{f} changes it."
    if rows.ranked.listed.are_entries:
        return "No entry occurs here\n{D} adds a dictionary, and {esc} goes back."
    return (
        "No candidates\nNo phrase here has enough uses. {/} finds any expression, and {w} opens "
        "a larger corpus."
    )

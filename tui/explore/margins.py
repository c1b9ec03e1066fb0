"""The lines round the list: what the score means, what the list holds, how good the flags are."""

from rich.text import Text

from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.labels.threshold import LABELS_TO_CALIBRATE
from mwe_explorer.tui.explore.filters import filter_words
from mwe_explorer.tui.explore.query import ListRows
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.text import figure, mark, plain, with_keys, within

_MEANINGS = {
    "learned": [
        "A low score suggests an idiom: it behaves in this corpus as dictionaries' idioms do.",
        "A low score suggests an idiom: it behaves as dictionaries' idioms do.",
        "A low score suggests an idiom.",
    ],
    "composed": [
        "A low score means that an expression keeps other company than its words do, "
        "so it probably has a meaning of its own.",
        "A low score suggests an idiom: it keeps other company than its own words do.",
        "A low score suggests a meaning beyond its words.",
    ],
}
_SMALL_CORPUS = 500_000
_SMALL = (
    "So small a corpus shows its commonest set phrases, but misses most idioms and gives rough "
    "cosines. {D} lists known idioms from one use up.",
    "A small corpus: common phrases show, rare idioms do not. {D} lists known ones.",
    "Too small for rare idioms: {D} lists known ones.",
)


def introduction(method: str, words: int, width: int) -> list[Text]:
    meanings = _MEANINGS.get(
        method, [f"Scored by {method}. A low score suggests an idiom.", f"Scored by {method}."]
    )
    other = "the learnt ranking" if method == "composed" else "the paper's cosine"
    tries = [
        "Try {↑↓} to browse, {←→} to move the threshold, {/} to type any expression, "
        f"{{P}} for {other}.",
        f"Try {{↑↓}} browse, {{←→}} threshold, {{/}} type an expression, {{P}} {other}.",
        "Try {↑↓} browse, {←→} threshold, {/} type an expression.",
    ]
    if words < _SMALL_CORPUS:
        tries = [*_SMALL, *tries]
    return [
        within(width, *map(plain, meanings)),
        within(width, *(with_keys(each, "muted") for each in tries)),
    ]


def status(rows: ListRows, width: int) -> Text:
    total = rows.ranked.listed.count()
    conditions = filter_words(rows.query.where)
    if rows.ranked.listed.are_entries:
        whole = f"{total:,} entries"
    else:
        whole = f"{total:,}" if rows.query.own is None else f"your {total:,}"
    count = f"all {whole}" if len(rows.ranked) == total else f"{len(rows.ranked):,} of {whole}"
    start = f"{count} · {rows.ranked.flagged:,} flagged"
    wordings = [" · ".join([start, *conditions])]
    wordings += [
        " · ".join([start, *conditions[:kept], "more in {f}" if kept else "{f} filters"])
        for kept in reversed(range(len(conditions)))
    ]
    wordings += [start, count]
    return within(width, *(with_keys(each, "muted") for each in wordings))


def legend(width: int) -> Text:
    keys = [
        Text.assemble(("*", "accent"), (" flagged", "muted")),
        Text.assemble(mark(True), (" idiomatic", "muted")),
        Text.assemble(mark(False), (" literal", "muted")),
    ]
    labelled = Text.assemble(keys[0], ("   labelled ", "muted"), keys[1], " ", keys[2])
    return within(width, labelled, Text("  ").join(keys), Text(" ").join(keys))


def quality(judged: ScoredGold | None, session: Session) -> list[Text]:
    """Say how well the flags agree with the gold, in several wordings, the longest first."""
    if judged is None:
        return [Text()]
    if not len(judged):
        advice = ("no gold yet: label with {i} and {l}, or see tab {2}", "no gold yet: see tab {2}")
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
        wording(short, kind.split(", ")[-1].removeprefix("partly ")),
        wording(short, ""),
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

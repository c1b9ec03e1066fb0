"""The figures at the current threshold, and what they rest on."""

from rich.text import Text

from mwe_explorer.engine.compositionality.evaluation import Evaluation
from mwe_explorer.engine.labels.threshold import LABELS_TO_CALIBRATE, Threshold
from mwe_explorer.engine.ranking.calibration import Calibration
from mwe_explorer.tui.widgets.text import (
    bar,
    cell,
    figure,
    interval,
    mark,
    plain,
    with_keys,
    within,
    wrapped,
)
from mwe_explorer.tui.widgets.threshold_bar import BASES, threshold_text

_NAME_WIDTH = 10
_HOW_TO_GET_LABELS = (
    "Labels show how well a threshold works. To get some:",
    "{d} deals random candidates to label; 50 are a fair start.",
    "{o} loads a file of them.",
)


def provenance(calibration: Calibration, width: int) -> list[Text]:
    """Say where the labels are from, and give any reason to distrust the figures."""
    judged = calibration.judged
    source = f"Method: {calibration.method}. Labels: {calibration.summary}."
    unscored = f" {judged.missing:,} unscored." if judged.missing else ""
    wordings = (source + unscored, source, f"{calibration.method} · {calibration.summary}")
    lines = [within(width, *(plain(each, "muted") for each in wordings))]
    if warnings := _warnings(calibration):
        lines.append(within(width, *(with_keys(each, "warning") for each in warnings)))
    return lines


def _warnings(calibration: Calibration) -> list[str]:
    """Word the warning, if there is one, in several ways, the longest first."""
    if reason := calibration.suggested.reason:
        return [
            f"! The labels do not move the threshold: their {reason}. {{v}} compares methods.",
            f"! Not calibrated: {reason}. {{v}} compares methods.",
            f"! Not calibrated: {reason}.",
        ]
    if len(calibration.judged) and calibration.suggested.basis == "uncalibrated":
        basis = "picked items" if calibration.picked else "few labels"
        needed = f"takes {LABELS_TO_CALIBRATE} of each kind"
        return [
            f"! The figures rest on {basis}, and calibrating {needed}. {{d}} deals at random.",
            f"! Figures rest on {basis}, and calibrating {needed}. {{d}} deals.",
            f"! Calibrating {needed}. {{d}} deals more.",
        ]
    if not calibration.picked:
        return []
    return [
        "! These figures rest on picked items, which flatters recall. {d} deals random ones.",
        "! The figures rest on picked items, which flatters recall. {d} deals at random.",
        "! Picked items flatter recall. {d} deals at random.",
    ]


def figures(calibration: Calibration, threshold: Threshold, width: int, height: int) -> list[Text]:
    head = _line("threshold", threshold_text(threshold.value), BASES[threshold.basis], "heading")
    if not len(calibration.judged):
        return [head, *_no_gold(calibration, threshold, width)]
    found = calibration.judged.evaluate(threshold.value)
    best = "" if found.best_threshold is None else f"at {threshold_text(found.best_threshold)}"
    room = width - _NAME_WIDTH - 6
    now = [
        head,
        Text.assemble(
            _line("precision", figure(found.precision)), _bar(found.precision, room, "good")
        ),
        Text.assemble(_line("recall", figure(found.recall)), _bar(found.recall, room, "")),
        _line("F", figure(found.f1), interval(found.f1_interval)),
    ]
    overall = [
        _line("best F", figure(found.best_f1), best, ""),
        _line("  held out", figure(found.cross_validated_f1), "cross-validated", ""),
        _line("  baseline", figure(found.baseline_f1), "flag everything", ""),
        _line("AUC", figure(found.auc), interval(found.auc_interval), ""),
    ]
    if found.spearman is not None:
        overall.append(
            _line("Spearman", figure(found.spearman), interval(found.spearman_interval), "")
        )
    counts = _confusion(found)
    has_room = len(now) + len(overall) + len(counts) + 2 <= height
    gap = [Text()] if has_room else []
    return [*now, *gap, *counts, *gap, *overall]


def _line(name: str, value: str, note: str = "", role: str = "strong") -> Text:
    return Text.assemble(name.ljust(_NAME_WIDTH), (value.rjust(5), role), (f" {note}", "muted"))


def _bar(share: float | None, width: int, role: str) -> Text:
    return bar(share or 0, width, role, thin=True)


def _confusion(found: Evaluation) -> list[Text]:
    counts = found.confusion

    def line(idiomatic: bool, flagged: int, passed: int) -> Text:
        return Text.assemble(
            mark(idiomatic),
            cell(" idiomatic" if idiomatic else " literal", 10),
            cell(f"{flagged:,}", 8, "" if idiomatic else "bad", "right"),
            cell(f"{passed:,}", 12, "bad" if idiomatic else "", "right"),
        )

    return [
        plain("flagged".rjust(19) + "not flagged".rjust(12), "muted"),
        line(True, counts.true_positives, counts.false_negatives),
        line(False, counts.false_positives, counts.true_negatives),
    ]


def _no_gold(calibration: Calibration, threshold: Threshold, width: int) -> list[Text]:
    lines = []
    if threshold.basis == "uncalibrated":
        share = calibration.share_flagged(threshold.value)
        lines += [plain(f"flags the lowest {share:.0%}", "muted")]
    lines += [Text(), plain("No label with a score yet", "heading")]
    for paragraph in _HOW_TO_GET_LABELS:
        lines += [*wrapped(with_keys(paragraph), width), Text()]
    return lines

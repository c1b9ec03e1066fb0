"""The `rank` command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option

_COUNT = click.IntRange(min=1)
_NAME_COLUMNS = ("expression", "headword")
_WIDE_COLUMNS = ("npmi", "length", "name", "log_likelihood", "log_dice", "threshold")
_MEANING_COLUMNS = ("meaning", "meaning_source")
_CROWDED_OUT = ("flagged", "label", "documents", "kind")


@click.command()
@options.workspace_option
@click.option(
    "--expressions",
    type=PATH,
    metavar="FILE",
    help="Score these instead, one row each, in their order.",
)
@click.option(
    "--dictionary",
    is_flag=True,
    help="List the dictionaries' entries that occur instead, from a single use up.",
)
@where_option
@options.method_option
@options.min_frequency_option
@click.option("--min-documents", type=_COUNT, default=1, metavar="N", help="Found in this many.")
@click.option("--text", default="", help="Only expressions that contain this.")
@click.option("--word", default="", help="Only those with this whole word, in any of its forms.")
@click.option("--kind", metavar="KIND", help="Only this kind, such as 'verb idiom' or compound.")
@click.option("--length", type=_COUNT, metavar="N", help="Only expressions of this many words.")
@click.option(
    "--names", type=click.Choice(["show", "hide", "only"]), default="show", show_default=True
)
@click.option(
    "--known",
    type=click.Choice(["show", "hide", "only"]),
    default="show",
    show_default=True,
    help="Expressions that a dictionary has.",
)
@click.option(
    "--gold",
    type=click.Choice(["any", "labelled", "unlabelled", "non-compositional", "compositional"]),
    default="any",
    help="Only expressions with such a label.",
)
@click.option("--flagged/--unflagged", default=None, help="Only one side of the threshold.")
@click.option("--threshold", type=float, callback=options.finite, help="[default: the workspace's]")
@click.option("--type", metavar="TYPE", help="Only this predicted MWE type.")
@click.option("--min-complexity", type=click.FloatRange(0, 1), help="Only expressions this hard.")
@click.option("--sort", type=options.EngineChoice("ranking.filters:SORTS"), help="[default: score]")
@click.option("--reverse", is_flag=True, help="Sort the other way.")
@click.option("--top", type=click.IntRange(min=0), metavar="N", help="Only the first N rows.")
@click.option("--examples", is_flag=True, help="Add a good example of each, with its source.")
@click.option("--complexity", is_flag=True, help="Add the predicted type and complexity.")
@click.option("--distribution", is_flag=True, help="Add the trend over time and the dispersion.")
@options.encoding_option
@output_options
def rank(
    folder: Path | None,
    expressions: Path | None,
    dictionary: bool,
    encoding: str | None,
    output: Output,
    **flags: Any,
) -> None:
    """List expressions, lowest score first."""
    from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
    from mwe_explorer.engine.formats.lists import read_expressions
    from mwe_explorer.engine.workspace.ranking import Ranking

    if dictionary and expressions:
        raise click.UsageError("Give --dictionary or --expressions, not both.")
    if click.get_current_context().get_parameter_source("min_frequency") is ParameterSource.DEFAULT:
        del flags["min_frequency"]
    listed = read_expressions(expressions, encoding=encoding) if expressions else None
    notes(listed.notes if listed else ())
    workspace = options.open_workspace(folder)
    ranking = Ranking.of(expressions=listed and listed.expressions, dictionary=dictionary, **flags)
    only = ranking.filter
    note_subcorpus(workspace, only.subcorpus, scores=True)
    if (dictionary or only.known != "show") and not workspace.dictionary:
        note("This workspace has no dictionary. 'mwe-explorer dictionary add FILE' adds one.")
    table = ranking.table(workspace)
    if "complexity" in table.columns:
        from mwe_explorer.engine.complexity.prediction import language_caution

        if caution := language_caution(workspace.manifest.language):
            note(caution)
    if workspace.is_demo:
        note("The labels that ship with the demo are model-labelled.")
    if not listed and not dictionary and only.min_frequency < MIN_USES:
        note("Candidates have at least 5 uses. Score rarer expressions with --expressions.")
    meanings = dictionary or only.known == "only"
    if output.format == "table":
        table = _for_a_screen(table, "expression" if listed or dictionary else "headword", meanings)
    output.rows(table)


def _for_a_screen(table: Table, first: str, meanings: bool) -> Table:
    """Without the columns that few people read, and with the long ones last."""
    last = _MEANING_COLUMNS if meanings else ("reason",)
    hidden = [*_NAME_COLUMNS, *_WIDE_COLUMNS, *_MEANING_COLUMNS, "reason", "known"]
    hidden += _CROWDED_OUT * meanings
    others = (*(name for name in table.columns if name not in hidden), *last)
    return replace(table.only([first, *others]), columns=("expression", *others))

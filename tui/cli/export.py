"""The `export` commands."""

from functools import partial
from pathlib import Path

import click

from mwe_explorer.engine.workspace.tables import ENTRY_FORMATS, ENTRY_SUFFIXES, Table, check_target
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, force_option, note, notes, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option


@click.group()
def export() -> None:
    """Write out a workspace's entries, labels or vectors."""


@export.command()
@options.workspace_option
@click.option("--expressions", type=PATH, metavar="FILE", help="These instead, in their order.")
@where_option
@options.encoding_option
@partial(output_options, formats=ENTRY_FORMATS, suffixes=ENTRY_SUFFIXES)
def entries(
    folder: Path | None,
    expressions: Path | None,
    where: tuple[str, ...],
    encoding: str | None,
    output: Output,
) -> None:
    """Dictionary entries for all that you labelled idiomatic or edited.

    The suffix .xml stands for TEI Lex-0, and .txt for Anki's notes.
    """
    from mwe_explorer.engine.workspace.inputs import read_expressions

    listed = read_expressions(expressions, encoding=encoding) if expressions else None
    notes(listed.notes if listed else ())
    workspace = options.open_workspace(folder)
    note_subcorpus(workspace, where)
    lexicon = workspace.export.entries(listed.expressions if listed else None, where=where)
    if not lexicon.entries:
        note("No entries yet. Press i or E on an expression in the app, or give --expressions.")
    if lacking := [entry.headword for entry in lexicon if not entry.examples]:
        note(f"No example was found for {len(lacking):,} of them, such as {lacking[0]!r}.")
    if output.format == "table":
        rows = [
            (e.headword, e.kind, e.frequency, e.meaning, e.examples[0].text if e.examples else None)
            for e in lexicon
        ]
        output.rows(Table(("headword", "kind", "frequency", "meaning", "example"), rows))
    else:
        output.send(lexicon.lines(output.format))


@export.command()
@options.workspace_option
@click.option("--labeller", metavar="NAME", help="Only this labeller's own labels.")
@options.by_labeller_option
@output_options
def labels(folder: Path | None, labeller: str | None, by_labeller: bool, output: Output) -> None:
    """The expressions' labels, as a gold list."""
    export = options.open_workspace(folder).export
    output.rows(export.labels(labeller=labeller, by_labeller=by_labeller))


@export.command()
@options.workspace_option
@click.option("--output", "path", type=PATH, metavar="FILE", required=True)
@force_option
def vectors(folder: Path | None, path: Path, force: bool) -> None:
    """The words' and candidates' vectors, in word2vec's text format."""
    check_target(path, overwrite=force)
    count = options.open_workspace(folder).export.vectors(path, force)
    note(f"Wrote {count:,} vectors to {path}.")

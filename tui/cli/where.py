"""The options that give documents their fields, and those that name subcorpora by them."""

import click

from mwe_explorer.tui.cli.output import PATH


def _conditions(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    if wrong := [each for each in given if "=" not in each]:
        raise click.BadParameter(f"{wrong[0]!r} is not like party=SPD or year=1950..1999")
    return given


where_option = click.option(
    "--where",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=_conditions,
    help="Only these documents: party=SPD, year=1950..1999, party!=SPD. May be repeated.",
)
against_option = click.option(
    "--against",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=_conditions,
    help="The other side, written as --where is.  [default: the rest of the corpus]",
)
metadata_option = click.option(
    "--metadata", type=PATH, metavar="FILE", help="A table of fields, with a row for each file."
)
name_pattern_option = click.option(
    "--name-pattern",
    metavar="PATTERN",
    help='Fields from file names, less their suffixes: "{author}_{title}_{year}".',
)
cite_option = click.option(
    "--cite",
    multiple=True,
    metavar="FIELD",
    callback=lambda _context, _option, given: given or None,
    help="A field to give after the year in citations. May be repeated.  "
    "[default: the author, title or source]",
)

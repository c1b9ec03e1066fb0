"""The options that narrow a list of expressions, which `rank` and `compare` both take."""

from collections.abc import Callable

import click

_COUNT = click.IntRange(min=1)
_SHOWING = click.Choice(["show", "hide", "only"])

Command = Callable[..., None]


def filter_options(usually: str) -> Callable[[Command], Command]:
    """`usually` says what becomes of names and free phrases unless the user chooses."""
    options = (
        click.option(
            "--min-documents",
            type=_COUNT,
            default=1,
            metavar="N",
            help="Only those in N documents or more.",
        ),
        click.option("--text", default="", help="Only those that contain this."),
        click.option(
            "--word", default="", metavar="WORD", help="Only those with this word, in any form."
        ),
        click.option(
            "--kind", metavar="KIND", help="Only those of this kind: 'verb idiom', compound..."
        ),
        click.option("--length", type=_COUNT, metavar="N", help="Only those of N words."),
        click.option(
            "--names", type=_SHOWING, help=f"Those like 'New York'.  [default: {usually}]"
        ),
        click.option(
            "--free-phrases",
            type=_SHOWING,
            help=f"Those like 'if you' and 'in 1979'.  [default: {usually}]",
        ),
        click.option(
            "--known",
            type=_SHOWING,
            default="show",
            show_default=True,
            help="Those that a dictionary has.",
        ),
        click.option(
            "--gold",
            type=click.Choice(
                ["any", "labelled", "unlabelled", "non-compositional", "compositional"]
            ),
            default="any",
            help="Only those with such a label. The last two are how files spell idiomatic and "
            "literal.",
        ),
        click.option(
            "--flagged/--unflagged",
            default=None,
            help="Only those that score below the threshold, or only the others.",
        ),
        click.option("--type", metavar="TYPE", help="Only those of this predicted MWE type."),
        click.option(
            "--min-complexity",
            type=click.FloatRange(0, 1),
            metavar="X",
            help="Only those predicted to be this hard, or idiomatic.",
        ),
    )

    def with_filters(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return with_filters

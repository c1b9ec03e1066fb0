"""The `usage` commands."""

import click


@click.group()
def usage() -> None:
    """Tell literal uses from idiomatic ones."""

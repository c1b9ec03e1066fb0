"""The commands. Each parses its arguments, calls the engine and prints."""

import importlib

import click

from mwe_explorer.engine.errors import ExplorerError

# Each command's module imports the engine inside its functions, so that --help stays quick.
_MODULES = {
    "explore": "explore",
    "build": "build",
    "rank": "rank",
    "show": "show",
    "find": "find",
    "evaluate": "evaluate",
    "usage": "usage",
    "complexity": "complexity",
    "read": "read",
    "export": "export",
    "data": "data",
}


class _Commands(click.Group):
    """Loads a command when it is called, and shows an engine error as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except ExplorerError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
def main() -> None:
    """Explore the multiword expressions of a corpus."""

"""The commands. Each parses its arguments, calls the engine and prints."""

import atexit
import gc
import importlib
import keyword
import os
import signal
import sys
import threading
from functools import partial
from pathlib import Path

import click

from mwe_explorer.engine.errors import ExplorerError, WrongCallError
from mwe_explorer.tui.cli.options import labeller_option, workspace_option
from mwe_explorer.tui.cli.output import engine_notes
from mwe_explorer.tui.printable import printable

# Each is a module here, which imports the engine inside its functions so that --help stays quick.
_JOBS = {
    "Open a corpus": ("explore", "build", "upgrade"),
    "Find expressions": ("rank", "read"),
    "Study one expression": ("show", "find", "collocates", "usage", "complexity"),
    "See where and when they are used": ("fields", "spread", "compare", "shift"),
    "Check scores and labels": ("evaluate", "agreement"),
    "Write a dictionary": ("entry", "dictionary"),
    "Move data in and out": ("import", "export", "data"),
}
_COMMANDS = [name for names in _JOBS.values() for name in names]

_OBJECTS_BETWEEN_SWEEPS = 50_000


class _Commands(click.Group):
    """Loads a command when it is called, and shows an engine error as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{name}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands under their jobs, with all summaries starting in one column."""
        widest = max(map(len, _COMMANDS))
        for job, names in _JOBS.items():
            summaries = [
                (name.ljust(widest), command.get_short_help_str(formatter.width))
                for name in names
                if (command := self.get_command(ctx, name))
            ]
            with formatter.section(job):
                formatter.write_dl(summaries)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except WrongCallError as error:
            raise click.UsageError(printable(str(error))) from error
        except ExplorerError as error:
            raise click.ClickException(printable(str(error))) from error


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="mwe-explorer")
@workspace_option
@labeller_option
@click.pass_context
def main(context: click.Context, folder: Path | None, labeller: str | None) -> None:
    """Explore the multiword expressions of a corpus. With no command, open the app."""
    # Our matrices are small: a second BLAS thread makes them six times slower on busy cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # a last sweep for garbage would only delay the exit
    if threading.current_thread() is threading.main_thread():
        # An exit unwinds, so that a file that was half written is removed.
        usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        context.call_on_close(lambda: signal.signal(signal.SIGTERM, usual))
    if context.invoked_subcommand is None:
        from mwe_explorer.tui.cli.explore import explore

        context.invoke(explore, folder=folder, labeller=labeller)
    elif folder is not None:
        raise click.UsageError(f"Put -w after the command: {context.invoked_subcommand} ... -w DIR")
    elif labeller is not None:
        raise click.UsageError(f"Put --labeller after the command {context.invoked_subcommand}.")
    elif context.invoked_subcommand != "explore":  # the app has the terminal to itself
        context.with_resource(engine_notes())
        if context.invoked_subcommand not in ("build", "upgrade"):  # their garbage can be large
            # Nearly all objects are modules and tables that last, so sweeping them is time lost.
            context.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
            gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)

"""The one way in, for scripts, the commands and the app. docs/python.md describes it."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, Self, overload

from mwe_explorer.engine import notes
from mwe_explorer.engine.arguments import Expressions, File, StopWords, checked, expressions_of
from mwe_explorer.engine.build.migration import current_build
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.engine.entries.editor import Entries, Examples, NumberedExample
from mwe_explorer.engine.entries.shelf import Shelf
from mwe_explorer.engine.errors import WrongCallError
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.formats.lexicon import Entry
from mwe_explorer.engine.models.encoder import open_encoder
from mwe_explorer.engine.ranking.lists import Lists
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.storage.store import Preferences
from mwe_explorer.engine.storage.stored_build import open_build
from mwe_explorer.engine.workspace.contents import Contents
from mwe_explorer.engine.workspace.corpus_commands import CorpusCommands
from mwe_explorer.engine.workspace.gold_commands import GoldCommands
from mwe_explorer.engine.workspace.list_commands import ListCommands

if TYPE_CHECKING:
    # These are slow to import, so each is loaded by the member that needs it.
    from mwe_explorer.engine.reading.findings import GlossaryRow, Reading
    from mwe_explorer.engine.workspace.complexity import ComplexityCommands
    from mwe_explorer.engine.workspace.exports import ExportCommands
    from mwe_explorer.engine.workspace.usage import UsageCommands

Readable = str | os.PathLike[str] | BinaryIO
"""A text, the `Path` of a document, or a stream of its bytes."""


class Workspace(ListCommands, CorpusCommands, GoldCommands):
    """One built corpus with the user's work.

    A method has its command's name, and takes the command's flags as keywords.
    """

    def __init__(
        self,
        path: File,
        *,
        labeller: str | None = None,
        progress: Callable[[Progress], None] | None = None,
        workers: int = 1,
    ) -> None:
        """`progress` and `workers` are as for `build`, and serve to migrate an older workspace."""
        self._contents = Contents(
            Path(path), current_build(Path(path), progress, workers), labeller
        )

    @property
    def path(self) -> Path:
        return self._contents.path

    @property
    def labeller(self) -> str:
        """Whose labels and edits are made through this object."""
        return self._contents.log.labeller

    @property
    def read_only(self) -> bool:
        return self._contents.store.read_only

    @property
    def entries(self) -> Entries:
        return self._contents.entries

    @property
    def dictionaries(self) -> Shelf:
        return self._contents.shelf

    @property
    def lists(self) -> Lists:
        return self._contents.lists

    @property
    def preferences(self) -> Preferences:
        return self._contents.store.preferences

    @property
    def export(self) -> "ExportCommands":
        from mwe_explorer.engine.workspace.exports import ExportCommands

        return ExportCommands(self._contents)

    @property
    def usage(self) -> "UsageCommands":
        from mwe_explorer.engine.workspace.usage import UsageCommands

        return UsageCommands(self._contents)

    @property
    def complexity(self) -> "ComplexityCommands":
        from mwe_explorer.engine.workspace.complexity import ComplexityCommands

        return ComplexityCommands(self._contents)

    def refresh(self) -> None:
        """Take in the labels and edits that other programs have saved. Every command does so."""
        self._contents.log.refresh()

    @checked
    def entry(
        self,
        expression: str,
        *,
        headword: str | None = None,
        meaning: str | None = None,
        note: str | None = None,
        kind: str | None = None,
        pick: Examples = (),
        reject: Examples = (),
        unmark: Examples = (),
        undo: bool = False,
        examples: bool = False,
        labeller: str | None = None,
    ) -> Entry | Records[NumberedExample]:
        """Make any edits, or `undo` the last; then give the entry, or the `examples` on offer."""
        texts = (headword, meaning, note, kind)
        is_edit = any([pick, reject, unmark]) or any(text is not None for text in texts)
        if undo and is_edit:
            raise WrongCallError("An undo takes no other edit.")
        expression = self.entries.owner(expression)
        if undo:
            undone = self.entries.undo(expression, labeller=labeller)
            notes.note("Undone." if undone else "This entry has no edit of yours to undo.")
        elif is_edit:
            self.entries.edit(
                expression,
                headword=headword,
                meaning=meaning,
                note=note,
                kind=kind,
                pick=pick,
                reject=reject,
                unmark=unmark,
                labeller=labeller,
            )
        if remark := self.entries.remark(expression):
            notes.note(remark)
        if not examples:
            return self.entries[expression]
        if not (offered := self.entries.numbered_examples(expression)):
            notes.note(f"The corpus has no use of {expression!r}.")
        return offered

    @overload
    def read(
        self,
        text: Readable,
        *,
        expressions: Expressions | None = None,
        lang: str | None = None,
        method: str = DEFAULT_METHOD,
        glossary: Literal[False] = False,
        encoder: str | None = None,
        encoding: str | None = None,
    ) -> "Reading": ...

    @overload
    def read(
        self,
        text: Readable,
        *,
        expressions: Expressions | None = None,
        lang: str | None = None,
        method: str = DEFAULT_METHOD,
        glossary: Literal[True],
        encoder: str | None = None,
        encoding: str | None = None,
    ) -> "Records[GlossaryRow]": ...

    @checked
    def read(
        self,
        text: Readable,
        *,
        expressions: Expressions | None = None,
        lang: str | None = None,
        method: str = DEFAULT_METHOD,
        glossary: bool = False,
        encoder: str | None = None,
        encoding: str | None = None,
    ) -> "Reading | Records[GlossaryRow]":
        """Find the expressions in a text from outside the corpus: these, and all that are known.

        It is read in its own language, which need not be the corpus's, unless `lang` names one.
        """
        from mwe_explorer.engine.reading.loading import text_of
        from mwe_explorer.engine.workspace.reading import read

        running_text = text_of(text, encoding)
        asked = [] if expressions is None else expressions_of(expressions, encoding)
        self.refresh()
        found = read(self._contents, running_text, asked, lang, method, encoder)
        return found.glossary() if glossary else found

    def use_encoder(self, source: str | None) -> None:
        """Judge texts and files of uses with this downloaded model or folder, or with none."""
        if source:
            open_encoder(source)  # says now if it is missing
        self._contents.encoder_source = source

    @property
    def outdated(self) -> list[str]:
        """What it lacks. Only a read-only workspace can stay in an older format once opened."""
        return [] if read_manifest(self.path).is_current else ["the current format"]

    def upgrade(
        self,
        *,
        lang: str | None = None,
        preset: str | None = None,
        window: int | None = None,
        columns: int | None = None,
        dimensions: int | None = None,
        weighting: str | None = None,
        unit: str | None = None,
        stop_words: StopWords | None = None,
        metadata: File | None = None,
        name_pattern: str | None = None,
        cite: str | Iterable[str] | None = None,
        name: str | None = None,
        force: bool = False,
        workers: int = 1,
        scheduler: str | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Self:
        """Build it again from the text that it holds, if these options change it."""
        from mwe_explorer.engine.workspace.upgrading import upgrade

        upgrade(
            self.path,
            lang=lang,
            preset=preset,
            window=window,
            columns=columns,
            dimensions=dimensions,
            weighting=weighting,
            unit=unit,
            stop_words=stop_words,
            metadata=metadata,
            name_pattern=name_pattern,
            cite=cite,
            name=name,
            force=force,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
        if self.corpus.was_rebuilt():
            self._contents = Contents(self.path, open_build(self.path), self.labeller)
        return self

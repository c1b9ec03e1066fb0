"""The expression that the tab explains, and what the model says of it."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from mwe_explorer.engine.complexity.explanation import Explanation
from mwe_explorer.engine.complexity.phrases import Phrase, Readers
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.complexity.explanation import explanation_lines
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.widgets.notice import notice_lines

_NO_EXPRESSION = ("No expression is selected", "Press {/} to type one, or pick one from a type.")


class Explainer:
    """An explanation stays until the next is ready, and then `changed` is called."""

    def __init__(self, jobs: Jobs, workspace: Workspace, changed: Callable[[], None]) -> None:
        self._jobs = jobs
        self._workspace = workspace
        self._changed = changed
        self.phrase: Phrase | None = None
        self.said: Explanation | None = None
        self._context: str | None = None
        self._why_none = _NO_EXPRESSION

    def ask(self, phrase: Phrase, readers: Readers) -> None:
        def work() -> Explanation:
            return self._workspace.complexity.explain(
                phrase.expression,
                context=phrase.context,
                genre=phrase.genre,
                type=phrase.type,
                readers=readers,
            )

        def show(said: Explanation | None, problem: str = "") -> None:
            self.said = said
            self._context = phrase.context
            self._why_none = ("✗ This could not be predicted", problem)
            self._changed()

        self.phrase = phrase
        self._why_none = ("Predicting…", "")
        self._jobs.ask("explain", work, show, partial(show, None))

    def ask_again(self, readers: Readers) -> None:
        if self.phrase:
            self.ask(self.phrase, readers)

    def lines(self, readers: Readers, width: int, height: int) -> list[Text]:
        """Draw the explanation, or say why there is none."""
        if self.said is None:
            return notice_lines(*self._why_none, "muted", width, height)
        return explanation_lines(self.said, self._context, readers, width, height)

"""Labelling expressions, on any tab that has one selected."""

from collections.abc import Callable

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.look import IDIOMATIC_MARK, LITERAL_MARK
from mwe_explorer.tui.session import Session

LABEL_KEYS = (
    Key.IDIOMATIC.to("label(True)", "idiomatic", "Label it idiomatic: it has a meaning of its own"),
    Key.LITERAL.to("label(False)", "literal", "Label it literal: it means what its words do"),
    Key.UNDO.to("undo", "undo", "Undo the last label", show=False),
    Key.UNLABEL.to("label(None)", "unlabel", "Remove its label", show=False),
)


def label_word(idiomatic: bool) -> str:
    """Name a label as its key does. Files say non-compositional and compositional."""
    return "idiomatic" if idiomatic else "literal"


def label(
    workspace: Workspace, expression: str, idiomatic: bool | None, *, dealt: bool = False
) -> str:
    """Save a label, and return what to tell the user. Run it through `Session.edit`."""
    workspace.gold.label(expression, idiomatic, dealt=dealt)
    if idiomatic is None:
        done = f"{expression}: label removed"
    else:
        sign = IDIOMATIC_MARK if idiomatic else LITERAL_MARK
        done = f"{sign} {expression}: saved as {label_word(idiomatic)}"
    votes = workspace.gold.votes_on(expression)
    if not dealt and votes.label != idiomatic:  # a deal keeps the others' labels hidden
        outcome = "a tie" if votes.label is None else label_word(votes.label)
        return f"{done}; with the others' labels, it counts as {outcome}"
    return f"{done}. u undoes it"


def undo(session: Session, say: Callable[[str], object], then: Callable[[str], object]) -> None:
    """`then` gets the expression whose label was taken back, if there was one."""

    def done(expression: str) -> None:
        say(f"{expression}: label undone" if expression else "There is no label to undo.")
        if expression:
            then(expression)

    session.edit(lambda: session.workspace.gold.undo() or "", done, moves=True)

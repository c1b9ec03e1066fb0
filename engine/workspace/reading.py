"""The `read` command: it chooses what a text is read with, by its language."""

from collections.abc import Sequence

from mwe_explorer.engine.expressions.dictionaries import installed_dictionaries
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.reading.findings import Reading
from mwe_explorer.engine.reading.language import text_language
from mwe_explorer.engine.reading.loading import checked
from mwe_explorer.engine.reading.reading import findings_in
from mwe_explorer.engine.reading.resources import Resources
from mwe_explorer.engine.reading.workspace_resources import WorkspaceResources
from mwe_explorer.engine.workspace.contents import Contents


def read(
    contents: Contents,
    text: str,
    asked: Sequence[str],
    lang: str | None,
    method: str,
    encoder: str | None,
) -> Reading:
    told = text_language(checked(text), contents.build.corpus.language, lang)
    threshold, opened = contents.gold.threshold(method).value, contents.encoder_for(encoder)
    resources: Resources
    if told.is_the_corpus:
        resources = WorkspaceResources(
            dictionaries=contents.shelf.current,
            asked=asked,
            encoder=opened,
            scorer=contents.scorer,
            method=method,
            own_list=contents.store.listed(),
            gold=contents.gold,
            glosses=contents.glosses,
            judge=contents.judge,
        )
    else:
        resources = Resources(installed_dictionaries(told.code), asked, opened)
    remark = told.note(has_dictionary=len(resources.dictionaries) > 0)
    found = Reading(text, findings_in(text, resources), told, remark, threshold)
    if remark and text.strip():
        note(f"{remark} To read it in another language, give --lang.")
    if not found.findings:
        note("No expression was found in this text. Add yours with --expressions.")
    elif not found.is_rated:
        note("There are no complexities, since that model is English only.")
    return found

"""Labellers' labels on their way between files and workspaces."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.arguments import File, checked
from mwe_explorer.engine.compositionality.scorer import pattern_or_nothing
from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.formats.labels import label_name
from mwe_explorer.engine.formats.votes import MAJORITY, SETTLED, Vote
from mwe_explorer.engine.labels.agreement import Agreement, agreement_of
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.labels.label_file import LabelFile, is_unnamed, read_labels
from mwe_explorer.engine.labels.resolution import distinct
from mwe_explorer.engine.labels.votes import Votes
from mwe_explorer.engine.notes import notes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.edits import LabelEdit

KeyOf = Callable[[str], str]


@dataclass(frozen=True)
class ExportedLabel:
    expression: str
    label: str
    origin: str
    labeller: str | None
    """It is a name, `majority` or `settled`, or None for a label of the loaded list."""


def import_labels(
    file: LabelFile, labeller: str | None, gold: Gold, log: EditLog, key_of: KeyOf
) -> list[str]:
    """Merge a file's labels by labeller, and say what was done. Unnamed ones are `labeller`'s."""
    log.refresh()
    owner = log.labeller_named(labeller)
    given = {vote.labeller for vote in file.votes if not is_unnamed(vote)}
    names = {n: SETTLED if n.casefold() == SETTLED else log.labeller_named(n) for n in given}
    votes = [replace(vote, labeller=names.get(vote.labeller, owner)) for vote in file.votes]
    known, rows = gold.votes, []
    read, changed = Counter[str](), Counter[str]()
    for (key, name), vote in _by_labeller(votes, key_of, file.path.name).items():
        before = known[key].label_by(name) if key in known else None
        read[name] += 1
        changed[name] += before not in (None, vote.idiomatic)
        if before != vote.idiomatic:
            rows.append(LabelEdit(vote.expression, vote.idiomatic, vote.dealt, name))
    if labeller is None and not file.is_named and changed[owner]:
        raise ExplorerError(
            f"{file.path.name} does not say whose its labels are, and would change "
            f"{changed[owner]:,} of yours. Give --labeller NAME, or --labeller {owner} to do so."
        )
    log.extend(rows)
    saved = Counter(row.labeller for row in rows)
    return [
        f"{name}: {counted(count, 'label')}, of which {saved[name] - changed[name]:,} new and "
        f"{changed[name]:,} changed."
        for name, count in read.items()
    ]


def exported_gold(gold: Gold) -> list[ExportedLabel]:
    """Return one row for each expression, with where its label came from."""
    rows = []
    for key, judgement in zip(gold.by_key, gold.judgements, strict=True):
        origin, labeller = gold.list_name, None
        if item := gold.by_key.labelled.get(key):
            cast, origin = gold.votes[key], item.origin
            alone = len(cast.labels) == 1 and next(iter(cast.labels))
            labeller = SETTLED if cast.settled is not None else alone or MAJORITY
        label = label_name(judgement.idiomatic)
        rows.append(ExportedLabel(judgement.expression, label, origin, labeller))
    return rows


def exported_votes(gold: Gold, labeller: str | None = None) -> list[ExportedLabel]:
    """Return one row for each label that was given, by everyone or by `labeller`."""
    if labeller is not None and labeller not in gold.labellers:
        known = ", ".join(gold.labellers) or "none"
        raise ExplorerError(f"{labeller!r} has labelled nothing here. The labellers are: {known}.")
    return [
        ExportedLabel(
            cast.expression, label_name(label), "dealt" if name in cast.dealt_to else "picked", name
        )
        for cast in gold.votes.values()
        for name in [*cast.labels, SETTLED]
        if labeller in (None, name) and (label := cast.label_by(name)) is not None
    ]


@checked
def agreement_among(
    *files: File, lang: str = "en", reverse: bool = False, encoding: str | None = None
) -> Agreement:
    """Measure how far the labellers of some files agree, without a workspace."""
    read = read_label_files(files, reverse=reverse, encoding=encoding)
    return agreement_in_files(read, _keys_without_corpus(read, lang))


def read_label_files(
    files: Iterable[File], *, reverse: bool, encoding: str | None
) -> list[LabelFile]:
    read = [read_labels(Path(file), reverse=reverse, encoding=encoding) for file in files]
    notes(f"{file.path.name}: {each}" for file in read for each in file.notes)
    return read


def agreement_in_files(files: Sequence[LabelFile], key_of: KeyOf) -> Agreement:
    """A file that names no labeller, or only one whom another file names, goes by its own name."""
    named = [{vote.labeller.casefold() for vote in file.votes} - {SETTLED} for file in files]
    titles = _titles([file.path for file in files])
    votes: list[Vote] = []
    for file, names, title in zip(files, named, titles, strict=True):
        is_ambiguous = len(names) == 1 and named.count(names) > 1
        own = [
            replace(vote, labeller=title)
            if vote.labeller.casefold() != SETTLED and (is_ambiguous or is_unnamed(vote))
            else vote
            for vote in file.votes
        ]
        votes += _by_labeller(own, key_of, file.path.name).values()
    by_key: dict[str, Votes] = {}
    for (key, name), vote in _by_labeller(votes, key_of, "The files").items():
        cast = by_key.get(key) or Votes(vote.expression)
        by_key[key] = cast.after(LabelEdit(cast.expression, vote.idiomatic, False, name))
    return agreement_of(by_key)


def _keys_without_corpus(files: Iterable[LabelFile], lang: str) -> KeyOf:
    """For files that come with no workspace: their own words stand in for a corpus."""
    expressions = {vote.expression for file in files for vote in file.votes}
    language, text = language_of(lang), "\n\n".join(["-", *sorted(expressions), "0"])
    corpus = corpus_of(tokenise(text, language.elisions), language)
    return {each: pattern_or_nothing(each, corpus).key for each in expressions}.__getitem__


def _by_labeller(votes: Iterable[Vote], key_of: KeyOf, name: str) -> Mapping[tuple[str, str], Vote]:
    """By key and labeller. One labeller's two rows that disagree are an error."""
    spelt: dict[str, str] = {SETTLED: SETTLED}
    own: dict[str, list[Vote]] = {}
    for vote in votes:
        own.setdefault(spelt.setdefault(vote.labeller.casefold(), vote.labeller), []).append(vote)
    for cast in own.values():
        distinct((Judgement(v.expression, v.idiomatic, line=v.line) for v in cast), key_of, name)
    return {(key_of(v.expression), who): v for who, cast in own.items() for v in cast}


def _titles(paths: Sequence[Path]) -> list[str]:
    """The shortest names that tell the files apart."""
    for titles in ([path.stem for path in paths], list(map(str, paths))):
        if len({title.casefold() for title in titles}) == len(paths):
            return titles
    return [f"{path.stem} {number}" for number, path in enumerate(paths, 1)]

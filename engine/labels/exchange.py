"""Labellers' labels on their way between files and workspaces."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from mwe_explorer.engine.compositionality.scorer import pattern_or_nothing
from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.export import Cell, Table
from mwe_explorer.engine.formats.gold import Judgement, read_votes
from mwe_explorer.engine.formats.votes import MAJORITY, SETTLED, Vote
from mwe_explorer.engine.labels.agreement import Agreement, agreement_of
from mwe_explorer.engine.labels.resolution import distinct
from mwe_explorer.engine.labels.votes import Votes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.ranked_list import label_name
from mwe_explorer.engine.storage.labels import DEFAULT_LABELLER, ExpressionLabelRow

if TYPE_CHECKING:
    from mwe_explorer.engine.labels.gold import Gold
    from mwe_explorer.engine.workspace.workspace import Workspace

KeyOf = Callable[[str], str]
_COLUMNS = ("expression", "label", "origin", "labeller")


@dataclass(frozen=True)
class LabelFile:
    path: Path
    votes: list[Vote]
    notes: list[str]

    @property
    def is_named(self) -> bool:
        """Whether it says whose all its labels are."""
        return not any(map(_is_unnamed, self.votes))


def read_labels(path: Path, *, reverse: bool = False, encoding: str | None = None) -> LabelFile:
    """A gold list with one labeller's labels, a column that names them, or a column for each."""
    return LabelFile(path, *read_votes(path, reverse=reverse, encoding=encoding))


def import_labels(workspace: "Workspace", file: LabelFile, labeller: str | None) -> list[str]:
    """Merge a file's labels by labeller, and say what was done. Unnamed ones are `labeller`'s."""
    store, gold, key_of = workspace.store, workspace.gold, workspace.scorer.key
    owner = workspace.labeller if labeller is None else store.labeller_named(labeller)
    given = {vote.labeller for vote in file.votes if not _is_unnamed(vote)}
    names = {n: SETTLED if n.casefold() == SETTLED else store.labeller_named(n) for n in given}
    votes = [replace(vote, labeller=names.get(vote.labeller, owner)) for vote in file.votes]
    gold.refresh()
    known, rows = gold.votes, []
    read, changed = Counter[str](), Counter[str]()
    for (key, name), vote in _by_labeller(votes, key_of, file.path.name).items():
        before = known[key].label_by(name) if key in known else None
        read[name] += 1
        changed[name] += before not in (None, vote.idiomatic)
        if before != vote.idiomatic:
            rows.append(ExpressionLabelRow(vote.expression, vote.idiomatic, vote.dealt, name))
    if labeller is None and not file.is_named and changed[owner]:
        raise ExplorerError(
            f"{file.path.name} does not say whose its labels are, and would change "
            f"{changed[owner]:,} of yours. Give --labeller NAME, or --labeller {owner} to do so."
        )
    store.expression_labels.extend(rows)
    gold.refresh()
    saved = Counter(row.labeller for row in rows)
    return [
        f"{name}: {counted(count, 'label')}, of which {saved[name] - changed[name]:,} new and "
        f"{changed[name]:,} changed."
        for name, count in read.items()
    ]


def gold_table(gold: "Gold") -> Table:
    """One row for each expression, with where its label came from."""
    rows: list[tuple[Cell, ...]] = []
    for key, judgement in zip(gold.entries, gold.items, strict=True):
        origin, labeller = gold.list_name, None
        if item := gold.entries.labelled.get(key):
            cast, origin = gold.votes[key], item.origin
            alone = len(cast.labels) == 1 and next(iter(cast.labels))
            labeller = SETTLED if cast.settled is not None else alone or MAJORITY
        rows.append((judgement.expression, label_name(judgement.idiomatic), origin, labeller))
    return Table(_COLUMNS, rows)


def votes_table(gold: "Gold", labeller: str | None = None) -> Table:
    """One row for each label that was given, by everyone or by `labeller`."""
    if labeller is not None and labeller not in gold.labellers:
        known = ", ".join(gold.labellers) or "none"
        raise ExplorerError(f"{labeller!r} has labelled nothing here. The labellers are: {known}.")
    rows = [
        (cast.expression, label_name(label), "dealt" if name in cast.dealt_to else "picked", name)
        for cast in gold.votes.values()
        for name in [*cast.labels, SETTLED]
        if labeller in (None, name) and (label := cast.label_by(name)) is not None
    ]
    return Table(_COLUMNS, rows)


def agreement_among(files: Sequence[LabelFile], key_of: KeyOf) -> Agreement:
    """A file that names no labeller, or only one whom another file names, goes by its own name."""
    named = [{vote.labeller.casefold() for vote in file.votes} - {SETTLED} for file in files]
    titles = _titles([file.path for file in files])
    votes: list[Vote] = []
    for file, names, title in zip(files, named, titles, strict=True):
        is_ambiguous = len(names) == 1 and named.count(names) > 1
        own = [
            replace(vote, labeller=title)
            if vote.labeller.casefold() != SETTLED and (is_ambiguous or _is_unnamed(vote))
            else vote
            for vote in file.votes
        ]
        votes += _by_labeller(own, key_of, file.path.name).values()
    by_key: dict[str, Votes] = {}
    for (key, name), vote in _by_labeller(votes, key_of, "The files").items():
        cast = by_key.get(key) or Votes(vote.expression)
        by_key[key] = cast.after(ExpressionLabelRow(cast.expression, vote.idiomatic, False, name))
    return agreement_of(by_key)


def keys_without_corpus(files: Iterable[LabelFile], lang: str) -> KeyOf:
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


def _is_unnamed(vote: Vote) -> bool:
    return vote.labeller.casefold() in ("", DEFAULT_LABELLER)

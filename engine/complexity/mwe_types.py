"""The 13 types of Kochmar, Gooding and Shardlow (2020), under the names that their data uses."""

from dataclasses import dataclass
from functools import cache

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import name_key


@dataclass(frozen=True)
class MweType:
    name: str
    short_name: str
    """At most 14 characters, for a narrow column. Files may use either name."""
    description: str
    examples: tuple[str, ...]
    advice: str
    """How to simplify an expression of this type."""


NOT_MWE = "not MWE"

TYPES = (
    MweType(
        "MW compounds",
        "compound",
        "Words, mostly ending in a noun, that together name one concept.",
        ("red tape", "carbon footprint", "stumbling block"),
        "Replace it whole, or keep it and explain it once. Swapping one word breaks the term.",
    ),
    MweType(
        "MW named entities",
        "name",
        "The name of a person, place, organisation, work or event.",
        ("Bay of Biscay", "Ada Lovelace", "World Trade Organization"),
        "Keep the name, and say in a few words who or what it is.",
    ),
    MweType(
        "verb-particle or other phrasal verb",
        "phrasal verb",
        "A verb and a particle or adverb that changes its meaning.",
        ("peter out", "mull over", "fend off"),
        "Use one plain verb. Learners who know both words may still miss the meaning.",
    ),
    MweType(
        "verb-preposition",
        "verb + prep",
        "A verb and the preposition that it demands.",
        ("abstain from", "hinge on", "dabble in"),
        "Change the verb and the preposition together: the new verb may want another, or none.",
    ),
    MweType(
        "verb-noun(-preposition)",
        "verb + noun",
        "A verb and its customary object, sometimes with a preposition after it.",
        ("pay heed to", "lodge a complaint", "cast doubt on"),
        "Look for one verb that says it all, then mend the preposition.",
    ),
    MweType(
        "support verb",
        "support verb",
        "A nearly empty verb with a noun or adjective that carries the meaning.",
        ("take a stroll", "give an explanation", "make an assumption"),
        "Turn the noun back into a verb: 'explain' for 'give an explanation'.",
    ),
    MweType(
        "PP modifier",
        "PP modifier",
        "A set phrase that starts with a preposition and works as an adjective or adverb.",
        ("at stake", "by and large", "on the fence"),
        "Put an adjective or adverb in its place, or a short clause.",
    ),
    MweType(
        "coordinated phrase",
        "coordination",
        "Words joined by 'and' or 'or', in an order that custom has fixed.",
        ("null and void", "part and parcel", "sink or swim"),
        "Where the halves mean the same, keep the plainer one. Otherwise reword the pair.",
    ),
    MweType(
        "conjunction/connective",
        "connective",
        "Words that act as one link between clauses or sentences.",
        ("inasmuch as", "by the same token", "on the grounds that"),
        "Use a short link such as 'because', 'but' or 'so', or split the sentence there.",
    ),
    MweType(
        "semi-fixedVP",
        "semi-fixed VP",
        "A verbal idiom whose verb inflects, and which may have a slot to fill.",
        ("lose one's temper", "spill the beans", "take someone to task"),
        "Say what it means in literal words, keeping the tense and whatever fills the slot.",
    ),
    MweType(
        "fixed phrase",
        "fixed phrase",
        "A frozen expression, often figurative or borrowed, whose words hardly vary.",
        ("tip of the iceberg", "quid pro quo", "once in a blue moon"),
        "Paraphrase the whole. Its words are no guide to its meaning.",
    ),
    MweType(
        NOT_MWE,
        "not MWE",
        "A free combination, however common, that means what its words mean.",
        ("heavy rain", "copious notes", "opened the window"),
        "Simplify the hard words one at a time.",
    ),
    MweType(
        "not MWE but contains MWE(s)",
        "contains MWE",
        "A free combination with an expression inside it.",
        ("needless red tape", "finally peter out", "shrinking carbon footprint"),
        "Treat the expression inside as one unit, and the other words one at a time.",
    ),
)

TYPE_NAMES = tuple(kind.name for kind in TYPES)

_BY_KEY = {
    name_key(name).removesuffix("s"): kind
    for kind in TYPES
    for name in (kind.name, kind.short_name)
}


# The types that each kind allows. The classifier chooses among them.
_TYPES_OF_KIND = {
    "binomial": ("coordination",),
    "noun phrase": ("compound", "fixed phrase"),
    "phrasal verb": ("phrasal verb", "verb + prep"),
    "prepositional phrase": ("PP modifier", "connective", "fixed phrase"),
    "verb idiom": ("semi-fixed VP", "verb + noun", "support verb"),
    "fixed phrase": ("fixed phrase", "connective"),
    "saying": ("fixed phrase",),
    "simile": ("fixed phrase",),
}


_KINDS_OF_FORM = ("noun phrase", "prepositional phrase")
"""These say only how a phrase is built, and so fit a free combination too."""


@cache
def types_of_kind(kind: str | None, *, is_entered: bool) -> tuple[MweType, ...]:
    """Return the types that do not contradict an expression's kind, or its having an entry."""
    if is_entered or (kind and kind not in _KINDS_OF_FORM):
        return tuple(_types_of_entry(kind))
    free = (each for each in TYPES if each.name.startswith(NOT_MWE))
    return (*_types_of_entry(kind), *free)


def _types_of_entry(kind: str | None) -> list[MweType]:
    """What a dictionary's entry of this kind can be: never a free combination."""
    named = [
        each for name in _TYPES_OF_KIND.get(kind or "", [kind or ""]) if (each := find_type(name))
    ]
    expressions = [each for each in named or TYPES if not each.name.startswith(NOT_MWE)]
    return expressions or _types_of_entry(None)


def find_type(name: str) -> MweType | None:
    """The type with this name or short name, whatever its case and punctuation."""
    return _BY_KEY.get(name_key(name).removesuffix("s"))


def type_named(name: str) -> MweType:
    if kind := find_type(name):
        return kind
    known = ", ".join(kind.short_name for kind in TYPES)
    raise ExplorerError(f"type {name[:40]!r} is not one of {known}; correct it or leave it out")

"""What the Read tab says of itself, and a text to try it on."""

HELP = """
Paste a text at any time, in English, German, French, Spanish, Italian or Portuguese. The first line
says which language it was read in, with a question mark if the text is too short to tell.

[$warning]■ idiomatic[/] says that here its words do not give its meaning, and
[$secondary]□ literal[/] that they mean what they say. With less than a 75% chance of either, a use
is [b]◧ unsure[/]. So is every use outside English and German, until you label some uses in
a corpus of that language.

The [b]meaning[/b] could stand in its place, and its source is shown below the list. The starter
dictionaries are model-written: check a meaning before you hand it out. The export has a glossary.

What is no idiom has a [b]complexity[/b], in English: the predicted share of readers who would find
it hard. [u]easy[/u] is about one reader in twenty, [b u $primary]medium[/] two, and
[b reverse $error]hard[/] three or more. Idioms have none, since the model has seen too few.

The list has what the dictionaries, your lists and this corpus know, and any other phrase that is
hard. [b]f[/b] leads to the names and free phrases too.

Enter shows the expression in Explore. Tab moves to the text, to scroll it; a click on a highlight
selects it.
"""

SAMPLE = """\
The council met on Monday to take up the harbour plan, and the two parties sat side by side for \
the first time in years. The mayor had lost sight of the fiscal year's budget deficit, her \
critics said, and the livelihood of the rank and file was at stake.

She replied in good faith that red tape, not extravagant expenditures, had brought the work to a \
halt. The contractor had refused to carry out the repairs on the ground that the permit had \
lapsed. Meanwhile timber lay rotting on the ground, and the men went home on foot.

In the long run, she said, the town must live up to its treaty obligations with the fishermen. \
By and large the public agreed, though few would bear in mind the sinking fund or the balance of \
payments. It was time, she added, to bite the bullet and sort the matter out.
"""

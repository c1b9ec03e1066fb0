"""What the Read tab says of itself, and a text to try it on."""

HELP = """
The text's expressions are highlighted: those of the dictionaries, your lists and this corpus, and
those that a model finds. Paste at any time to read another text.

[$warning]● opaque[/] says that its words do not give its meaning: a dictionary has it, and this use
looks idiomatic. These come first. [$secondary]○ literal[/] says that here the words mean what they
say. Labels that you give in the Usage tab refine this.

The [b]meaning[/b] could stand in its place, and its source is shown below the list. The starter
dictionary is model-written: check a meaning before you hand it out. The export has a glossary.

[b]Complexity[/b] is the predicted share of readers who would find the expression hard.
[u]easy[/u] is about one reader in twenty, [b u $primary]medium[/] two, and
[b reverse $error]hard[/] three or more. The model knows English only, and has seen few idioms, so
it rates one of everyday words too low.

The [b]score[/b] comes from the corpus. A low one says that the expression keeps other company than
its words do, so it may have a meaning of its own. ⚑ flags a score below the threshold.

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

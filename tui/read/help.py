"""What the Read tab says of itself, and a text to try it on."""

HELP = """
The text's expressions are highlighted: this corpus's candidates, your lists, the gold, and those
with labelled uses. Paste at any time to read another text.

[b]Complexity[/b] is the predicted share of readers who would find the expression hard.
[u]easy[/u] is about one reader in twenty, [b u $primary]medium[/] two, and
[b reverse $error]hard[/] three or more. The model knows English only, and sees form, not meaning:
look at the flags too.

The [b]score[/b] comes from the corpus. A low one says that the expression keeps other company than
its words do, so it may have a meaning of its own. ⚑ flags a score below the threshold.

[$warning]●[/] after a use says that it looks [b]idiomatic[/b], and [$secondary]○[/] that it looks
[b]literal[/b]. Label a few uses in the Usage tab to get these for an expression.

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
payments. Common sense, she added, would pave the way.
"""

"""What `?` says on the Complexity tab."""

HELP = """
[b]Complexity[/b] is the share of readers who mark a phrase as hard: 0.10 is two readers in twenty.
The model learnt it from MWE-CWI, where ten native and ten non-native readers marked news and
Wikipedia text. It knows English only.

[b]Types.[/b] The hardest come first. The thick bar is the readers' [b]mean[/b], and the thin line
after it one standard deviation ([b]sd[/b]). ◆ is the [b]model[/b]'s mean prediction, made for
phrases that it had not seen. [b]MAE[/b] is how far it misses a phrase on average; [b]base[/b] is
how far always saying 0.05 misses. The lower of the two is bold. [b]![/b] marks a type with too few
phrases ([b]n[/b]) to trust.

Enter lists a type's expressions: this corpus's candidates, hardest first. Open a labelled file to
see the chart for its rows, and the worst errors first. An [b]error[/b] above 0 means that the model
finds the phrase harder than its readers did.

[b]Expression.[/b] A feature's [b]effect[/b] is the prediction less what it would be if that feature
were average: above 0 it makes the expression harder. The effects need not add up. The model sees
form, not meaning, so an idiom of everyday words can come out easy. Where a dictionary has the
expression, [b]![/b] says so and gives its plain meaning.

[b]Ablation.[/b] The model was trained again without each group of features. [b]Change[/b] is how
much its MAE grew. [b]Spearman[/b] is how well it orders phrases: 0 by chance, 1 perfectly.
"""

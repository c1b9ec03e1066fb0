"""What `?` says on the Complexity tab."""

HELP = """
[b]Complexity[/b] is the share of readers who mark a phrase as hard: 0.10 is two readers in twenty.
The model learnt it from MWE-CWI, where ten native and ten non-native readers marked news and
Wikipedia text. It knows English only.

The [b]types[/b] are the paper's, and finer than the kinds of Explore. A prepositional phrase is
mostly a PP modifier, a binomial a coordination, and a verb idiom a semi-fixed VP or verb + noun.
The non-native readers marked phrasal verbs more often than the native ones, and compounds less.

[b]Corpus.[/b] This corpus's expressions by predicted type, hardest first. Names, free phrases and
rare candidates do not count. In a subcorpus, those count that it uses. [b]Idiomatic[/b] ones are
labelled so, or are a dictionary's idioms other than phrasal verbs. The model sees words, not
meaning, so they get no number. The rest are [b]hard[/b] from 0.15, [b]medium[/b] from 0.075, or
[b]easy[/b], and [b]model[/b] is their mean prediction. [b]Readers[/b] is the mean that MWE-CWI's
readers gave that type; predictions run lower, since they aim at the typical phrase. [b]![/b] marks
a type with too few predictions to rank. Enter lists a type's expressions.

[b]Paper.[/b] The thick bar is the readers' [b]mean[/b], and the thin line one standard deviation
([b]sd[/b]). ◆ is the [b]model[/b]'s mean prediction for phrases that it had not seen. [b]MAE[/b] is
how far it misses on average; [b]base[/b] is how far always saying 0.05 misses. [b]![/b] marks a
type with too few phrases ([b]n[/b]) to trust. Open a labelled file to see this chart for its rows.
An [b]error[/b] above 0 means that the model finds a phrase harder than its readers did.

[b]Expression.[/b] The [b]interval[/b] holds the readers' score for about nine phrases in ten. A
feature's [b]effect[/b] is the prediction less what it would be if that feature were average: above
0 it makes the expression harder. The effects need not add up.

[b]Ablation.[/b] The model was trained again without each group of features. [b]Change[/b] is how
much its MAE grew. [b]Spearman[/b] is how well it orders phrases: 0 by chance, 1 perfectly.
"""

"""The Usage tab's figures in plain words."""

HELP = """\
[b]Literal[/] (○) uses mean what their words say: [i]troops on the ground[/]. [b]Idiomatic[/] (●) \
ones do not: [i]refused on the ground that[/]. Your labels improve the predictions, and each is \
saved at once. The next use is the one that the model is least certain of, and every third is \
drawn at random.

[b]Predicted[/] is the model's verdict, ■ idiomatic or □ literal, with the chance of the \
likelier reading. Under 75% it is unsure (◧). It goes by the topic of the context, \
the words nearby and the form of the use. In English and German it starts from weights that were \
fitted on published idioms. In other languages it starts from a guess: the uses whose context is \
nearest the [b]composed vector[/], the sum of the parts' meanings, come first.

[b]Accuracy[/] is how often the model gets one of your labels right when that label is hidden from \
it (10-fold cross-validation). [b]Majority[/] is what always giving the commoner label would \
score, and [b]paper[/] is the method of Katz and Giesbrecht. You are dealt the hard uses, so the \
accuracy on the rest is usually higher.

[b]The idiomatic share[/] rests only on the random draws, since the hard uses are no fair sample. \
The range is a 95% interval. The predicted share covers all uses, and is only as good as the model.

[b]The literal and the idiomatic vector[/] sum up the contexts of the uses so labelled; \
the nearest words show what each is about. A [b]cosine[/] is 1 for the same topic and near 0 for \
unrelated ones. [b]Whole[/] is the vector of all the expression's uses.
"""

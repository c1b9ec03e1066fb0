"""The Explore tab's figures in plain words."""

HELP = """
    [b]The idea.[/] [i]Red tape[/] turns up near words about offices and delays, while [i]red[/] and
    [i]tape[/] on their own turn up near colours and glue. An expression that keeps other company
    than its words do is [b]idiomatic[/]: it has a meaning of its own. The others are [b]literal[/].

    The [b]cosine[/] measures that: 1 is the same company, and about 0 is nothing in common. It
    rises with the number of uses, so ◆ is drawn beside a bracket that holds four in five [b]free
    phrases[/] with as many uses. Those are words that merely stand side by side, such as [i]large
    number[/]. A ◆ to the left of the bracket speaks for an idiom.

    The [b]score[/] joins the cosine with how fixed and self-contained a phrase is; v shows what
    speaks for (+) and against (-). P switches to the cosine alone, and back. In brackets stands
    where a score would lie, 19 times in 20, had the corpus held other such documents. A score below
    the [b]threshold[/] is [b]flagged[/], and marked *.

    What [b]could stand in its place[/] are words, and then expressions, that have the same words
    directly around them. They come from the corpus, and from no dictionary.

    [b]Words in like company[/] share its wider surroundings. Those of the expression [i]as a
    whole[/] stand beside those of its parts added up (the [b]composed vector[/]); = marks a word
    that is on both lists. Only words that hold up when the uses are resampled are shown. The
    [b]map[/] lays them flat, and [b]variants[/] counts the forms in which it is written.

    A [b]label[/] is what someone has judged: ● idiomatic, ○ literal. The demo is model-labelled.
    Among the labelled, [b]precision[/] (P) is the share of the flagged that are ●, [b]recall[/] (R)
    the share of ● that are flagged, and [b]F[/] their balance. Your labels are saved at once.

    [b]Type any expression[/] after /, in the list or not: [i]lose one's temper[/], or [i]give *
    up[/], where * is a gap of up to three words. One that the list lacks is pinned to its top.

    [b]Entries:[/] E opens the expression's dictionary entry, with its headword, meaning, note and
    examples. e exports the entries of all that you labelled ● or edited.

    [b]When and who:[/] h shows the uses by year, author or any field, W narrows this tab to a
    [b]subcorpus[/], and K lists what is typical of it. Counts and uses follow the subcorpus; scores
    stay the whole corpus's. Sort by [b]trend[/] for what rises (towards +1) or dies out (-1); a ?
    marks one that could be chance. K and trend leave out [b]free phrases[/], unless f lets them in.
    M asks whether its meaning changed over time, and N lists the [b]new meanings[/].

    A [b]meaning[/] follows =, beside its dictionary; the starter dictionary is model-written. D
    lists the entries that this corpus has, or the candidates that no dictionary has. It also adds
    Wiktionary's list, or a table of your own.

    [b]More columns:[/] docs counts the documents that use it. Type and complexity (the share of
    readers who would find it hard) are predicted, for English only. An idiom gets no number, and
    sorts as the hardest. NPMI, logDice and log-lik. say how much more often its words meet than by
    chance.
"""

"""Finding the expressions in a text from outside the corpus, and saying what is known of them."""

"""Files to tokens to a position index, with each language's rules."""

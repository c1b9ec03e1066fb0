"""What is known of each document (its year, its author), and the subcorpora that this defines."""

"""Finding candidates in a corpus: proposals, the signals that rank them, and the selection."""

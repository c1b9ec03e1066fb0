"""The published benchmarks: their downloads, and the quirks of each."""

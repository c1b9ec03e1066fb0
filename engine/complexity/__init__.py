"""MWE types and how hard expressions are for readers."""

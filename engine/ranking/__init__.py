"""Lists of expressions: their columns, filters and order, and the detail of one expression."""

"""Literal or idiomatic, one use at a time."""

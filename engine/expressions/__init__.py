"""Patterns, matching, candidate discovery and association."""

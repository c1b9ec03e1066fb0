"""Corpus files of every supported format, as passages of text."""

"""Scoring methods, thresholds and evaluation."""

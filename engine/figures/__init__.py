"""Figures for a paper. Only these modules import matplotlib, which is slow to load."""

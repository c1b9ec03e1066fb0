"""The LSA space: co-occurrence, weighting, SVD, neighbours and substitutes."""

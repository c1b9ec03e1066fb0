"""The LSA space: co-occurrence, weighting, SVD and neighbours."""

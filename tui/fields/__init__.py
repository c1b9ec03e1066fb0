"""Where and when: the subcorpus, and the pages that open over Explore."""

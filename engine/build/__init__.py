"""The stages of a build, the executors that run them, and their progress."""

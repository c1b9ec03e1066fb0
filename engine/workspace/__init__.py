"""The one way in, for scripts and for the front ends: `Workspace` and its parts."""

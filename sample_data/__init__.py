"""The demo's labels and the fitted complexity model."""

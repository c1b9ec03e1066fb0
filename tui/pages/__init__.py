"""The pages that open over a tab and fill the window."""

"""The screens that open over the tabs."""

"""Fitting and measuring models. This is the part that loads scikit-learn."""

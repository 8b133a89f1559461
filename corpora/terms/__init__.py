"""Fit the weights that judge edits toward a term."""

"""Kernels that count, store and score n-grams."""

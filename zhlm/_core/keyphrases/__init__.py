"""Kernels that find and rank key phrases."""

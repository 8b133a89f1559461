"""Kernels that propose and rank corrections."""

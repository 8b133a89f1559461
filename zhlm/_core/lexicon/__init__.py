"""Kernels for lists of terms."""

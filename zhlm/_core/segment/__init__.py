"""Kernels that cut text into words."""

"""Kernels that give words their parts of speech."""

"""Compiled kernels. They import nothing from the rest of zhlm."""

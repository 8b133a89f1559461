"""Kernels that every other room uses: buffers, units of text, the trie and boosted trees."""

"""The constants of `zhlm.quality`."""

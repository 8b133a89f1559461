"""The recipe of dicts/discovery.zhlm."""

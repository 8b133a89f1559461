"""The recipe of dicts/english.zhlm."""

"""The recipe of dicts/keywords.zhlm."""

"""The recipe of dicts/characters.zhlm."""

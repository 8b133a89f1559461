"""The recipe of dicts/tagger.zhlm."""

"""The recipe of dicts/segmenter.zhlm."""

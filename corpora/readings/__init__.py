"""The recipe of dicts/readings.zhlm."""

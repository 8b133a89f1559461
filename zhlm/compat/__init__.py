"""Other libraries' APIs on top of zhlm."""

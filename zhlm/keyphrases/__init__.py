"""Key words and phrases."""

"""The kernel that turns syllables into text."""

"""The recipe for the word lists of the linter's rules."""

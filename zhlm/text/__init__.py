"""Files, characters, tokens, vocabularies and batches."""

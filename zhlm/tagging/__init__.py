"""Parts of speech for a list of words. It knows no segmenter."""

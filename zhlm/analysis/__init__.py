"""Parts of speech, keywords and pinyin to text."""

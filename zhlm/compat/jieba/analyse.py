"""Keyword extraction is not offered yet."""

raise ImportError("jieba.analyse is not in zhlm yet: it will come later. Use jieba itself for it.")

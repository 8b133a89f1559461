"""Part-of-speech tagging is not offered yet."""

raise ImportError("jieba.posseg is not in zhlm yet: it will come later. Use jieba itself for it.")

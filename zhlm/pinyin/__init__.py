"""Pinyin to text."""

from zhlm.pinyin.decoding import Reading, from_pinyin

__all__ = ["Reading", "from_pinyin"]

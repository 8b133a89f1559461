"""Segment and correct sentences, given as arguments or typed, and show the reasons for each edit.

python demo/demo.py 蓝球比赛 人工只能
"""

import argparse
import sys
from collections.abc import Iterator

import zhlm

SAMPLES = ["今天学习比较枯燥", "蓝球比赛", "人工只能正在改变我们的生活。"]


def show(sentence: str, corrector: zhlm.Corrector) -> None:
    """Print the corrected sentence, its words, and each edit's candidates."""
    result = corrector(sentence)
    print(f"written    {sentence}")
    print(f"corrected  {result.text}")
    print(f"words      {' / '.join(word for word in zhlm.segment(result.text) if not word.isspace())}")
    for edit in result.edits:
        change = f"{edit.wrong or '∅'} -> {edit.right or '∅'}"
        print(f"  at {edit.start}: {change} ({edit.kind}, confidence {edit.confidence:.2f})")
        for candidate in corrector.suggest(sentence, edit.start, edit.end)[:5]:
            print(f"    p(w|c) = {candidate.channel:.1e}  p(c) = {candidate.prior:.1e}  c = {candidate.text or '∅'}")
    print()


def typed() -> Iterator[str]:
    """Yield the lines of standard input; on a terminal, or if there are none, some samples too."""
    if sys.stdin.isatty():
        yield from SAMPLES
        print("Type a sentence, or Ctrl-D to stop.")
    count = 0
    for count, line in enumerate(sys.stdin, 1):  # noqa: B007
        if line.strip():
            yield line.strip()
    if not count and not sys.stdin.isatty():
        yield from SAMPLES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentences", nargs="*", help="default: the lines of standard input")
    sentences, chinese = parser.parse_args().sentences, zhlm.Corrector()
    for text in sentences or typed():
        show(text, zhlm.Corrector(language="en") if text.isascii() else chinese)

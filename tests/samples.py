"""Text that several tests share, all written for this project."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

FIXTURES = Path(__file__).parent / "fixtures"
SEGMENTED = [
    line.split()
    for line in """今天 学习 比较 枯燥
我们 今天 研究 生命 的 起源
他 是 研究生
研究生 学习 比较 认真
我们 的 生活 比较 简单
生命 在于 运动
他 今天 买 了 3 本 书""".splitlines()
]
# How people save text: (encoding, line end).
SAVED_AS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gbk", "\r\n"), ("gb18030", "\n"), ("utf-16", "\r\n")]

_PIECES = [
    *"今天学习比较枯燥研究生命的蓝球學習𠀀aZé19１.-@:/%，。 \t\r\n\0\ud800\u0301\u200d\ufe0f\u0378👩🏽🇨서",
    "http://",
]
odd_text = st.lists(st.one_of(st.sampled_from(_PIECES), st.characters()), max_size=40).map("".join)


def cases(prefix):
    lines = (FIXTURES / "cases.jsonl").read_text("utf-8").split("\n")
    return [case for case in map(json.loads, filter(None, lines)) if case["id"].startswith(prefix)]


def save(path, lines, encoding="utf-8", end="\n"):
    path.write_bytes("".join(line + end for line in lines).encode(encoding))
    return path


def babble(count, seed=0, words=300):
    """Sentences whose words follow Zipf's law, and depend on the word before."""
    rng = random.Random(seed)
    sentences = []
    for _ in range(count):
        ids = [0]
        for _ in range(rng.randint(1, 12)):
            rank = int(words ** rng.random())
            ids.append(
                (7 * ids[-1] + rank) % words if rng.random() < 0.4 else int(20 * words ** rng.random() ** 2) - 20
            )
        sentences.append([f"w{i}" for i in ids[1:]])
    return sentences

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
CLEAN = """本文介绍如何安装和配置这个工具，以及遇到问题时应该怎么办。
安装之前，请先确认系统里已经有可用的编译器。
配置文件放在项目的根目录下，每一行是一个选项。
如果没有找到配置文件，程序就会使用默认的设置。
启动以后，服务会在后台运行，并把日志写到指定的目录。
你可以随时修改日志的级别，不需要重新启动服务。
每个请求都有一个编号，方便你在日志里查找相关的记录。
数据默认保存三十天，过期以后会被自动删除。
升级之前最好先做一次完整的备份，以免丢失重要的数据。
新版本兼容旧的配置文件，所以通常不需要额外的操作。
我们建议在测试环境里验证通过以后，再部署到生产环境。
如果你发现了问题，欢迎把复现的步骤告诉我们。""".splitlines()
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

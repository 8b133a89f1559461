"""Use each model and data file of an installed wheel once, with no extras."""

import subprocess
import sys
from importlib.resources import files


def zhlm(*arguments: str, stdin: str = "") -> str:
    command = [sys.executable, "-m", "zhlm", *arguments]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()


assert zhlm("segment", "--text", "今天学习比较枯燥") == "今天 学习 比较 枯燥"
assert zhlm("tag", "--text", "我爱北京").endswith("北京/ns")
assert zhlm("correct", "--text", "蓝球比赛") == "篮球比赛"
assert zhlm("correct", "--language", "en", "--text", "Teh end") == "The end"
assert "GitHub" in zhlm("check", "--select", "style", "-", stdin="请把代码推送到 Github 上。")
assert (files("zhlm") / "serving/web/page/index.html").is_file()

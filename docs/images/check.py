"""Draw check.svg from what `zhlm check` writes on a terminal. Run it with: python docs/images/check.py"""

import os
import pty
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from html import escape
from itertools import accumulate
from pathlib import Path

from zhlm.io.table import display_width

FILES = {
    "docs/notice.md": "# 通知\n\n明天的会义改到下午举行，请大家注意意安全。\n\n变量名 `会义` 是代码，不会被检查。\n",
    "src/schedule.py": "def games():\n    # 明天下午学校有一场蓝球比赛。\n    return []\n",
}
COLUMNS, CELL, ROW, MARGIN = 62, 8.4, 21, 16  # the last three in pixels
STYLES = {"1": "font-weight:700", "2": "opacity:.6", "31": "fill:#ff7b72", "32": "fill:#7ee787", "34": "fill:#79c0ff"}


def output() -> list[str]:
    """Return the lines that the command writes, with their colour codes."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            (path := Path(folder, name)).parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
        screen, terminal = pty.openpty()
        variables = os.environ | {"COLUMNS": str(COLUMNS), "TERM": "xterm", "NO_COLOR": ""}
        command = [sys.executable, "-m", "zhlm", "check"]
        subprocess.run(command, cwd=folder, env=variables, stdout=terminal, stderr=terminal)
    os.close(terminal)
    data = b""
    with suppress(OSError):  # which is how Linux says that there is no more
        while more := os.read(screen, 4096):
            data += more
    return [line.rpartition("\r")[2] for line in data.decode().split("\r\n")[:-1]]


def row(line: str, y: float) -> str:
    """Return a line as SVG, with each character in its own cell, so that any font keeps the carets in place."""
    spans, column, styles = [], 0, list[str]()
    for code, text in re.findall(r"\x1b\[(\d+)m|([^\x1b]+)", line):
        if code:
            styles = [] if code == "0" else [*styles, STYLES[code]]
            continue
        *starts, column = accumulate(map(display_width, text), initial=column)
        xs = " ".join(f"{MARGIN + start * CELL:g}" for start, c in zip(starts, text, strict=True) if c != " ")
        if xs:
            spans.append(f'<text x="{xs}" y="{y:g}" style="{";".join(styles)}">{escape(text.replace(" ", ""))}</text>')
    return "".join(spans)


def main() -> None:
    lines = ["\x1b[2m$\x1b[0m zhlm check", *output()]
    size = f'width="{2 * MARGIN + COLUMNS * CELL:.0f}" height="{2 * MARGIN + len(lines) * ROW}"'
    font = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',monospace"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{font}" font-size="14.5" fill="#e6edf3">',
        f'<rect {size} rx="8" fill="#161b22"/>',
        *(row(line, MARGIN + (number + 0.72) * ROW) for number, line in enumerate(lines)),
        "</svg>\n",
    ]
    Path(__file__).with_suffix(".svg").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()

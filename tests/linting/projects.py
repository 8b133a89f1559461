"""Small projects to check."""

import json
from pathlib import Path

BALL = "明天下午学校有一场蓝球比赛。"  # its error is in column 10
MEETING = "明天的会义改到下午举行。"  # and this one's in column 5


def write(files):
    """Write {name: text} below the working folder."""
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        Path(name).write_bytes(text.encode() if isinstance(text, str) else text)


def read(name):
    return Path(name).read_bytes().decode()


def places(result):
    """The (file, line, column) of each finding that --json gave."""
    return [(f["file"], f["line"], f["column"]) for f in map(json.loads, result.stdout.splitlines())]


def names(result):
    return [file for file, _, _ in places(result)]

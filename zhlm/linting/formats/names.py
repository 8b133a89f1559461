"""Whether a place in running text lies in the name of a file, a folder or a variable."""

import re

from zhlm.linting.formats.links import HAN

REACH = 80  # characters on each side of the place
# Latin letters just before the dot are a name by themselves (用Node.js写), unless a mark ties them to the Chinese.
_STEM = (
    rf"(?:[{HAN}（）()【】《》·+ ]|[\d_-][\w-]{{0,20}}(?![\w-])|[（(][\w .]{{1,20}}[）)]|[vV]?\d(?=\.\d)\.|[vV](?=\d))"
)
_EXTENSION = r"(?<! )\.(?!NET)(?:[a-z][a-z0-9]{0,7}|7z|[A-Z][A-Z0-9]{1,3})\b(?!\()"
_NAME = rf"[\w{HAN}（）.·+-]"
_STEP = rf"(?:/|\\\\?(?=[\d{HAN}]))"  # a backslash before anything else is an escape
_AFTER = re.compile(
    rf"(?=[^.\r\n]{{0,60}}\.){_STEM}{{0,30}}{_EXTENSION}"  # 报名表（最终版）.docx
    rf"|{_NAME}{{0,20}}{_STEP}(?:{_NAME}{{1,15}}[/\\]|{_NAME}{{1,30}}{_EXTENSION}|(?!\S))"  # 资料/照片/, 资料/a.png
    rf"|[{HAN}]{{0,8}}(?:_[A-Za-z0-9]+(?![\w{HAN}])|@[\w-]+\.[a-z])",  # 比赛_id, 比赛@example.org
    re.ASCII,
)
_BEFORE = re.compile(  # docs/比赛, ~/比赛, /比赛, D:\比赛, 资料/照片/比赛, 资料\比赛
    rf"""(?:(?:[a-z]{{2}}|[.~\s(（："“']|^)/|\b[A-Za-z]:[/\\]+|[/\\]{_NAME}{{1,15}}[/\\]+|[\w{HAN}]\\)[{HAN}\d_-]{{0,20}}\Z""",
    re.ASCII,
)
_MARK = re.compile(r"[./\\_@]")  # quick to look for, and in every name
_FOLDER = re.compile(rf"[{HAN}\d_-]{{0,20}}{_STEP}{_NAME}", re.ASCII)
_STEP_BEFORE = re.compile(rf"[/\\][{HAN}\d_-]{{0,20}}\Z")


def in_name(before: str, after: str) -> bool:
    """Return whether the place between these two texts may be part of such a name."""
    if _MARK.search(after) and _AFTER.match(after):
        return True
    return bool(_STEP_BEFORE.search(before) and (_BEFORE.search(before) or _FOLDER.match(after)))

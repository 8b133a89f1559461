"""The Latin words of Chinese text, and which of them are a program's and not the writer's."""

import re

from zhlm.linting.formats.prose import WORD
from zhlm.linting.rules.passages import HIDDEN

# It is no part of an address, a path, an option, an assignment or a longer name.
TERM = re.compile(
    rf"[A-Za-z](?<![\w./\\@#$%&=~^+{HIDDEN}-].)(?<![A-Za-z0-9]:.)(?<!::.)[A-Za-z0-9]+(?:\.?[Jj][Ss])?"
    rf"(?![\w/\\@=*'’{HIDDEN}-]|[.:][\w/*:]|\+\w| ?=)",
    re.ASCII,
)
_ARGUMENT = re.compile(rf" +(?:[a-z./~$<\"'{WORD}{HIDDEN}-]|[A-Za-z0-9]+[./=_][A-Za-z])")
_COMMAND = re.compile(r"(?:[a-z0-9$>]|\b[A-Z]{2,}|-\w) +\Z", re.ASCII)
_TYPED = re.compile(
    r"(?:[运運执執]行|[输輸键鍵]入|敲|命令|指令|[导導]入|名[为為叫]|名[称稱字][为為是]|叫做?"
    r"|[设設]置?[为為成]|改[为為成]|值[为為是]?|[参參][数數]|字段|[属屬]性|[变變]量|目[录錄]"
    r"|填[写寫入]?|默[认認][为為是]?|[预預][设設][为為是]?|可[选選]|取值)[：:]? ?\Z"
)
_NAMING = re.compile(
    r" ?(?:[这這][个個])?(?:子?命令(?!行)|指令|目[录錄]|文件[夹夾]|[资資]料[夹夾]|[参參][数數]|字段"
    r"|[栏欄]位|[属屬]性|[变變][量數]|[选選][项項]|[标標][签籤]|分支|模[块塊组組]|包(?![含括管装裝])"
    r"|函[数數]|方法|[关關][键鍵][字词詞]|[开開][头頭]|[结結]尾|[前后後][缀綴]|用[户戶](?![体體]))"
)
_DEFINED = re.compile(rf" ?(?:[:：(（{HIDDEN}]|[-–—] )")
_QUOTES = ("“”", "‘’", "「」", '""', "''")


def is_code(word: str, before: str, after: str) -> bool:
    """Return whether a word may be a command, an argument or a name in a program, given the passage around it."""
    if before[-1:] + after[:1] in _QUOTES:
        return True
    if not word.islower():
        return False
    if _ARGUMENT.match(after) or _COMMAND.search(before) or (not before.strip() and _DEFINED.match(after)):
        return True
    return bool(_TYPED.search(before) or _NAMING.match(after))

"""The files that are not read, told by their names."""

import re
from pathlib import PurePath
from typing import NamedTuple


class Unread(NamedTuple):
    """Why a file is not read."""

    reason: str  # follows "skipped, as"
    has_prose: bool  # then the user must be told, wherever the file was found


_PROSE = {
    "zhlm cannot read RTF. Save it as .docx": "rtf",
    "zhlm cannot read PDF. Check the file that it was made from": "pdf",
    "zhlm cannot read this word processor's format. Save it as .docx": "doc dot wps wpt odt ott fodt pages",
    "zhlm cannot read slides. Save their outline as text": "ppt pptx pptm pps ppsx potx dps odp fodp",
    "zhlm cannot read spreadsheets. Save it as .csv": "xls xlsx xlsm xlsb et ods fods numbers",
    "zhlm cannot read this kind of book. Check the files that it was made from": "epub mobi azw3 chm djvu caj ofd xps",
    "zhlm cannot read mail or web archives. Save it as text or HTML": "eml msg mbox mht mhtml",
    "zhlm cannot read notebooks or mind maps of this kind. Export it as Markdown": "one xmind",
}
_OTHER = {
    "it is a picture": "png jpg jpeg gif bmp webp avif heic tif tiff ico icns svg svgz eps psd ai",
    "it is a video": "mp4 m4v mov avi mkv webm flv wmv mpg mpeg m2ts rmvb",
    "it is a sound": "mp3 m4a aac wav flac ogg opus wma mid",
    "it is a font": "ttf ttc otf woff woff2 eot",
    "it is an archive": "zip tar tgz 7z rar zst jar whl iso dmg",
    "it is a lock file": "lock lockb",
    "it is generated": "map mo pyc class o so dll exe wasm",
    "it may hold secrets": "env pem p12 pfx",
}
_BY_SUFFIX = {
    f".{suffix}": Unread(reason, table is _PROSE)
    for table in (_PROSE, _OTHER)
    for reason, suffixes in table.items()
    for suffix in suffixes.split()
}
_BY_NAME = {
    r"~\$.*|\.~lock\..*#|\.#.*|.*[-.]lock\.(?:json|yaml|hcl)|npm-shrinkwrap\.json|go\.sum": "it is a lock file",
    r"\._.*|\.ds_store|thumbs\.db|desktop\.ini": "the system keeps it",
    r".*\.min\.(?:js|css)": "it is generated",
    r"\.env(?:\..*)?": "it may hold secrets",
}


def unread(name: str | PurePath) -> Unread | None:
    """Return why a file of this name is not read, or None if it is."""
    path = PurePath(name)
    for pattern, reason in _BY_NAME.items():
        if re.fullmatch(pattern, path.name.lower()):
            return Unread(reason, False)
    return _BY_SUFFIX.get(path.suffix.lower())

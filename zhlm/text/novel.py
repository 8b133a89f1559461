"""The text of H. G. Wells's The Time Machine, found or downloaded, and prepared as in Dive into Deep Learning."""

import os
import re

from zhlm.io.files import read_lines
from zhlm.io.writing import StrPath

NAME = "timemachine.txt"
URL = f"https://d2l-data.s3-accelerate.amazonaws.com/{NAME}"
CHECKSUM = "sha1:090b5e7e70c295757f55df93cb0a180b9691891a"


def _locate(path: "StrPath | None") -> StrPath:
    if path is not None and not os.path.isdir(path):
        return path
    import pooch

    folder = path or os.environ.get("ZHLM_DATA") or pooch.os_cache("zhlm")
    for copy in (os.path.join(folder, NAME), os.path.join(folder, "english", NAME)):
        if os.path.exists(copy):
            return copy
    try:
        return str(pooch.create(folder, "", registry={NAME: CHECKSUM}, urls={NAME: URL}).fetch(NAME))
    except (OSError, ValueError) as error:
        raise OSError(f"could not download {URL} ({error}). Put {NAME} in {folder}, or pass its path.") from None


def read_time_machine(path: "StrPath | None" = None) -> list[str]:
    """Return the novel's lines in lower case, with each run of other characters as one space."""
    return [re.sub("[^A-Za-z]+", " ", line).strip().lower() for line in read_lines(_locate(path))]

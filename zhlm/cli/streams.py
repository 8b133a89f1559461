"""The standard streams and signals of the zhlm process."""

import errno
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

_NAMES = ("standard input", "standard output", "standard error")


class _Closed(io.TextIOBase):
    """Stands for a stream that the process was started without. Using it is an error that names it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _fail(self, *_: Any) -> NoReturn:
        raise OSError(errno.EBADF, "it is closed", self._name)

    read = readline = write = fileno = _fail
    buffer = property(_fail)


def prepare() -> None:
    """Make output UTF-8 with untranslated line ends, and let a signal to stop remove temporary files first."""
    for attribute, name in zip(("stdin", "stdout", "stderr"), _NAMES, strict=True):
        if (stream := getattr(sys, attribute)) is None:
            os.open(os.devnull, os.O_RDONLY)  # takes its descriptor, which a file of the user's would get otherwise
            setattr(sys, attribute, io.StringIO() if attribute == "stderr" else _Closed(name))
        elif attribute != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), signal.default_int_handler)


def abandon_output() -> None:
    """Drop what standard output cannot take, so that Python does not try again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

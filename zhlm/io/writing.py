"""The one place where files are written."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TypeAlias

StrPath: TypeAlias = "str | os.PathLike[str]"
Stamp: TypeAlias = tuple[int, int, int, int]

_MAX_LINKS = 40  # symbolic links in a row, as in Linux


def descriptor_of(path: StrPath) -> int | None:
    """Return the descriptor of this process that a name such as /dev/stdout stands for, if it is such a name."""
    name = os.path.abspath(path)
    for _ in range(_MAX_LINKS):
        folder, base = os.path.realpath(os.path.dirname(name)), os.path.basename(name)
        if base.isdecimal() and folder in ("/dev/fd", f"/proc/{os.getpid()}/fd"):
            return int(base)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def check_writable(path: StrPath) -> None:
    """Raise if `path` is a folder or a read-only file, or its folder is missing."""
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "this is a folder. Name a file", os.fspath(path))
    if not os.path.exists(path):
        if not os.path.isdir(folder := os.path.dirname(os.path.realpath(path))):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist", os.fspath(path))
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, "its folder cannot be written to", os.fspath(path))
    elif descriptor_of(path) is None and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only, so it is left as it is", os.fspath(path))


def stamp(path: StrPath) -> Stamp:
    """Return what changes whenever the file is saved."""
    status = os.stat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def check_unchanged(path: StrPath, since: Stamp) -> None:
    """Raise if the file was saved or removed after it had this stamp."""
    if not os.path.exists(path) or stamp(path) != since:
        raise ValueError(f"{os.fspath(path)}: not rewritten: the file changed meanwhile. Run the command again.")


@contextmanager
def atomic_write(path: StrPath, since: Stamp | None = None) -> Iterator[IO[bytes]]:
    """Yield a file that replaces `path` when the block succeeds, unless it has changed `since` that stamp.

    Permissions, owner, extended attributes and links stay. A device, pipe or /dev/stdout is written to as it is.
    """
    check_writable(path)
    descriptor = descriptor_of(path)
    if descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
        with open(path if descriptor is None else os.dup(descriptor), "wb") as device:
            yield device
        return
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".zhlm-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            with suppress(FileNotFoundError):
                _copy_attributes(target, temporary)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if since:
            check_unchanged(path, since)
        if os.path.exists(target) and os.stat(target).st_nlink > 1:
            _overwrite(target, temporary)
        else:
            os.replace(temporary, target)
    except OSError as error:
        if error.errno and error.filename in (None, temporary):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(temporary)


def _copy_attributes(source: str, destination: str) -> None:
    import shutil

    old = os.stat(source)
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(destination, old.st_uid, old.st_gid)
    with suppress(PermissionError):  # an attribute that only the system may set
        shutil.copystat(source, destination)
    os.chmod(destination, stat.S_IMODE(old.st_mode))
    os.utime(destination)


def _overwrite(target: str, finished: str) -> None:
    """Copy a finished file into one that has other names, which a rename would leave behind.

    Until the copy is whole, the new text has a name of its own that says what it is.
    """
    import shutil

    with open(target, "r+b") as old:
        os.replace(finished, spare := f"{finished.removesuffix('.tmp')}.new")
        try:
            with open(spare, "rb") as new:
                shutil.copyfileobj(new, old)
            old.truncate()
            old.flush()
            os.fsync(old.fileno())
        except BaseException as error:
            raise OSError(f"{target}: left half written ({error!r}). Its new content is whole in {spare}.") from None
    os.unlink(spare)

"""Choose the engine for a masked language model, and load it. Each is loaded once in a process."""

import json
import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from zhlm.correction.neural import checkpoints, storage, weights
from zhlm.correction.neural.tables import Reader
from zhlm.io.once import once
from zhlm.io.writing import atomic_write

FORMAT = 2  # of converted files: raise it when `bert.py` or `conversion.py` changes what they hold
_EXTRA = "huggingface_hub", "onnx", "onnxruntime", "safetensors"
_KEPT = 4  # converted files


def identity(name: str) -> str:
    """Return a digest of all that the tables of the model of that name depend on."""
    if missing := [package for package in _EXTRA if not find_spec(package)]:
        raise ImportError(f"a second opinion needs {missing[0]}: pip install 'zhlm[neural]'")
    with _named(name := weights.chosen(name)):
        return storage.digest(FORMAT, weights.identity(name), _gpu()).hex()


def load(name: str, characters: str) -> Reader:
    """Return the model of that name on Hugging Face, or in that folder, with a column for each of the characters."""
    known = identity(name)
    with _named(name := weights.chosen(name)):
        return _load(name, known, characters, threads())


def threads() -> int:
    """Return how many threads a pass takes: OMP_NUM_THREADS, or 0 to leave it to the engine, which takes every core."""
    if (given := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return int(given)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return 0 if allowed == os.cpu_count() else allowed


@contextmanager
def _named(name: str) -> Iterator[None]:
    """Say in one line which model failed."""
    try:
        yield
    except (LookupError, OSError, ValueError) as error:
        cause = f"it lacks {error}." if isinstance(error, KeyError) else str(error).strip().partition("\n")[0]
        raise ValueError(f"{name}: cannot be loaded as a masked language model: {cause}") from None


@once
def _load(name: str, known: str, characters: str, threads: int) -> Reader:
    from zhlm.correction.neural.runtime import Runtime

    path = storage.folder() / f"converted-{storage.digest(known, characters).hex()}.onnx"
    with suppress(Exception):  # absent or damaged. The runtime's errors have no closer base
        return Runtime(str(path), threads)
    folder = weights.folder(name)
    if _gpu() or not checkpoints.is_bert(json.loads((folder / checkpoints.CONFIG).read_bytes())):
        _require_transformers()
        from zhlm.correction.neural.pytorch import Transformers

        return Transformers(folder, characters, _gpu() or "cpu")
    model = _converted(folder, characters)
    with suppress(OSError):  # without a cache, each process converts it
        _keep(model, path)
    return Runtime(model, threads)


def _keep(model: bytes, path: Path) -> None:
    """Save a converted model, and delete all but the newest few."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as file:
        file.write(model)
    for old in sorted(path.parent.glob("converted-*.onnx"), key=os.path.getmtime)[:-_KEPT]:
        old.unlink()


def _converted(folder: Path, characters: str) -> bytes:
    from zhlm.correction.neural.conversion import converted

    if checkpoints.is_readable(folder):
        return converted(checkpoints.read(folder), characters)
    _require_transformers()
    from zhlm.correction.neural.pytorch import checkpoint

    return converted(checkpoint(folder), characters)


def _has_transformers() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


def _require_transformers() -> None:
    if not _has_transformers():
        files = f"{checkpoints.WEIGHTS} and {checkpoints.TOKENS}"
        raise ValueError(f"any model but a BERT with {files} needs more: pip install torch transformers")


@once
def _gpu() -> str | None:
    """Return the GPU that transformers can use. torch takes seconds to import, so it is asked last."""
    has_driver = shutil.which("nvidia-smi") or shutil.which("rocm-smi") or platform.machine() == "arm64"
    if not (has_driver and _has_transformers()) or metadata.version("torch").endswith("+cpu"):
        return None
    from zhlm.correction.neural.pytorch import gpu

    return gpu()

"""The process of one step: python -m corpora.worker ACTION DATA WORK DICTS."""

import sys
from importlib import import_module
from pathlib import Path

from corpora.work import Work


def main() -> None:
    """Call the action, with zhlm's bundled models taken from DICTS."""
    (module, _, function), work = sys.argv[1].rpartition("."), Work(*map(Path, sys.argv[2:]))
    import_module("zhlm.dicts").__path__ = [str(work.dicts)]
    getattr(import_module(f"corpora.{module}"), function)(work)


if __name__ == "__main__":
    main()

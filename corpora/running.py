"""Have doit run the steps whose inputs differ from those of their last run."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from doit.cmd_base import ModuleTaskLoader
from doit.doit_cmd import DoitMain
from doit.exceptions import TaskFailed

from corpora.steps import Step
from corpora.work import Work

ROOT = Path(__file__).parent.parent
# The order of a set follows the hash seed, and the rounding of a sum the number of threads.
REPEATABLE = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def files(names: Sequence[str], work: Work) -> list[Path]:
    """Return the files that a step's names stand for. One that matches nothing stays, to be reported as missing."""
    homes = {"data": work.data, "work": work.folder, "dicts": work.dicts}
    found = []
    for home, _, pattern in (name.partition("/") for name in names):
        folder = homes.get(home, ROOT / home)
        found += sorted(folder.glob(pattern)) or [folder / pattern]
    return found


def in_own_process(step: Step, work: Work, worker: str = "corpora.worker") -> bool:
    """Run the step and return whether it succeeded. zhlm keeps the models that it has opened, so each starts afresh."""
    command = [sys.executable, "-m", worker, step.action, str(work.data), str(work.folder), str(work.dicts)]
    return not subprocess.run(command, cwd=ROOT, env=os.environ | REPEATABLE, check=False).returncode


def _update(step: Step, work: Work, perform: Callable[[Step, Work], bool]) -> int:
    inputs = files(step.inputs, work)
    if missing := [str(path) for path in inputs if not path.is_file()]:
        raise click.ClickException(f"{step.action} reads {', '.join(missing)}: supply or build that first.")

    def task() -> dict[str, Any]:
        return {
            "basename": step.action,
            "file_dep": inputs,
            "targets": files(step.outputs, work),
            "actions": [lambda: perform(step, work) or TaskFailed("the same command goes on from this step.")],
        }

    settings = {"backend": "sqlite3", "dep_file": str(work.folder / "done.sqlite"), "verbosity": 2}
    loader = ModuleTaskLoader({"task_step": task, "DOIT_CONFIG": settings})
    return int(DoitMain(loader, config_filenames=()).run(["run"]))


def run(steps: Sequence[Step], work: Work, perform: Callable[[Step, Work], bool] = in_own_process) -> int:
    """Bring the steps' outputs up to date, and return the exit status.

    doit saves what was done only as it ends. It gets one step at a time, so that being killed loses only that step.
    """
    for folder in (work.folder, work.dicts):
        folder.mkdir(parents=True, exist_ok=True)
    return next(filter(None, (_update(step, work, perform) for step in steps)), 0)

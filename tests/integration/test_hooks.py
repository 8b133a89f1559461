"""The GitHub Action and the pre-commit hook. .ci/run also runs the hook through pre-commit."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.linting.projects import BALL, MEETING, read, write
from zhlm.linting import formats

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))


def run_action(**given):
    """Run the action's last step as a runner does."""
    step = ACTION["runs"]["steps"][-1]
    inputs = {f"${{{{ inputs.{name} }}}}": given.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    script = f'zhlm() {{ "{sys.executable}" -m zhlm "$@"; }}\n{step["run"]}'
    variables = os.environ | {name: inputs[value] for name, value in step["env"].items()}
    return subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=variables, capture_output=True, text=True)


def test_the_action_takes_its_inputs_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    odd = ["a b.md", "$(touch made).md", "--fix", "*.md"]
    write(dict.fromkeys([*odd, "other.md", "left out.md"], BALL))
    done = run_action(paths="\n".join([*odd, "left out.md", ""]), exclude="left out.md", ignore="de\nswap")
    assert done.returncode == 1 and re.findall("^::error file=([^,]*)", done.stdout, re.MULTILINE) == odd
    assert not Path("made").exists() and read("other.md") == BALL


def test_the_action_writes_sarif(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"a.md": BALL})
    run("check", "--write-baseline", "known.json")
    write({"b.md": MEETING})
    assert run_action(sarif="log.sarif", baseline="known.json", threshold="0.5").returncode == 1
    assert len(json.loads(read("log.sarif"))["runs"][0]["results"]) == 1


def test_the_action_passes_on_rules_and_warnings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"a.md": "好。。", "zhlm.toml": "neural = true"})
    done = run_action(select="style", warn="doubled", messages="zh", neural="false")
    assert done.returncode == 0 and done.stdout.startswith("::warning file=a.md") and "标点重复" in done.stdout
    assert run_action(neural="yes").returncode == 2


@pytest.mark.parametrize(
    ("files", "given", "extra"),
    [
        ({"zhlm.toml": "# neural = true"}, "", ""),
        ({"docs/pyproject.toml": "[tool.zhlm]\nneural=true"}, "", "[neural]"),
        ({"zhlm.toml": "neural = true"}, "false", ""),
        ({}, "true", "[neural]"),
    ],
)
def test_the_action_installs_what_the_settings_need(tmp_path, monkeypatch, files, given, extra):
    monkeypatch.chdir(tmp_path)
    write(files)
    (step,) = (step for step in ACTION["runs"]["steps"] if step.get("id") == "install")
    script = f'command() {{ false; }}; pipx() {{ echo "$4"; }}\n{step["run"]}'
    variables = {"GITHUB_WORKSPACE": ".", "GITHUB_ACTION_PATH": "action", "GITHUB_OUTPUT": "out", "INPUT_NEURAL": given}
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=os.environ | variables, capture_output=True)
    assert done.stdout.decode() == f"action{extra}\n" and read("out") == f"extra={extra}\n"


def test_the_hook_takes_the_files_that_have_a_format():
    hook, neural = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    names = [f"docs/{'a' * suffix.startswith('.')}{suffix}" for suffix in formats.SUFFIXES]
    assert neural["files"] == hook["files"] and neural["additional_dependencies"] == [".[neural]"]
    names += ["README", "A.MD", "a.txt.gz"]
    assert [name for name in names if not re.search(hook["files"], name)] == []
    assert not any(re.search(hook["files"], name) for name in ("a.png", "a.tar.gz", "a.md.orig"))
